"""Choosing the pairs of languages to look at, so that cost grows with N, not with its square."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

import torch

from umwe.core.choices import Pair
from umwe.core.settings.methods import System


def draw_pairs(
    languages: Sequence[str], moving: Collection[str], partners: int, random: torch.Generator
) -> list[Pair]:
    """Draw pairs that connect all the languages, with about `partners` for each `moving` one."""
    count = len(languages)
    if count <= partners + 1 or len(moving) <= count / partners:
        # A few newcomers can afford to meet everyone.
        return [(a, b) for a, b in combinations(languages, 2) if a in moving or b in moving]
    # Seat the languages at random around a circle. Each gets its nearest neighbours on both
    # sides, and the one opposite if the number of partners is odd.
    circle = torch.randperm(count, generator=random, device=random.device).tolist()
    seats = [(seat, seat + gap) for seat in range(count) for gap in range(1, partners // 2 + 1)]
    seats += [(seat, seat + count // 2) for seat in range(count // 2) if partners % 2]
    indices = sorted({tuple(sorted((circle[a], circle[b % count]))) for a, b in seats})
    pairs = ((languages[a], languages[b]) for a, b in indices)
    return [(a, b) for a, b in pairs if a in moving or b in moving]


def with_opposites(systems: Iterable[System]) -> list[list[System]]:
    """Put each of a baseline's maps beside that of the opposite direction, to share some work."""
    together: dict[frozenset[str], list[System]] = {}
    for system in systems:
        together.setdefault(frozenset(system), []).append(system)
    return list(together.values())
