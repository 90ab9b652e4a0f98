"""Exact retrieval by CSLS, cosine or inverted softmax, over any top-k inner-product search.

All three rank targets by a merit, `cos(x, y) - penalty(y) / 2`. A penalty is computed exactly only
for targets that might win. Until then a lower bound stands in, which can only flatter a target.
"""

from math import isqrt
from typing import TypeVar

import numpy as np

from umwe.core import progress
from umwe.core.choices import Retrieval
from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.few_queries import funnel
from umwe.core.retrieval.penalties import SOFTMAX_SHARPNESS, Knowledge, Penalties, Search, hubness

FEW_QUERIES = 32
BATCH = 512

Scores = TypeVar("Scores")


def csls(cosines: Scores, source_hubness: Scores, target_hubness: Scores) -> Scores:
    """For arrays or tensors. Hubness is a word's mean cosine to its foreign neighbours."""
    return 2 * cosines - source_hubness - target_hubness  # type: ignore[operator, return-value]


class Retriever:
    def __init__(
        self,
        source: Matrix,
        target: Matrix,
        search: Search,
        rule: Retrieval = "csls",
        known: Knowledge | None = None,
    ):
        """`source` and `target` are unit vectors in one space, in frequency order."""
        self.source, self.target, self.search, self.rule = source, target, search, rule
        self._known = known or Knowledge(len(target), rule)
        self._penalties = Penalties(source, target, search, rule, self._known)

    def penalties(self, rows: Rows) -> Matrix:
        """The exact ones of some targets."""
        with self._known.lock:
            self._penalties.settle(rows)
            return self._known.values[rows]

    def learn(self, penalties: Matrix) -> None:
        """All of them, where they were found some other way."""
        with self._known.lock:
            self._known.values[:], self._known.exact[:] = penalties, True
            self._known.tight = True

    def best(self, queries: Matrix, k: int, wanted: Rows | None = None) -> tuple[Matrix, Rows]:
        """Each query's k best targets, with their merits.

        `wanted` is a (2, pairs) array of queries and targets. A query's list is then exact only
        down to the first target wanted for it, which is far cheaper and enough to score it.
        """
        k, known = min(k, len(self.target)), self._known
        # Many queries repay bounds on all targets; a few should not wait for them.
        many = len(queries) > max(FEW_QUERIES, 0 if known.tight else isqrt(len(self.target)) // 4)
        with known.lock:
            if many and not known.tight:
                with progress.part(0, 0.3):
                    self._penalties.tighten_all()
        rows, size = np.empty((len(queries), k), np.int64), BATCH if many else FEW_QUERIES
        lifted = np.pad(self.target, [(0, 0), (0, 1)]) if many else None
        for start in progress.steps(range(0, len(queries), size)):
            batch = np.arange(start, min(start + size, len(queries)))
            with known.lock:  # Between batches, others get their turn.
                if lifted is None:
                    rows[batch] = funnel(queries[batch], k, self._penalties)
                    continue
                width = max(2 * k, 128)
                while len(batch):
                    rows[batch], settled = self._look(lifted, queries, batch, k, width, wanted)
                    batch, width = batch[~settled], 8 * width
        merits = self.cosines(queries, rows)
        merits -= known.values[rows] / 2
        return merits, rows

    def cosines(self, queries: Matrix, rows: Rows) -> Matrix:
        """Of each query with its own (queries, k) targets."""
        return np.stack([np.vecdot(queries, self.target[nth]) for nth in rows.T], 1)

    def scores(self, queries: Matrix, merits: Matrix) -> Matrix:
        """Merits on the rule's own scale: CSLS, a cosine, or a log-probability."""
        if self.rule == "csls":
            return 2 * merits - hubness(queries, self.target, self.search)[:, None]
        return merits * SOFTMAX_SHARPNESS if self.rule == "invsoftmax" else merits

    def _look(
        self, lifted: Matrix, queries: Matrix, batch: Rows, k: int, width: int, wanted: Rows | None
    ) -> tuple[Rows, np.ndarray]:
        """The best k of `width` candidates, and whether no other target can beat them."""
        known, width = self._known, min(width, len(self.target))
        lifted[:, -1] = known.values  # The penalty rides in the inner product, as one more column.
        asked = np.pad(queries[batch], [(0, 0), (0, 1)], constant_values=-0.5)
        bounds, rows = self.search(asked, lifted, width)
        cosines = bounds + known.values[rows] / 2
        ends = np.zeros(rows.shape, bool) if wanted is None else among(batch, rows, wanted)
        while True:
            merits = cosines - known.values[rows] / 2
            best = np.arange(len(rows))[:, None], np.argsort(-merits, kind="stable")[:, :k]
            top, merits, last = rows[best], merits[best], ends[best]
            needed = last.cumsum(1) - last == 0
            if not len(unsure := top[needed & ~known.exact[top]]):
                break
            self._penalties.settle(unsure)
        settled = np.where(needed, merits, np.inf).min(1) >= bounds[:, -1]
        return top, settled | (width == len(self.target))


def among(queries: Rows, targets: Rows, pairs: Rows) -> np.ndarray:
    """Which of each query's (queries, k) targets form one of the (2, n) pairs."""
    return np.isin(queries[:, None] << 32 | targets, pairs[0] << 32 | pairs[1])
