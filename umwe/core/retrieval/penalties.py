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
MOST_TIGHT_BATCHES = 8  # Each one reads the whole source language.


def hubness(words: Matrix, others: Index) -> Matrix:
    """Return each word's mean cosine to its ten nearest among the other words."""
    return others.nearest(words, NEIGHBOURS)[0].mean(1)


class Penalties:
    """What is known so far of each target's penalty. It is small, and threads may share it."""

    def __init__(self, values: Matrix, levels: np.ndarray, source_cells: Cells, softmax: bool):
        """The indexes are not kept, since they are large."""
        self.values, self.levels = values, levels
        self.source_cells, self.softmax = source_cells, softmax
        self._lock = Lock()

    def tighten(self, rows: Rows, source: Index, target: Index) -> None:
        """Replace these targets' loose bounds by tight ones."""
        rows, k = self.below(TIGHT, rows), min(NEIGHBOURS, len(source))
        batch = max(TIGHT_BATCH, len(rows) // MOST_TIGHT_BATCHES + 1)
        for some in progress.steps(blocks(len(rows), batch)):
            cosines = cosines_to_near_words(source, target, self.source_cells, rows[some], k)
            bounds = np.maximum(_penalty(cosines, self.softmax), self.values[rows[some]])
            self.store(rows[some], bounds, TIGHT)

    def exact(self, rows: Rows, source: Index, target: Index) -> Matrix:
        """Return these targets' exact penalties, computing those that are not known yet."""
        missing = self.below(EXACT, rows)
        for some in blocks(len(missing), EXACT_BATCH):
            progress.report(0)
            words = target[missing[some]]
            if self.softmax:
                parts = (words[part] @ source.matrix.T for part in blocks(len(words), 64))
                values = np.concatenate([_penalty(cosines, softmax=True) for cosines in parts])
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

    def below(self, level: int, rows: Rows) -> Rows:
        """Return the distinct ones of these targets whose penalty is known only below a level."""
        return np.unique(rows[self.levels[rows] < level])


def loose_bounds(
    source: Index, target: Index, cells: tuple[Cells, Cells], softmax: bool
) -> tuple[Matrix, np.ndarray]:
    """Return the first values and levels of all the targets. `cells` are both languages'."""
    cosines = cosines_to_best_mean(source, target, cells[0].means, cells[1])
    return _penalty(cosines[:, None], softmax), np.full(len(target), LOOSE, np.int8)


def _penalty(cosines: Matrix, softmax: bool) -> Matrix:
    """Return the penalty for each row of cosines between a target and some source words."""
    if softmax:
        return 2 * np.log(np.exp(SOFTMAX_SHARPNESS * cosines).sum(1)) / SOFTMAX_SHARPNESS
    return cosines.mean(1)
