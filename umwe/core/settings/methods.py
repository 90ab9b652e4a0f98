"""The table of methods: the joint one of the paper, and the baselines that it is compared with.

A method is a topology, which says what maps are learned, and a start. The trainer, the readers
and the app all work from this table, so a new method is a row here and a name in `choices.Method`.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Literal, NamedTuple, assert_never

from umwe.core.choices import Method, Pair

Topology = Literal["joint", "pivot", "direct"]

System = tuple[str, ...]
"""Languages that are aligned together: all of a joint run's, or the two of a baseline's map."""


class MethodEntry(NamedTuple):
    """One row of the table of methods."""

    topology: Topology
    supervised: bool
    """Whether every map starts from a dictionary, with no adversarial training or fallback."""
    label: str
    colour: str
    description: str


METHODS: dict[Method, MethodEntry] = {
    "mat-mpsr": MethodEntry(
        topology="joint",
        supervised=False,
        label="Joint (MAT+MPSR)",
        colour="#0072B2",
        description="Aligns all languages together in one space, with no dictionary.",
    ),
    "pivot": MethodEntry(
        topology="pivot",
        supervised=False,
        label="Pivot",
        colour="#E69F00",
        description="Maps each language to and from the first, and translates by way of it.",
    ),
    "direct": MethodEntry(
        topology="direct",
        supervised=False,
        label="Direct",
        colour="#009E73",
        description="Learns a separate map for each direction of every pair of languages.",
    ),
    "supervised": MethodEntry(
        topology="direct",
        supervised=True,
        label="Supervised",
        colour="#CC79A7",
        description="Learns a separate map for each direction of every pair, from a dictionary.",
    ),
}


def pivot_of(languages: Iterable[str]) -> str:
    """Return the language that a run's others are related to, which is its first."""
    return next(iter(languages))


def route(source: str, target: str, pivot: str) -> list[Pair]:
    """List the maps that lead from the source to the target by way of the pivot."""
    if pivot in (source, target):
        return [(source, target)]
    return [(source, pivot), (pivot, target)]


def systems_of(topology: Topology, languages: Sequence[str]) -> list[System]:
    """List the sets of languages that a topology aligns, each apart from the others."""
    match topology:
        case "joint":
            return [tuple(languages)]
        case "pivot":
            return [pair for pair in permutations(languages, 2) if pivot_of(languages) in pair]
        case "direct":
            return list(permutations(languages, 2))
    assert_never(topology)
