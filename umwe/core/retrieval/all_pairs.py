"""Every word's exact best match by CSLS, in both directions, from one pass over all cosines.

The pass keeps only the close pairs: those above a floor, for either word, that is below its tenth
best cosine. They give every hubness, and nearly every best match. The few words that a pair left
out could still win are searched again.
"""

from typing import NamedTuple

import numpy as np

from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.penalties import NEIGHBOURS

BLOCK = 512
GROUP = 16
KEPT_FOR_A_ROW = 40
SAMPLE = 2048


class Side(NamedTuple):
    """For each word of one language."""

    best: Rows
    hubness: Matrix


def survey(x: Matrix, y: Matrix) -> tuple[Side, Side]:
    sample = x[:: max(1, len(x) // SAMPLE)]
    floors_y = np.concatenate([_floors(part @ sample.T, NEIGHBOURS) for part in _blocks(y)])
    floors, places, values = [], [], []
    for number, part in enumerate(_blocks(x)):
        block = part @ y.T
        floors.append(_floors(block, KEPT_FOR_A_ROW))
        close = np.flatnonzero((block >= floors[-1][:, None]) | (block >= floors_y))
        places.append(close + number * BLOCK * len(y))
        values.append(block.ravel()[close])
    rows, columns = np.divmod(np.concatenate(places), len(y))
    floors_x, cosines = np.concatenate(floors), np.concatenate(values)
    hubness_x = _hubness(rows, cosines, len(x), len(y))
    hubness_y = _hubness(columns, cosines, len(y), len(x))
    return (
        Side(
            _best(x, y, rows, columns, cosines, hubness_y, floors_x + (floors_y - hubness_y).max()),
            hubness_x,
        ),
        Side(
            _best(y, x, columns, rows, cosines, hubness_x, floors_y + (floors_x - hubness_x).max()),
            hubness_y,
        ),
    )


def _blocks(matrix: np.ndarray) -> list[np.ndarray]:
    return [matrix[start : start + BLOCK] for start in range(0, len(matrix), BLOCK)]


def _floors(cosines: Matrix, k: int) -> Matrix:
    """For each row, a value that at least k entries reach: the k-th of its groups' maxima."""
    if (groups := cosines.shape[1] // GROUP) < k:
        return np.full(len(cosines), -2, np.float32)
    maxima = cosines[:, : groups * GROUP].reshape(len(cosines), GROUP, groups).max(1)
    return np.partition(maxima, -k, axis=1)[:, -k] - 1e-5  # Room for rounding.


def _hubness(owners: Rows, cosines: Matrix, words: int, others: int) -> Matrix:
    keys, bases = np.sort(4.0 * owners - cosines), 4.0 * np.arange(words)[:, None]
    nearest = keys.searchsorted(bases - 2) + np.arange(min(NEIGHBOURS, others))
    return (bases - keys[nearest]).mean(1).astype(np.float32)


def _best(
    own: Matrix,
    other: Matrix,
    owners: Rows,
    partners: Rows,
    cosines: Matrix,
    hubness: Matrix,
    unseen: Matrix,
) -> Rows:
    """`unseen` is, for each word, the most that a pair which was not kept could score."""
    merits, top = 2 * cosines - hubness[partners], np.full(len(own), -np.inf, np.float32)
    np.maximum.at(top, owners, merits)
    best, wins = np.empty(len(own), np.int64), merits == top[owners]
    best[owners[wins]] = partners[wins]
    for rows in _blocks(np.flatnonzero(top < unseen)):
        best[rows] = (own[rows] @ other.T - hubness / 2).argmax(1)
    return best
