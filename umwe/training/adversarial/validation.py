"""How well a game's languages agree, which checkpoint is best, and whether to play on."""

from dataclasses import dataclass, field
from statistics import fmean

import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.choices import Pair
from umwe.core.methods import System
from umwe.core.procrustes import Maps
from umwe.core.verdict import connect
from umwe.training.matching import best_matches, exact_matches, mutual
from umwe.training.spaces import Spaces

# Agreement drifts up by about 0.03 while the languages are still apart, and then jumps.
SNAP = 0.06
STILL_RISING = 0.02


@dataclass
class Outcome:
    """One game's best checkpoint so far, and the evidence about it."""

    system: System
    pairs: list[Pair]
    maps: Maps = field(default_factory=dict)
    agreement: dict[Pair, float] = field(default_factory=dict)
    checkpoint: str = ""
    history: list[float] = field(default_factory=list)
    chance: float = 0
    drops: int = 0

    def consider(self, maps: Maps, agreement: dict[Pair, float], checkpoint: str) -> None:
        mean = fmean(agreement.values())
        if not self.history:
            self.chance = mean
        if mean > max(self.history, default=-1):
            self.maps, self.agreement, self.checkpoint = maps, agreement, checkpoint
        else:
            self.drops += 1
        self.history.append(mean)

    @property
    def settled(self) -> bool:
        snapped = [pair for pair, value in self.agreement.items() if value > self.chance + SNAP]
        together = len(connect(self.system, snapped)[self.system[0]]) == len(self.system)
        return together and self.history[-1] < max(self.history[:-1]) + STILL_RISING


def in_game_space(spaces: Spaces, maps: Maps, pair: Pair, words: int) -> tuple[Tensor, Tensor]:
    x, y = (normalize(spaces.for_game(name, words) @ spaces.tensor(maps[name])) for name in pair)
    return x, y


def measure_agreement(spaces: Spaces, maps: Maps, pair: Pair) -> float:
    words = spaces.recipe.validation_words
    if spaces.recipe.validation == "mutual":
        x, y = in_game_space(spaces, maps, pair, words)
        return mutual(*best_matches(x, y)).shape[1] / min(len(x), len(y))
    return mean_match_cosine(*in_game_space(spaces, maps, pair, words), words)


def mean_match_cosine(x: Tensor, y: Tensor, words: int) -> float:
    """The paper's validation."""
    return torch.linalg.vecdot(x[:words], y[exact_matches(x, y, words)]).mean().item()
