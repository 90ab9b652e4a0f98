"""Record the trainer's own game in two dimensions, line by line, for the Learn page."""

from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from umwe.analysis.lessons import plane_rotation
from umwe.core.config import configure
from umwe.core.linalg import principal_axes
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import bundled_vectors
from umwe.data.files.tensors import pack
from umwe.data.vectors.stored import load_vocabulary
from umwe.training.adversarial.algorithm import Game, orthogonalize
from umwe.training.adversarial.batches import Batches

WORDS, DRAWN, TURN = 1000, 500, 60
SHOWN = [1, 2, 3, 5, 8, 12, 16, 20, 25, 30, 40, 50, 65, 80, 100, 125, 150, 200]
SETTINGS = {"input_dropout": 0, "map_rate": 0.6, "momentum": 0, "batch": 512, "beta": 0.5}


def flat(language: str) -> np.ndarray:
    vocabulary = load_vocabulary(bundled_vectors(language), Spelling(language), WORDS)
    vectors = vocabulary.preparation(vocabulary.vectors)
    points = (vectors - vectors.mean(0)) @ principal_axes(vectors, 2)
    return points / points.std()


def record_game(path: Path) -> None:
    words = {"es": flat("es") @ plane_rotation(TURN, False), "en": flat("en")}
    recipe, random = configure(SETTINGS).recipe, torch.Generator().manual_seed(0)
    tensors = {language: torch.from_numpy(points) for language, points in words.items()}
    batches = Batches(tensors, [("es", "en")], False, recipe, random)
    game = Game(batches, recipe)
    grid = torch.linspace(-3.2, 3.2, 33)
    plane = torch.cartesian_prod(grid, grid).flip(1)[None]
    maps, regions, losses = [], [], []
    for step in range(1, SHOWN[-1] + 1):
        judged = game.update_discriminators(batches.draw_real(), batches.draw_foreign())
        states = [game.maps[0].clone()]
        fooled = game.update_maps(batches.draw_foreign())
        states.append(game.maps[0].clone())
        orthogonalize(game.maps, recipe.beta)
        as_real = torch.full_like(fooled, 1 - recipe.smoothing)
        losses.append(
            [cross_entropy(judged[0], game.labels).item(), cross_entropy(fooled, as_real).item()]
        )
        if step in SHOWN:
            maps.append(torch.stack([*states, game.maps[0]]))
            regions.append(
                game.discriminators.input_gradient(plane, 1)[0].sigmoid().view(len(grid), -1)
            )
    tape = {"maps": torch.stack(maps).numpy(), "regions": torch.stack(regions).half().numpy()}
    tape |= {"steps": np.array(SHOWN), "losses": np.array(losses, np.float32), "grid": grid.numpy()}
    path.write_bytes(pack(tape | {"english": words["en"][:DRAWN], "spanish": words["es"][:DRAWN]}))
