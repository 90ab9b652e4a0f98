"""An exact nearest-neighbour index over one language's unit vectors.

A search scans the whole language in 8-bit integers. The error of that is bounded, so it rules out
only words that truly cannot be among the nearest. The few that remain are compared in float32.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from umwe.core.linalg import Matrix, Rows, blocks
from umwe.core.retrieval.rounding import (
    LOWEST,
    Rounded,
    Vectors,
    cosine_error,
    group_maxima,
    products,
    round_language,
    round_queries,
)
from umwe.core.threads import parallel_map

QUERY_BLOCK = 64
SCORES_PER_BLOCK = 2**18  # They stay in the processor's cache.
PAIR_BLOCK = 256


@dataclass(frozen=True, eq=False)
class Index:
    """A language's unit vectors, ready to be searched. `index[rows]` gives the exact vectors."""

    vectors: Vectors
    rounded: Rounded

    @classmethod
    def build(cls, vectors: Vectors) -> "Index":
        """Index some unit vectors."""
        return cls(vectors, round_language(vectors))

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: Rows | slice) -> Matrix:
        return self.vectors[rows]

    @cached_property
    def matrix(self) -> Matrix:
        """All the exact vectors at once, which for a large language takes time and memory."""
        return self.vectors[:]

    def nearest(
        self, queries: Matrix, k: int, handicaps: Matrix | None = None
    ) -> tuple[Matrix, Rows]:
        """Return the scores and rows of each unit query's k best words, best first.

        A word's score is its cosine with the query, less the word's handicap if those are given.
        """
        k = min(k, len(self))
        scores, rows = (
            np.empty((len(queries), k), np.float32),
            np.empty((len(queries), k), np.int64),
        )

        def search(some: slice) -> None:
            scores[some], rows[some] = self._search(queries[some], k, handicaps)

        parallel_map(search, blocks(len(queries), QUERY_BLOCK))
        return scores, rows

    def cosines(self, queries: Matrix, asked: Rows, rows: Rows) -> Matrix:
        """Return the exact cosines of `queries[asked]` with the words at `rows`, pair by pair."""
        cosines = np.empty(len(rows), np.float32)
        for some in blocks(len(rows), PAIR_BLOCK):
            cosines[some] = np.vecdot(queries[asked[some]], self[rows[some]])
        return cosines

    def rough_cosines(self, queries: Matrix) -> Matrix:
        """Estimate the (queries, words) cosines of a few queries, from the integers alone."""
        rounded = round_queries(queries)
        scores = products(self.rounded.codes, rounded.codes).T.astype(np.float32, order="C")
        return scores * (self.rounded.scale * rounded.scale)

    def _search(self, queries: Matrix, k: int, handicaps: Matrix | None) -> tuple[Matrix, Rows]:
        """Score exactly the k best candidates of each query, then all that could beat them."""
        asked, rows, ceilings = self._candidates(queries, k, handicaps)

        def exact(places: Rows) -> Matrix:
            cosines = self.cosines(queries, asked[places], rows[places])
            return cosines if handicaps is None else cosines - handicaps[rows[places]]

        scores = np.full(len(rows), -np.inf, np.float32)
        first = _best_places(asked, ceilings, len(queries), k)
        scores[first.ravel()] = exact(first.ravel())
        to_beat = scores[first].min(1)
        rivals = np.flatnonzero((ceilings >= to_beat[asked]) & np.isinf(scores))
        scores[rivals] = exact(rivals)
        kept = np.flatnonzero(scores >= to_beat[asked])
        best = kept[_best_places(asked[kept], scores[kept], len(queries), k)]
        return scores[best], rows[best]

    def _candidates(
        self, queries: Matrix, k: int, handicaps: Matrix | None
    ) -> tuple[Rows, Rows, np.ndarray]:
        """Scan the integers for every word that could be among a query's k best.

        Returns each such pair's query number, its word's row, and an upper bound on its score.
        """
        rounded, count = round_queries(queries), len(queries)
        step = self.rounded.scale * rounded.scale  # The cosine that an integer score of 1 means.
        error = int(cosine_error(self.rounded, rounded) / step) + 2
        maxima = np.full((4 * k + 24, count), LOWEST, np.int32)
        found_places, found_scores = [], []
        for words in blocks(len(self), SCORES_PER_BLOCK // count):
            scores = products(self.rounded.codes[words], rounded.codes)
            if handicaps is not None:
                scores -= (handicaps[words, None] / step).astype(np.int32)
            # The k best so far may be overrated by the error, and another word underrated by it.
            np.maximum(maxima, group_maxima(scores, len(maxima)), out=maxima)
            floors = np.partition(maxima, -k, axis=0)[-k] - 2 * error
            places = np.flatnonzero(scores >= floors)
            found_places.append(places + words.start * count)
            found_scores.append(scores.ravel()[places])
        rows, asked = np.divmod(np.concatenate(found_places), count)
        scores = np.concatenate(found_scores)
        kept = scores >= floors[asked]
        return asked[kept], rows[kept], (scores[kept] + error) * step


def _best_places(asked: Rows, scores: np.ndarray, queries: int, k: int) -> Rows:
    """From a flat list of queries and scores, return the places of each query's k best."""
    order = np.argsort(16.0 * asked - scores, kind="stable")  # By query, then best first.
    starts = asked[order].searchsorted(np.arange(queries))
    return order[starts[:, None] + np.arange(k)]
