"""Exact retrieval of translations by CSLS, cosine or inverted softmax.

All three rules rank a word's targets by their merit, `cos(x, y) - penalty(y) / 2`, and differ only
in the penalty. The rest of each rule's formula is the same for all of a word's targets.

Most penalties are known only as lower bounds, which can only flatter a target. So a word gets a
shortlist by those, and the targets at its head get exact penalties until the head stops changing.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from umwe.core import progress
from umwe.core.choices import Retrieval
from umwe.core.linalg import Matrix, Rows, blocks
from umwe.core.retrieval.cells import find_cells
from umwe.core.retrieval.index import Found, Index
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.core.retrieval.penalties import (
    EXACT,
    LOOSE,
    NEIGHBOURS,
    SOFTMAX_SHARPNESS,
    Penalties,
    hubness,
    loose_bounds,
)
from umwe.core.threads import single_threaded_blas

BATCH = 2048
SMALLEST_SCAN = 16
HALF = np.float32(0.5)
SPARE_CANDIDATES, WIDENING = 8, 8
# More words than this repay tight bounds on all targets. Fewer get them on their nearest targets.
FEW_WORDS, TIGHTENED_FOR_A_WORD = 24, 512

Scores = TypeVar("Scores")


def csls(cosines: Scores, source_hubness: Scores, target_hubness: Scores) -> Scores:
    """Return the CSLS of word pairs from their cosines and hubness, as arrays or as tensors."""
    return 2 * cosines - source_hubness - target_hubness  # type: ignore[operator, return-value]


class Shortlists(NamedTuple):
    """For some source words, the targets that could be the best by what was known of hubness."""

    cosines: Matrix  # (words, width)
    targets: Rows  # (words, width)
    ceilings: Matrix  # (words,): no target outside a word's shortlist has a greater merit.

    @classmethod
    def of(cls, found: Found, handicaps: Matrix) -> "Shortlists":
        """Make them from the result of a search with these handicaps."""
        merits, targets = found
        return cls(merits + handicaps[targets], targets, merits[:, -1])


def shortlist_width(k: int) -> int:
    """Return the length of a first shortlist, which is long enough for nearly every word."""
    return k + k // 4 + SPARE_CANDIDATES


class Retriever:
    """Finds the best target words for source words, in a space that two languages share."""

    def __init__(self, source: Index, target: Index, known: Penalties | None):
        """With no penalties, targets are ranked by cosine alone."""
        self.source, self.target, self.known = source, target, known

    @staticmethod
    def between(source: Matrix, target: Matrix, rule: Retrieval = "csls") -> "Retriever":
        """Make a retriever for two sets of unit vectors, with nothing kept from earlier work."""
        sources, targets = Index.build(source), Index.build(target)
        if rule == "cosine":
            return Retriever(sources, targets, None)
        cells = find_cells(sources, NEIGHBOURS), find_cells(targets, NEIGHBOURS)
        softmax = rule == "invsoftmax"
        known = Penalties(*loose_bounds(sources, targets, cells, softmax), cells[0], softmax)
        return Retriever(sources, targets, known)

    @single_threaded_blas()
    def best(self, rows: Rows, k: int, gold: Rows | None = None) -> Found:
        """Return the merits and rows of the k best targets of these source words, best first.

        `gold` is a lexicon of source rows and target rows. With it, a word's list is exact only
        down to its first gold target, which is far cheaper and enough to score it.
        """
        k = min(k, len(self.target))
        distinct, places = np.unique(rows, return_inverse=True)
        with progress.part(0, 0.2):
            if len(distinct) > FEW_WORDS:
                self.tighten_all()
            elif self.known:
                self._tighten_near(self.known, distinct, k)
        merits = np.empty((len(distinct), k), np.float32)
        targets = np.empty((len(distinct), k), np.int64)
        with progress.part(0.2, 1):
            for batch in progress.steps(blocks(len(distinct), BATCH)):
                merits[batch], targets[batch] = self._rank(distinct[batch], k, gold)
        return merits[places], targets[places]

    def best_target(self, rows: Rows) -> Rows:
        """Return the row of the one best target of each of these source words."""
        return self.best(rows, 1)[1][:, 0]

    def penalties(self, targets: Rows) -> Matrix:
        """Return the exact penalties of some target words."""
        if self.known is None:
            return np.zeros(targets.shape, np.float32)
        return self.known.exact(targets, self.source, self.target)

    def cosines(self, rows: Rows, targets: Rows) -> Matrix:
        """Return the cosine of each source word with each target in its row of `targets`."""
        asked = np.arange(len(rows)).repeat(targets.shape[1])
        return self.target.cosines(self.source[rows], asked, targets.ravel()).reshape(targets.shape)

    def scores(self, rows: Rows, merits: Matrix, own_hubness: Matrix | None = None) -> Matrix:
        """Turn these source words' merits into CSLS, cosines or log-probabilities, by the rule.

        CSLS needs the words' own hubness, which is computed unless it is given.
        """
        if self.known is None:
            return merits
        if self.known.softmax:
            return merits * SOFTMAX_SHARPNESS
        if own_hubness is None:
            own_hubness = hubness(self.source[rows], self.target)
        return 2 * merits - own_hubness[:, None]

    def tighten_all(self) -> None:
        """Give every target a tight bound on its penalty, which makes later searches quicker."""
        if self.known:
            self.known.tighten(np.arange(len(self.target)), self.source, self.target)

    def shortlists(self, rows: Rows, width: int) -> Shortlists:
        """Search for each source word's `width` best targets, by the bounds that are known now."""
        assert self.known
        handicaps = self.known.values * HALF
        return Shortlists.of(self.target.nearest(self.source[rows], width, handicaps), handicaps)

    def _tighten_near(self, known: Penalties, rows: Rows, k: int) -> None:
        """Tighten the bounds of the targets that could get onto a few words' shortlists."""
        if not len(rows) or known.levels.min() > LOOSE:
            return
        cosines, count = self.target.rough_cosines(self.source[rows]), TIGHTENED_FOR_A_WORD
        width = shortlist_width(k)
        while True:
            leading = _largest(cosines - known.values * HALF, max(count, width))
            if known.levels[leading[:, :width]].min() > LOOSE:
                return
            known.tighten(leading, self.source, self.target)
            count *= 4

    def _rank(self, rows: Rows, k: int, gold: Rows | None) -> Found:
        """Rank one batch's targets from shortlists, and widen those that prove too short."""
        if self.known is None:
            return self.target.nearest(self.source[rows], k)
        merits, best = np.empty((len(rows), k), np.float32), np.empty((len(rows), k), np.int64)
        pending, width = np.arange(len(rows)), shortlist_width(k)
        while len(pending):
            cosines, targets, ceilings = self.shortlists(rows[pending], width)
            is_gold = np.zeros(targets.shape, bool)
            if gold is not None:
                is_gold = in_lexicon(rows[pending, None], targets, gold)
            merits[pending], best[pending], needed = self._confirm(
                self.known, cosines, targets, is_gold, k
            )
            if width >= len(self.target):
                break
            lowest = np.where(needed, merits[pending], np.inf).min(1)
            pending, width = pending[lowest < ceilings], WIDENING * width
        return merits, best

    def _confirm(
        self, known: Penalties, cosines: Matrix, targets: Rows, is_gold: np.ndarray, k: int
    ) -> tuple[Matrix, Rows, np.ndarray]:
        """Compute exact penalties until they fill the first k places of every shortlist.

        Returns those places' merits and targets, and which of them are not below a gold target.
        """
        while True:
            is_exact = known.levels[targets] == EXACT  # Read first: other threads may add more.
            merits = cosines - known.values[targets] * HALF
            order = np.argsort(-merits, kind="stable")
            first = np.arange(len(targets))[:, None], order[:, :k]
            needed = is_gold[first].cumsum(1) == is_gold[first]
            is_unsure = needed & ~is_exact[first]
            if not is_unsure.any():
                return merits[first], targets[first], needed
            # A scan costs little more for a dozen targets than for one, so add the next in line.
            waiting = np.flatnonzero(is_unsure.any(1))
            spare = max(SMALLEST_SCAN - int(is_unsure.sum()), 0) // len(waiting)
            following = targets[waiting[:, None], order[waiting, k : k + spare]]
            self.penalties(np.append(targets[first][is_unsure], following))


def _largest(values: Matrix, count: int) -> Rows:
    """Return the places of each row's largest values, largest first."""
    places = np.argpartition(values, -min(count, values.shape[1]))[:, -count:]
    return np.take_along_axis(places, np.argsort(-np.take_along_axis(values, places, 1)), 1)
