"""What CSLS and the inverted softmax charge a target for being near to many source words.

An exact penalty costs a pass over the source language. The penalty over only some sources is
cheap, can only be lower, and is nearly exact if they are near the target.
"""

from collections.abc import Callable
from math import isqrt
from threading import Lock

import numpy as np

from umwe.core import progress
from umwe.core.choices import Retrieval
from umwe.core.linalg import Matrix, Rows, unit

Search = Callable[[Matrix, Matrix, int], tuple[Matrix, Rows]]
"""(queries, base, k) -> each query's k largest inner products, best first, and their rows."""

NEIGHBOURS = 10
SOFTMAX_SHARPNESS = 30
# Up to this many cosines, one plain product is quicker than a search.
FEW_COSINES = 2**24
# In square roots of the number of sources.
SOURCES_FOR_A_CELL = 8


def hubness(words: Matrix, others: Matrix, search: Search) -> Matrix:
    """Each word's mean cosine to its nearest among the others."""
    k = min(NEIGHBOURS, len(others))
    if len(words) * len(others) > FEW_COSINES:
        return search(words, others, k)[0].mean(1)
    (cosines := words @ others.T).partition(-k)
    return cosines[:, -k:].mean(1)


class Knowledge:
    """A lower bound on each target's penalty, and which are exact. Small, and worth keeping."""

    def __init__(self, targets: int, rule: Retrieval):
        self.values = np.full(targets, 0 if rule == "cosine" else -2, np.float32)
        self.exact = np.full(targets, rule == "cosine")
        self.tight = rule == "cosine"
        self.lock = Lock()


class Penalties:
    """Whoever changes them holds `known.lock`."""

    def __init__(
        self, source: Matrix, target: Matrix, search: Search, rule: Retrieval, known: Knowledge
    ):
        self.source, self.target, self.search = source, target, search
        self.rule, self.known = rule, known

    def settle(self, rows: Rows) -> None:
        if len(rows := np.unique(rows[~self.known.exact[rows]])):
            self.known.values[rows] = self._over(self.target[rows], self.source)
            self.known.exact[rows] = True

    def tighten(self, rows: Rows, sources: Rows) -> None:
        """By ten or more sources, or by all that there are."""
        if len(rows := rows[~self.known.exact[rows]]):
            self._raise(rows, self._over(self.target[rows], self.source[sources]))

    def loosely_bound_all(self, groups: list[Rows]) -> None:
        """By the means of some groups of ten sources, which takes one pass over the targets."""
        means = np.stack([self.source[rows].mean(0) for rows in groups])
        cosines = (means @ self.target.T).max(0)
        self._raise(slice(None), cosines if self.rule == "csls" else 2 * cosines)

    def tighten_all(self) -> None:
        """Cut the targets into cells, and bound each by the sources that are nearest to it."""
        cells = self._cells()
        centres = unit(np.stack([self.target[rows].mean(0) for rows in cells]))
        count = min(max(SOURCES_FOR_A_CELL * isqrt(len(self.source)), 64), len(self.source))
        for done, near in enumerate(self.search(centres, self.source, count)[1]):
            progress.report(done / len(cells))
            self.tighten(cells[done], near)
        self.known.tight = True

    def _raise(self, rows: Rows | slice, bounds: Matrix) -> None:
        values, exact = self.known.values[rows], self.known.exact[rows]
        self.known.values[rows] = np.where(exact, values, np.maximum(values, bounds))

    def _cells(self) -> list[Rows]:
        """Spherical k-means, fitted on a sample."""
        centres = self.target[:: isqrt(len(self.target))]
        sample = np.ascontiguousarray(self.target[:: len(self.target) // (50 * len(centres)) + 1])
        for _ in range(3):
            centres = unit(np.stack([sample[rows].sum(0) for rows in self._split(sample, centres)]))
        return self._split(self.target, centres)

    def _split(self, words: Matrix, centres: Matrix) -> list[Rows]:
        homes = self.search(words, centres, 1)[1][:, 0]
        cells = np.split(homes.argsort(kind="stable"), np.bincount(homes).cumsum())
        return [rows for rows in cells if len(rows)]

    def _over(self, targets: Matrix, sources: Matrix) -> Matrix:
        if self.rule == "csls":
            return hubness(targets, sources, self.search)
        blocks = np.array_split(targets, -(-len(targets) // 256))
        sums = [np.exp(SOFTMAX_SHARPNESS * block @ sources.T).sum(1) for block in blocks]
        return 2 * np.log(np.concatenate(sums)) / SOFTMAX_SHARPNESS
