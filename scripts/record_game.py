"""Record adversarial training in two dimensions, for the lesson that steps through Algorithm 1.

    python scripts/record_game.py

The trainer's own code aligns Spanish with English, each on its two principal axes.
"""

from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from umwe.analysis.lessons import plane_rotation
from umwe.core.config import configure
from umwe.core.linalg import Matrix, principal_axes
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import LESSONS, bundled_vectors
from umwe.data.files.tensors import pack
from umwe.data.vectors.stored import load_vocabulary
from umwe.training.adversarial.algorithm import Game, orthogonalize
from umwe.training.adversarial.batches import Batches

TRAINED_WORDS, DRAWN_WORDS = 1000, 500
# Spanish starts this many degrees away from English.
START_DEGREES = 60
RECORDED_STEPS = [1, 2, 3, 5, 8, 12, 16, 20, 25, 30, 40, 50, 65, 80, 100, 125, 150, 200]
SETTINGS = {"input_dropout": 0, "map_rate": 0.6, "momentum": 0, "batch": 512, "beta": 0.5}


def plane_points(language: str) -> Matrix:
    """Project a language's frequent words on their two principal axes, at unit variance."""
    vocabulary = load_vocabulary(bundled_vectors(language), Spelling(language), TRAINED_WORDS)
    vectors = vocabulary.preparation(vocabulary.vectors)
    points = (vectors - vectors.mean(0)) @ principal_axes(vectors, 2)
    return points / points.std()


def record_game(path: Path) -> None:
    """Train, and store the losses, and the map and the discriminator at the recorded steps."""
    words = {
        "es": plane_points("es") @ plane_rotation(START_DEGREES, False),
        "en": plane_points("en"),
    }
    recipe, random = configure(SETTINGS).recipe, torch.Generator().manual_seed(0)
    tensors = {language: torch.from_numpy(points) for language, points in words.items()}
    batches = Batches(tensors, [("es", "en")], False, recipe, random)
    game = Game(batches, recipe)
    grid = torch.linspace(-3.2, 3.2, 33)
    plane = torch.cartesian_prod(grid, grid).flip(1)[None]

    maps, regions, losses = [], [], []
    for step in range(1, RECORDED_STEPS[-1] + 1):
        logits = game.update_discriminators(batches.draw_real(), batches.draw_foreign())
        before_update = game.maps[0].clone()
        map_logits = game.update_maps(batches.draw_foreign())
        after_update = game.maps[0].clone()
        orthogonalize(game.maps, recipe.beta)

        discriminator_loss = cross_entropy(logits[0], game.labels)
        map_loss = cross_entropy(map_logits, torch.full_like(map_logits, 1 - recipe.smoothing))
        losses.append([discriminator_loss.item(), map_loss.item()])
        if step in RECORDED_STEPS:
            maps.append(torch.stack([before_update, after_update, game.maps[0]]))
            plane_logits, _ = game.discriminators.input_gradient(plane, 1)
            regions.append(plane_logits.sigmoid().view(len(grid), -1))

    recording = {
        "steps": np.array(RECORDED_STEPS),
        "maps": torch.stack(maps).numpy(),  # (recorded steps, the algorithm's 3 lines, 2, 2)
        "regions": torch.stack(regions).half().numpy(),  # P(English) at each point of the grid
        "grid": grid.numpy(),
        "losses": np.array(losses, np.float32),  # (all steps, 2)
        "english": words["en"][:DRAWN_WORDS],
        "spanish": words["es"][:DRAWN_WORDS],
    }
    path.write_bytes(pack(recording))


if __name__ == "__main__":
    record_game(LESSONS / "game.safetensors")
