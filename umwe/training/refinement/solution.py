"""What refinement works on and hands back: a system's maps under both finishes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from umwe.core.choices import Finish, Pair
from umwe.core.procrustes import Crosses, Maps, mpsr_loss, solve

Value = TypeVar("Value")
Lexica = Mapping[Pair, Tensor]
"""For each pair of languages, the (2, pairs) rows of words that are taken for translations."""


class Solution(NamedTuple):
    """Each language's map into the shared space, under both finishes."""

    orthogonal: Maps
    """Rotations only, as in the paper."""
    metric: Maps
    """Whitened, rotated and weighted."""

    def under(self, finish: Finish) -> Maps:
        """Return the maps of one finish."""
        return self.orthogonal if finish == "orthogonal" else self.metric


@dataclass(frozen=True)
class Refinement:
    """The state of one system's maps, before refinement or after a round of it."""

    solution: Solution
    moving: list[str]
    """The languages whose maps may change. Those of an extended run may not."""
    distant: bool = False
    """Whether some language is so unlike the others that its lexica hold many mistakes."""
    followers: list[str] = field(default_factory=list)
    """Languages that are fitted to a group of closer ones, and have no say in that group's maps."""
    held: dict[Pair, Tensor] = field(default_factory=dict)
    """The user's corrected and confirmed pairs, which every round's lexica must contain."""
    loss: float = float("nan")
    lexicon_sizes: dict[Pair, int] = field(default_factory=dict)
    shortlists: dict[Pair, Tensor] = field(default_factory=dict)
    """Each word's candidate translations in the last round."""
    scores: dict[Pair, Tensor] = field(default_factory=dict)
    """The CSLS of those candidates."""

    @property
    def leaders(self) -> list[str]:
        """The moving languages that are not followers."""
        return [language for language in self.moving if language not in self.followers]

    def among_leaders(self, by_pair: Mapping[Pair, Value]) -> dict[Pair, Value]:
        """Leave out the pairs that hold a follower."""
        return {pair: x for pair, x in by_pair.items() if set(pair).isdisjoint(self.followers)}

    def solve(self, crosses: Crosses, start: Maps) -> Maps:
        """Solve for the leaders' rotations among themselves, and then for the followers'."""
        led = solve(self.among_leaders(crosses), start, self.leaders, library=torch)
        return solve(crosses, led, self.followers, library=torch)

    def holding(self, lexica: Lexica) -> dict[Pair, Tensor]:
        """Put the held pairs first in each lexicon, in place of their words' induced pairs."""
        changed = dict(lexica)
        for pair in lexica.keys() & self.held.keys():
            induced, held = lexica[pair], self.held[pair]
            overruled = torch.isin(induced[0], held[0]) | torch.isin(induced[1], held[1])
            changed[pair] = torch.cat([held, induced[:, ~overruled]], 1)
        return changed

    def after_round(self, solution: Solution, lexica: Lexica, crosses: Crosses) -> "Refinement":
        """Return this state with new maps, and with the loss and lexica that led to them."""
        sizes = {pair: lexicon.shape[1] for pair, lexicon in lexica.items()}
        loss = mpsr_loss(crosses, solution.orthogonal)
        return replace(self, solution=solution, loss=loss, lexicon_sizes=sizes)
