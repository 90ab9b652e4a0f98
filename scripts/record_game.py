"""Record adversarial training on a plane, for the lesson that steps through Algorithm 1.

    python scripts/record_game.py

The words of three topics are projected on one plane of the demo's shared space, so that the right
answer is known. The source's are then turned away, and the trainer's own code must turn them back.
"""

from itertools import permutations

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from umwe.analysis.lessons import game as recording
from umwe.analysis.lessons.clouds import plane_rotation
from umwe.analysis.lessons.examples import content_rows, spelled
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Arrays, Matrix, principal_axes
from umwe.core.settings.config import configure
from umwe.runs.finding import DEMO, demo_run
from umwe.training.adversarial.algorithm import Game, orthogonalize
from umwe.training.adversarial.batches import Batches

TOPICS = {"government": 140, "music": 100, "water": 60}  # Each with its number of words.
FREQUENT_WORDS, STEPS, GRID_POINTS = 8000, 30, 21
SETTINGS = {
    "input_dropout": 0,
    "map_rate": 0.13,
    "momentum": 0,
    "batch": 256,
    "beta": 0.5,
    "discriminator_steps": 5,
}


def topic_points(view: View) -> tuple[Matrix, list[list[str]]]:
    """Return (languages, words, 2) points, and each language's topic words, which come first."""
    topic_rows = np.array([view.vocabulary("en").rows[word] for word in TOPICS])
    centres = view.unit_vectors("en", topic_rows, view.alignment.shared("en"))
    clouds, names = [], []
    for language in view.languages:
        rows = content_rows(view, language, FREQUENT_WORDS)
        vectors = view.unit_vectors(language, rows, view.alignment.shared(language))
        nearest = np.argsort(-centres @ vectors.T)
        members = [order[1:size] for order, size in zip(nearest, TOPICS.values())]
        clouds.append(vectors[np.concatenate([nearest[:, 0], *members])])
        names.append(spelled(view, language, rows[nearest[:, 0]]))
    points = np.stack(clouds) @ principal_axes(np.vstack(clouds), 2)
    points -= points.mean((0, 1))
    return 0.9 * recording.REACH * points / np.linalg.norm(points, axis=2).max(), names


def record_game(pair: Pair, source: Matrix, target: Matrix) -> Arrays:
    """Train one map against one discriminator, and note what each line of each step changed."""
    source = source @ plane_rotation(recording.START_DEGREES)
    words = {language: torch.from_numpy(points) for language, points in zip(pair, (source, target))}
    recipe, random = configure(SETTINGS).recipe, torch.Generator().manual_seed(0)
    batches = Batches(words, [pair], False, recipe, random)
    game, real = Game(batches, recipe), 1 - recipe.smoothing
    grid = torch.linspace(-recording.REACH, recording.REACH, GRID_POINTS)
    plane = torch.cartesian_prod(-grid, grid).flip(1)[None]  # Row by row from the top, as an image.
    followed = words[pair[0]][None, :: recording.ARROW_EVERY]

    maps, nudged, fields, arrows, losses = [game.maps[0].clone()], [], [], [], []
    for _ in range(STEPS):
        for _ in range(recipe.discriminator_steps):
            logits = game.update_discriminators(batches.draw_real(), batches.draw_foreign())
        fields.append(game.discriminators.input_gradient(plane, real)[0].sigmoid())
        arrows.append(-game.discriminators.input_gradient(followed @ game.maps[0], real)[1][0])
        map_logits = game.update_maps(batches.draw_foreign())
        nudged.append(game.maps[0].clone())
        orthogonalize(game.maps, recipe.beta)
        maps.append(game.maps[0].clone())
        map_loss = cross_entropy(map_logits, torch.full_like(map_logits, real))
        losses.append([cross_entropy(logits[0], game.labels).item(), map_loss.item()])

    beliefs = torch.stack(fields).view(STEPS, GRID_POINTS, GRID_POINTS).numpy()
    gradients = torch.stack(arrows).numpy()
    return {
        "fields": (beliefs * recording.FIELD_LEVELS).round().astype(np.uint8),
        "arrows": (127 * gradients / np.abs(gradients).max()).round().astype(np.int8),
        "nudged": torch.stack(nudged).half().numpy(),
        "maps": torch.stack(maps).half().numpy(),
        "losses": np.array(losses, np.float16),
    }


def main() -> None:
    """Record every ordered pair of the demo's languages into one file."""
    view = View(demo_run(DEMO), "orthogonal")
    points, topics = topic_points(view)
    clouds = dict(zip(view.languages, points.astype(np.float32)))
    pairs = list(permutations(view.languages, 2))
    games = [record_game(pair, clouds[pair[0]], clouds[pair[1]]) for pair in pairs]
    arrays = {name: np.stack([game[name] for game in games]) for name in games[0]}
    arrays |= {
        "languages": np.array(view.languages),
        "pairs": np.array(pairs),
        "topics": np.array(topics),
        "points": points.astype(np.float16),
    }
    np.savez_compressed(recording.GAMES_FILE, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
