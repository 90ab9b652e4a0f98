"""Validating adversarial training with no dictionary, to keep its best checkpoint and to end it.

The losses say little about whether languages have aligned. Their agreement does: how well the
frequent words of two languages pair up under the current maps.
"""

from dataclasses import dataclass, field
from statistics import fmean

from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.assessment.verdict import connect
from umwe.core.choices import Pair
from umwe.core.procrustes import Maps
from umwe.core.settings.methods import System
from umwe.training.matching import best_matches, mean_match_cosine, mutual
from umwe.training.spaces import Spaces

# Agreement drifts up by about 0.03 while two languages are still apart, and then jumps.
JUMP = 0.06
STILL_RISING = 0.02
# A large group draws the other languages in quickly. After so many more checkpoints, they are
# nearly always close enough to pass their trials, or else would need the fallback in any case.
LARGE_GROUP, LARGE_SHARE, PATIENCE = 4, 2 / 3, 2


@dataclass
class Validation:
    """One system's best checkpoint so far, and the history of its agreement."""

    system: System
    pairs: list[Pair]
    """The pairs of languages whose agreement is measured."""
    maps: Maps = field(default_factory=dict)
    agreement: dict[Pair, float] = field(default_factory=dict)
    checkpoint: str = ""
    history: list[float] = field(default_factory=list)
    chance: float = 0
    """The mean agreement at the first step, before anything was learned."""
    drops: int = 0
    """How many checkpoints were no better than an earlier one."""
    waits: int = 0
    """At how many checkpoints a large group has agreed, without all the others."""

    def consider(self, maps: Maps, agreement: dict[Pair, float], checkpoint: str) -> None:
        """Note a checkpoint's agreement, and keep its maps if they are the best so far."""
        mean = fmean(agreement.values())
        if not self.history:
            self.chance = mean
        if mean > max(self.history, default=-1):
            self.maps, self.agreement, self.checkpoint = maps, agreement, checkpoint
        else:
            self.drops += 1
        self.history.append(mean)
        count = len(self.system)
        if max(LARGE_GROUP, LARGE_SHARE * count) <= self._joined() < count:
            self.waits += 1

    @property
    def converged(self) -> bool:
        """Whether pairs that agree connect all the languages, and agreement has stopped rising."""
        if len(self.history) < 2 or self._joined() < len(self.system):
            return False
        return self.history[-1] < max(self.history[:-1]) + STILL_RISING

    @property
    def out_of_patience(self) -> bool:
        """Whether a large group has waited long enough for the others."""
        return self.waits > PATIENCE

    def _joined(self) -> int:
        """Count the languages in the largest group that agreeing pairs connect."""
        agreeing = [pair for pair, value in self.agreement.items() if value > self.chance + JUMP]
        return max(map(len, connect(self.system, agreeing).values()))


def in_game_space(spaces: Spaces, maps: Maps, pair: Pair, words: int) -> tuple[Tensor, Tensor]:
    """Return a pair's most frequent words as unit vectors, under adversarial training's maps."""
    x, y = (normalize(spaces.for_game(name, words) @ spaces.tensor(maps[name])) for name in pair)
    return x, y


def measure_agreement(spaces: Spaces, maps: Maps, pair: Pair) -> float:
    """Return the share of mutual neighbours, or the paper's measure: the matches' mean cosine."""
    x, y = in_game_space(spaces, maps, pair, spaces.recipe.validation_words)
    if spaces.recipe.validation == "mutual":
        return mutual(*best_matches(x, y)).shape[1] / min(len(x), len(y))
    return mean_match_cosine(x, y)
