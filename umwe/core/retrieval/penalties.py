"""The penalty that CSLS or the inverted softmax charges a target word for being a hub.

A hub is near to many source words. Under CSLS the penalty is the word's hubness: its mean cosine
to its ten nearest source words. An exact penalty costs a pass over the source language, so each
target's is known at one of three levels, and is raised to the next only if the target might win.
"""

from threading import Lock

import numpy as np

from umwe.core import progress
from umwe.core.linalg import Matrix, Rows, blocks
from umwe.core.retrieval.cells import Cells, cosines_to_best_mean, cosines_to_near_words
from umwe.core.retrieval.index import Index

NEIGHBOURS = 10
SOFTMAX_SHARPNESS = 30
LOOSE, TIGHT, EXACT = 0, 1, 2
"""A lower bound from the mean of a cell; one from the words of a few cells; the penalty itself."""

# Targets between two reports of progress, at which a listener may break off the work.
TIGHT_BATCH, EXACT_BATCH = 50_000, 2048


def hubness(words: Matrix, others: Index) -> Matrix:
    """Return each word's mean cosine to its ten nearest among the other words."""
    return others.nearest(words, NEIGHBOURS)[0].mean(1)


class Penalties:
    """What is known so far of each target's penalty. It is small, and threads may share it."""

    def __init__(self, source: Index, target: Index, cells: tuple[Cells, Cells], softmax: bool):
        """`cells` are those of both languages. The indexes are not kept, since they are large."""
        self.source_cells, self.softmax = cells[0], softmax
        cosines = cosines_to_best_mean(source, target, self.source_cells.means, cells[1])
        self.values: Matrix = self._penalty(cosines[:, None])
        self.levels = np.full(len(target), LOOSE, np.int8)
        self._lock = Lock()

    def tighten(self, rows: Rows, source: Index, target: Index) -> None:
        """Replace these targets' loose bounds by tight ones."""
        rows, k = self._below(TIGHT, rows), min(NEIGHBOURS, len(source))
        for some in progress.steps(blocks(len(rows), TIGHT_BATCH)):
            cosines = cosines_to_near_words(source, target, self.source_cells, rows[some], k)
            bounds = np.maximum(self._penalty(cosines), self.values[rows[some]])
            self.store(rows[some], bounds, TIGHT)

    def exact(self, rows: Rows, source: Index, target: Index) -> Matrix:
        """Return these targets' exact penalties, computing those that are not known yet."""
        missing = self._below(EXACT, rows)
        for some in blocks(len(missing), EXACT_BATCH):
            progress.report(0)
            words = target[missing[some]]
            if self.softmax:
                parts = (words[part] @ source.matrix.T for part in blocks(len(words), 64))
                values = np.concatenate([self._penalty(cosines) for cosines in parts])
            else:
                values = hubness(words, source)
            self.store(missing[some], values, EXACT)
        return self.values[rows]

    def store(self, rows: Rows, values: Matrix, level: int) -> None:
        """Keep these values for those of the targets that are known only at a lower level."""
        with self._lock:
            better = self.levels[rows] < level
            self.values[rows[better]] = values[better]
            self.levels[rows[better]] = level  # Last, since readers take no lock.

    def _penalty(self, cosines: Matrix) -> Matrix:
        """Return the penalty for each row of cosines between a target and some source words."""
        if self.softmax:
            return 2 * np.log(np.exp(SOFTMAX_SHARPNESS * cosines).sum(1)) / SOFTMAX_SHARPNESS
        return cosines.mean(1)

    def _below(self, level: int, rows: Rows) -> Rows:
        return np.unique(rows[self.levels[rows] < level])
