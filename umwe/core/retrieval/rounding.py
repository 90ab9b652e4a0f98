"""Unit vectors rounded to 8-bit integers, whose products estimate cosines within a known error.

The integers take a quarter of the memory of float32, and multiply up to three times as fast. Every
vector is first turned by one fixed random rotation, which changes no cosine. It makes all
components about equally large, so that a single scale suits a whole language. It also makes their
rounding errors independent of the data, so that they cancel in a product as random errors do.
"""

from functools import cache
from typing import NamedTuple, Protocol

import numkong
import numpy as np

from umwe.core.linalg import Matrix, Rows, blocks
from umwe.core.threads import parallel_map

BLOCK, TILE = 512, 4
REGISTER_BYTES = 64  # Codes are padded to whole vector registers.
LARGEST_COMPONENT = 7  # In standard deviations.
ERROR_DEVIATIONS = 8.6  # A sum of rounding errors goes further less than once in 10**16 times.
LOWEST = -(2**30)
"""A number below every product of two codes."""


class Vectors(Protocol):
    """Unit vectors by row: a matrix, or something that computes the rows that are asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, rows: Rows | slice, /) -> Matrix: ...


class Rounded(NamedTuple):
    """Vectors as integers: each rotated vector is about its code times `scale`."""

    codes: np.ndarray  # (words, padded dimensions)
    scale: float


def language_scale(dimensions: int) -> float:
    """Return the scale whose integers span every component of a language's rotated vectors."""
    return min(1, LARGEST_COMPONENT / dimensions**0.5) / 127


def round_language(vectors: Vectors) -> Rounded:
    """Round any number of vectors, a block at a time, on a scale that is fixed in advance."""
    dimensions = vectors[:1].shape[1]
    scale, rotation = language_scale(dimensions), _rotation(dimensions)
    codes = _blank_codes(len(vectors), dimensions)
    parallel_map(
        lambda rows: _round_into(codes[rows], vectors[rows] @ rotation, scale),
        blocks(len(vectors), BLOCK),
    )
    return Rounded(codes, scale)


def round_queries(queries: Matrix) -> Rounded:
    """Round a few vectors, on the finest scale that holds them."""
    rotated = queries @ _rotation(queries.shape[1])
    scale, codes = max(float(np.abs(rotated).max()), 0.01) / 127, _blank_codes(*queries.shape)
    _round_into(codes, rotated, scale)
    return Rounded(codes, scale)


def cosine_error(first: Rounded, second: Rounded) -> float:
    """Bound how far a product of two codes, times both scales, can be from the true cosine."""
    # A rounding error is uniform over one step, so its variance is a twelfth of the step's square.
    return ERROR_DEVIATIONS * ((first.scale**2 + second.scale**2) / 12) ** 0.5


def products(words: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Return the (words, queries) inner products of two sets of codes, as 32-bit integers."""
    if len(queries) < TILE:  # The kernels are quicker for a whole tile than for a part of one.
        padded = np.pad(queries, [(0, TILE - len(queries)), (0, 0)])
        return np.ascontiguousarray(products(words, padded)[:, : len(queries)])
    return np.asarray(numkong.dots_packed(words, numkong.dots_pack(queries, dtype="int8")))


def group_maxima(scores: np.ndarray, groups: int) -> np.ndarray:
    """Deal the rows of some products into groups, and return each group's maximum in each column.

    A column's k largest maxima come from k different rows. So they bound its k largest scores from
    below, closely, for a fraction of the cost of selecting those.
    """
    whole = len(scores) // groups * groups
    maxima = scores[:whole].reshape(-1, groups, scores.shape[1]).max(0, initial=LOWEST)
    rest = maxima[: len(scores) - whole]
    np.maximum(rest, scores[whole:], out=rest)
    return maxima


@cache
def _rotation(dimensions: int) -> Matrix:
    normal = np.random.default_rng(0).standard_normal((dimensions, dimensions))
    orthogonal, triangle = np.linalg.qr(normal)
    return (orthogonal * np.sign(triangle.diagonal())).astype(np.float32)  # The same everywhere.


def _blank_codes(words: int, dimensions: int) -> np.ndarray:
    return np.zeros((words, dimensions + -dimensions % REGISTER_BYTES), np.int8)


def _round_into(codes: np.ndarray, rotated: Matrix, scale: float) -> None:
    rotated *= 1 / scale
    codes[:, : rotated.shape[1]] = np.rint(rotated, out=rotated).clip(-127, 127, out=rotated)
