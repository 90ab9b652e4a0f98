"""CSLS retrieval in both directions of a pair, in which each word is scanned only once.

A word's shortlist and its own hubness both come from its cosines with the other language. Scoring
a list needs the hubness of its words, and translating back needs the shortlists of their targets.
So here, a scan that is made for one of the two also finds the other, and keeps it.
"""

from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from umwe.core import progress
from umwe.core.linalg import Matrix, Rows, blocks
from umwe.core.retrieval.index import Index, Request
from umwe.core.retrieval.penalties import EXACT, EXACT_BATCH, LOOSE, NEIGHBOURS, Penalties
from umwe.core.retrieval.retriever import HALF, Retriever, Shortlists, shortlist_width

KEPT_SHORTLISTS = 50_000


class Direction(NamedTuple):
    """What is known for translating from one language of the pair into the other."""

    penalties: Penalties
    width: int
    """The length of the shortlists that are kept, or 0 if none will be asked for."""
    shortlists: LRUCache[int, tuple[Matrix, Rows, np.float32]]


class TwoWayRetriever(Retriever):
    """A CSLS retriever that shares its scans with `reversed()`. One thread may use it at a time."""

    def __init__(self, source: Index, target: Index, forward: Direction, back: Direction):
        super().__init__(source, target, forward.penalties)
        self.forward, self.back = forward, back

    @staticmethod
    def joining(forward: Retriever, back: Retriever, k: int, k_back: int) -> "TwoWayRetriever":
        """Join a pair's CSLS retrievers, for `k` targets a word and `k_back` sources a target."""

        def direction(retriever: Retriever, k: int) -> Direction:
            assert retriever.known
            return Direction(retriever.known, k and shortlist_width(k), LRUCache(KEPT_SHORTLISTS))

        directions = direction(forward, k), direction(back, k_back)
        return TwoWayRetriever(forward.source, forward.target, *directions)

    def reversed(self) -> "TwoWayRetriever":
        """Return the retriever from the target language to the source."""
        return TwoWayRetriever(self.target, self.source, self.back, self.forward)

    def penalties(self, targets: Rows) -> Matrix:
        """Return some targets' exact hubness, and on the way find their shortlists of sources."""
        # With loose bounds on the sources' hubness, a shortlist is too poor to be worth keeping.
        if self.back.width and self.back.penalties.levels.min() > LOOSE:
            missing = self.forward.penalties.below(EXACT, targets)
            for some in blocks(len(missing), EXACT_BATCH):
                progress.report(0)
                self.reversed()._scan(missing[some])
        return super().penalties(targets)

    def shortlists(self, rows: Rows, width: int) -> Shortlists:
        """Return these words' shortlists, scanning only for those that have none yet."""
        if width > self.forward.width:
            return super().shortlists(rows, width)
        kept = self.forward.shortlists
        found = {row: kept[row] for row in rows.tolist() if row in kept}
        found |= self._scan(np.setdiff1d(rows, np.array(list(found), np.int64)))
        return Shortlists(*map(np.array, zip(*(found[row] for row in rows.tolist()))))

    def _scan(self, rows: Rows) -> dict[int, tuple[Matrix, Rows, np.float32]]:
        """Find and keep these source words' shortlists, and their hubness if that is not known."""
        if not len(rows):
            return {}
        handicaps = self.forward.penalties.values * HALF
        requests = [Request(self.forward.width, handicaps)]
        if self.back.penalties.levels[rows].min() < EXACT:
            requests.insert(0, Request(NEIGHBOURS))
        *nearest, best = self.target.search(self.source[rows], requests)
        for cosines, _ in nearest:
            self.back.penalties.store(rows, cosines.mean(1), EXACT)
        found = dict(zip(rows.tolist(), zip(*Shortlists.of(best, handicaps))))
        self.forward.shortlists.update(found)
        return found
