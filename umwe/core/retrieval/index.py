"""An exact nearest-neighbour index over one language's unit vectors.

A search scans the whole language in 8-bit integers. The error of that is bounded, so it rules out
only words that truly cannot be among the nearest. The few that remain are compared in float32.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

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
from umwe.core.threads import blocks_for_threads, parallel_map

QUERY_BLOCK, FEWEST_QUERIES = 192, 4
SCORES_PER_BLOCK = 2**19  # They stay in the processor's cache.
WORDS_PER_PEAK = 16
PAIR_BLOCK = 256

Found = tuple[Matrix, Rows]
"""For each query, the scores and the rows of its best words."""


class Request(NamedTuple):
    """Asks for each query's k best words: by cosine, less each word's handicap if it has one."""

    k: int
    handicaps: Matrix | None = None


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

    def nearest(self, queries: Matrix, k: int, handicaps: Matrix | None = None) -> Found:
        """Return the scores and rows of each unit query's k best words, best first.

        A word's score is its cosine with the query, less the word's handicap if those are given.
        """
        return self.search(queries, [Request(k, handicaps)])[0]

    def search(self, queries: Matrix, requests: Sequence[Request]) -> list[Found]:
        """Answer several requests like `nearest`'s for the same queries, from one scan.

        Only the last may have handicaps, since they are subtracted from the scores in place.
        """
        assert all(request.handicaps is None for request in requests[:-1])
        requests = [Request(min(k, len(self)), handicaps) for k, handicaps in requests]
        scores = [np.empty((len(queries), k), np.float32) for k, _ in requests]
        rows = [np.empty((len(queries), k), np.int64) for k, _ in requests]

        def search_block(some: slice) -> None:
            for number, sieve in enumerate(self._scan(queries[some], requests)):
                scores[number][some], rows[number][some] = self._confirm(queries[some], sieve)

        parallel_map(search_block, blocks_for_threads(len(queries), QUERY_BLOCK, FEWEST_QUERIES))
        return list(zip(scores, rows))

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

    def _scan(self, queries: Matrix, requests: Sequence[Request]) -> list["_Sieve"]:
        """Pass the integer scores of all the words through a sieve for each request."""
        rounded = round_queries(queries)
        sieves = [_Sieve(request, self.rounded, rounded) for request in requests]
        for words in blocks(len(self), SCORES_PER_BLOCK // len(queries)):
            scores = products(self.rounded.codes[words], rounded.codes)
            for sieve in sieves:
                sieve.add(words, scores)
        return sieves

    def _confirm(self, queries: Matrix, sieve: "_Sieve") -> Found:
        """Score exactly the k best candidates of each query, then all that could beat them."""
        (k, handicaps), (asked, rows, ceilings) = sieve.request, sieve.candidates()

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


class _Sieve:
    """Keeps, from a stream of integer scores, every word that could be among a query's k best."""

    def __init__(self, request: Request, words: Rounded, queries: Rounded):
        self.request, self.queries = request, len(queries.codes)
        self.step = words.scale * queries.scale  # The cosine that an integer score of 1 means.
        self.error = int(cosine_error(words, queries) / self.step) + 2
        self.maxima = np.full((4 * request.k + 24, self.queries), LOWEST, np.int32)
        self.places: list[Rows] = []
        self.scores: list[np.ndarray] = []

    def add(self, words: slice, scores: np.ndarray) -> None:
        """Take in the (words, queries) scores of the next block of words, which it may change."""
        if self.request.handicaps is not None:
            scores -= (self.request.handicaps[words, None] / self.step).astype(np.int32)
        # Few groups of words have a peak above the floor, and only theirs are looked at one by one.
        groups = max(len(scores) // WORDS_PER_PEAK, len(self.maxima))
        peaks = group_maxima(scores, groups)
        np.maximum(self.maxima, group_maxima(peaks, len(self.maxima)), out=self.maxima)
        floors, scores = self._floors(), scores.ravel()
        high = np.flatnonzero(peaks >= floors)
        places = high + np.arange(0, scores.size, peaks.size)[:, None]
        is_kept = scores.take(places, mode="clip") >= floors[high % self.queries]
        places = places[is_kept & (places < scores.size)]
        self.places.append(places + words.start * self.queries)
        self.scores.append(scores[places])

    def candidates(self) -> tuple[Rows, Rows, np.ndarray]:
        """Return each kept pair's query number, its word's row, and an upper bound on its score."""
        rows, asked = np.divmod(np.concatenate(self.places), self.queries)
        scores = np.concatenate(self.scores)
        kept = scores >= self._floors()[asked]
        return asked[kept], rows[kept], (scores[kept] + self.error) * self.step

    def _floors(self) -> np.ndarray:
        # The k best so far may be overrated by the error, and another word underrated by it.
        return np.partition(self.maxima, -self.request.k, axis=0)[-self.request.k] - 2 * self.error


def _best_places(asked: Rows, scores: np.ndarray, queries: int, k: int) -> Rows:
    """From a flat list of queries and scores, return the places of each query's k best."""
    order = np.argsort(16.0 * asked - scores, kind="stable")  # By query, then best first.
    starts = asked[order].searchsorted(np.arange(queries))
    return order[starts[:, None] + np.arange(k)]
