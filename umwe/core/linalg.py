"""Small matrix functions that the rest of the mathematics is written in."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Rows = NDArray[np.int64]
Arrays = dict[str, np.ndarray]


def lengths(vectors: Matrix) -> Matrix:
    """As a column, and never quite zero."""
    squares = np.einsum("...i,...i->...", vectors, vectors)
    return np.maximum(np.sqrt(squares), np.float32(1e-12))[..., None]


def unit(vectors: Matrix) -> Matrix:
    return vectors / lengths(vectors)


def identity(size: int) -> Matrix:
    return np.eye(size, dtype=np.float32)


def polar(matrix: Matrix) -> Matrix:
    """The nearest orthogonal matrix: Procrustes' solution, given a cross-covariance."""
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    return left @ right


def power(symmetric: Matrix, exponent: float) -> Matrix:
    """A covariance to a power. Directions with no variance stay at zero."""
    values, vectors = np.linalg.eigh(symmetric)
    used = values > values[-1] * 1e-6
    return vectors[:, used] * values[used] ** exponent @ vectors[:, used].T


def principal_axes(vectors: Matrix, count: int) -> Matrix:
    """(dim, count). Skewness signs each axis, which similar languages tend to agree on."""
    centred = vectors - vectors.mean(0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :count]
    along = centred @ axes
    return np.where((along * along * along).sum(0) < 0, -axes, axes)
