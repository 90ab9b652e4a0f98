"""Exact retrieval by CSLS, cosine or inverted softmax, over any top-k inner-product search.

All three rank targets by a merit, `cos(x, y) - penalty(y) / 2`. A penalty costs a pass over the
source language, so it is computed only for targets that might win. Until then the penalty over
the first source words stands in, which can only flatter a target.
"""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar

import numpy as np

from umwe.core.choices import Retrieval
from umwe.core.linalg import Matrix, Rows

Search = Callable[[Matrix, Matrix, int], tuple[Matrix, Rows]]
"""(queries, base, k) -> each query's k largest inner products, best first, and their rows."""

NEIGHBOURS = 10
SOFTMAX_SHARPNESS = 30
SMALLEST_BATCH = 24
FEW_QUERIES = 32
FIRST_BOUND = 256

Scores = TypeVar("Scores")


def csls(cosines: Scores, source_hubness: Scores, target_hubness: Scores) -> Scores:
    """For arrays or tensors. Hubness is a word's mean cosine to its foreign neighbours."""
    return 2 * cosines - source_hubness - target_hubness  # type: ignore[operator, return-value]


class Penalties:
    """What is known so far of each target's penalty. It is small, and worth keeping."""

    def __init__(self, targets: int, rule: Retrieval):
        self.values = np.zeros(targets, np.float32)
        self.exact = np.full(targets, rule == "cosine")
        self.bound_words = 0
        self.lock = Lock()


class Retriever:
    def __init__(
        self,
        source: Matrix,
        target: Matrix,
        search: Search,
        rule: Retrieval = "csls",
        known: Penalties | None = None,
    ):
        """`source` and `target` are unit vectors in one space, in frequency order."""
        self.source, self.target, self.search, self.rule = source, target, search, rule
        self._known = known or Penalties(len(target), rule)
        self._penalty, self._exact = self._known.values, self._known.exact

    def penalties(self, rows: Rows) -> Matrix:
        """The exact ones of some targets."""
        with self._known.lock:
            self._settle(np.unique(rows[~self._exact[rows]]))
            return self._penalty[rows]

    def learn(self, penalties: Matrix) -> None:
        """All of them, where they were found some other way."""
        with self._known.lock:
            self._penalty[:], self._exact[:] = penalties, True

    def best(self, queries: Matrix, k: int, wanted: Rows | None = None) -> tuple[Matrix, Rows]:
        """Each query's k best targets, with their merits.

        `wanted` is a (2, pairs) array of queries and targets. A query's list is then exact only
        down to the first target wanted for it, which is far cheaper and enough to score it.
        """
        k = min(k, len(self.target))
        merits = np.empty((len(queries), k), np.float32)
        rows = np.empty((len(queries), k), np.int64)
        with self._known.lock:
            self._tighten_bounds(len(queries))
            pending, width = np.arange(len(queries)), max(2 * k, 24 if len(queries) > 50 else 256)
            while len(pending):
                width = min(width, len(self.target))
                merits[pending], rows[pending], settled = self._look(
                    queries, pending, k, width, wanted
                )
                pending, width = pending[~settled], 8 * width
        return merits, rows

    def scores(self, queries: Matrix, merits: Matrix) -> Matrix:
        """Merits on the rule's own scale: CSLS, a cosine, or a log-probability."""
        if self.rule == "csls":
            return 2 * merits - self.hubness(queries, self.target)[:, None]
        return merits * SOFTMAX_SHARPNESS if self.rule == "invsoftmax" else merits

    def _look(
        self, queries: Matrix, pending: Rows, k: int, width: int, wanted: Rows | None
    ) -> tuple[Matrix, Rows, np.ndarray]:
        """The best k of `width` candidates, and whether no other target can beat them."""
        bounds, rows = self._candidates(queries[pending], width)
        cosines = bounds + self._penalty[rows] / 2
        ends = np.zeros(rows.shape, bool) if wanted is None else among(pending, rows, wanted)
        while True:
            merits = cosines - self._penalty[rows] / 2
            order = np.argsort(-merits, axis=1, kind="stable")[:, :k]
            best = np.arange(len(rows))[:, None], order
            top, merits, last = rows[best], merits[best], ends[best]
            needed = last.cumsum(1) - last == 0
            if not len(unsure := np.unique(top[needed & ~self._exact[top]])):
                break
            if len(unsure) < SMALLEST_BATCH:  # A pass over the sources costs as much for fewer.
                rough = ~self._exact[rows]
                likeliest = np.argsort((self._penalty[rows] / 2 - cosines)[rough])[:SMALLEST_BATCH]
                unsure = np.union1d(unsure, rows[rough][likeliest])
            self._settle(unsure)
        settled = np.where(needed, merits, np.inf).min(1) >= bounds[:, -1]
        return merits.astype(np.float32), top, settled | (width == len(self.target))

    def _candidates(self, queries: Matrix, width: int) -> tuple[Matrix, Rows]:
        """By the merits as they stand, best first."""
        if (
            len(queries) > FEW_QUERIES
        ):  # The penalty rides in the inner product, as one more column.
            lifted = np.pad(queries, [(0, 0), (0, 1)], constant_values=-0.5)
            return self.search(lifted, np.hstack([self.target, self._penalty[:, None]]), width)
        merits = queries @ self.target.T - self._penalty / 2
        each = np.arange(len(queries))[:, None]
        rows = np.argpartition(-merits, width - 1, axis=1)[:, :width]
        rows = rows[each, np.argsort(-merits[each, rows], axis=1)]
        return merits[each, rows], rows

    def _settle(self, rows: Rows) -> None:
        if len(rows):
            self._penalty[rows] = self._penalties(self.target[rows], self.source)
            self._exact[rows] = True

    def _tighten_bounds(self, queries: int) -> None:
        """Many queries repay a tight bound; one should not wait for it."""
        words = min(max(queries, FIRST_BOUND), 2048, len(self.source))
        if words > 1.5 * self._known.bound_words and not self._exact.all():
            bounds = self._penalties(self.target, self.source[:words])
            np.copyto(self._penalty, bounds, where=~self._exact)
            self._known.bound_words = words

    def _penalties(self, targets: Matrix, sources: Matrix) -> Matrix:
        if self.rule == "csls":
            return self.hubness(targets, sources)
        blocks = np.array_split(targets, -(-len(targets) // 256))
        sums = [np.exp(SOFTMAX_SHARPNESS * block @ sources.T).sum(1) for block in blocks]
        return 2 * np.log(np.concatenate(sums)) / SOFTMAX_SHARPNESS

    def hubness(self, words: Matrix, others: Matrix) -> Matrix:
        return self.search(words, others, min(NEIGHBOURS, len(others)))[0].mean(1)


def among(queries: Rows, targets: Rows, pairs: Rows) -> np.ndarray:
    """Which of each query's (queries, k) targets form one of the (2, n) pairs."""
    return np.isin(queries[:, None] << 32 | targets, pairs[0] << 32 | pairs[1])
