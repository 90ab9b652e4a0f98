"""Small matrix functions that the rest of the mathematics is written in."""

from types import ModuleType

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Rows = NDArray[np.int64]
"""Row numbers of words in a vocabulary. Row 0 is the most frequent word."""
Arrays = dict[str, np.ndarray]


def lengths(vectors: Matrix) -> Matrix:
    """Return each vector's length, as a column. It is never quite zero, so it can divide."""
    squares = np.vecdot(vectors, vectors)
    return np.maximum(np.sqrt(squares), np.float32(1e-12))[..., None]


def unit(vectors: Matrix) -> Matrix:
    """Scale each vector to length 1. A zero vector stays zero."""
    return vectors / lengths(vectors)


def identity(size: int) -> Matrix:
    """Return the identity matrix in float32."""
    return np.eye(size, dtype=np.float32)


def blocks(count: int, size: int) -> list[slice]:
    """Cut `count` rows into consecutive slices of at most `size` rows."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def polar(matrix: Matrix, library: ModuleType = np) -> Matrix:
    """Return the nearest orthogonal matrix. For a cross-covariance, that solves Procrustes.

    The trainer passes torch as the `library`. It is a third faster, since it stays in float32.
    """
    left, _, right = library.linalg.svd(library.asarray(matrix.copy()), full_matrices=False)
    return np.asarray(left @ right)


def power(symmetric: Matrix, exponent: float) -> Matrix:
    """Raise a covariance matrix to a power. Directions with no variance stay at zero."""
    values, vectors = np.linalg.eigh(symmetric)
    used = values > values[-1] * 1e-6
    return vectors[:, used] * values[used] ** exponent @ vectors[:, used].T


def principal_axes(vectors: Matrix, count: int) -> Matrix:
    """Return the `count` directions of greatest variance, as the columns of a matrix.

    Each axis points the way that the vectors are skewed, which similar languages tend to agree on.
    """
    centred = vectors - vectors.mean(0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :count]
    along = centred @ axes
    return np.where((along * along * along).sum(0) < 0, -axes, axes)
