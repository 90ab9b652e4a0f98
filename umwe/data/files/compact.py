"""A lossy code that stores a map in two to four bits an entry, for the runs in the package.

A matrix is stored as the sum of three parts: the transpose of another stored matrix that it
resembles, if there is one; its few strongest directions; and the rest, rounded and Huffman-coded.
"""

import zlib
from collections.abc import Mapping

import numpy as np
import safetensors.numpy

from umwe.core.linalg import Arrays, Matrix

SUFFIX = ":compact"
# Whitening gives a map a few directions that are a hundred times stronger than the others.
STRONG_DIRECTIONS = 3


def encode(matrices: Mapping[str, Matrix], error: float, mirrors: Mapping[str, str]) -> Arrays:
    """Encode each matrix as bytes, under its name plus `SUFFIX`.

    `error` is the rounding error as a share of a matrix's size, without its strongest directions.
    `mirrors` names, for some matrices, an earlier one whose transpose is close to it.
    """
    encoded: Arrays = {}
    decoded: Arrays = {}
    for name, matrix in matrices.items():
        values = np.linalg.svd(matrix, compute_uv=False)
        # Rounding to multiples of a step leaves an error of step / sqrt(12) in each entry.
        step = error * np.sqrt(12 * np.square(values[STRONG_DIRECTIONS:]).sum() / matrix.size)
        mirror = mirrors.get(name, "")
        rest = matrix - decoded[mirror].T if mirror else matrix
        orthogonal = np.abs(values - 1).max() < 0.2
        left, right = _strongest(rest, 0 if orthogonal else STRONG_DIRECTIONS, step)
        steps = np.rint((rest - left.astype(np.float32) @ right) / step)
        if not np.abs(steps).max() <= 127:
            raise ValueError(f"{name} needs more than 8 bits for an error of {error}.")
        parts = {
            "left": left,
            "right": right,
            "step": np.array([step], np.float32),
            "steps": _as_array(_huffman(steps.astype(np.int8).T.tobytes())),
            "mirror": _as_array(mirror.encode()),
            "orthogonal": np.array([orthogonal]),
        }
        encoded[name + SUFFIX] = _as_array(safetensors.numpy.save(parts))
        decoded[name] = _rebuild(parts, decoded)
    return encoded


def decode(arrays: Arrays) -> Arrays:
    """Replace the encoded arrays by their matrices, and leave the others as they are."""
    decoded = {name: array for name, array in arrays.items() if not name.endswith(SUFFIX)}
    stored = {
        name.removesuffix(SUFFIX): safetensors.numpy.load(array.tobytes())
        for name, array in arrays.items()
        if name.endswith(SUFFIX)
    }
    for name in sorted(stored, key=lambda name: stored[name]["mirror"].size > 0):
        decoded[name] = _rebuild(stored[name], decoded)
    return decoded


def _strongest(matrix: Matrix, rank: int, step: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the two factors of the best approximation of this rank, in few enough bytes."""
    left, strengths, right = np.linalg.svd(matrix, full_matrices=False)
    # Half precision ends at 65,504, and its rounding must not exceed a few steps.
    precision = np.float16 if strengths[0] < min(6e4, 1e5 * step) else np.float32
    return (
        np.ascontiguousarray(left[:, :rank] * strengths[:rank], precision),
        np.ascontiguousarray(right[:rank], precision),
    )


def _rebuild(parts: Arrays, decoded: Arrays) -> Matrix:
    """Add up the three parts of one matrix."""
    rows, columns = len(parts["left"]), parts["right"].shape[1]
    steps = np.frombuffer(zlib.decompress(parts["steps"].tobytes()), np.int8)
    matrix = steps.reshape(columns, rows).T.astype(np.float32) * parts["step"]
    matrix += parts["left"].astype(np.float32) @ parts["right"]
    if parts["mirror"].size:
        matrix += decoded[parts["mirror"].tobytes().decode()].T
    if parts["orthogonal"][0]:
        # Two Newton steps make it orthogonal again, which removes half of the rounding error.
        for _ in range(2):
            matrix = 1.5 * matrix - 0.5 * matrix @ (matrix.T @ matrix)
    return matrix


def _huffman(content: bytes) -> bytes:
    """Compress without a search for repeats: rounded numbers have only runs of zeros."""
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)
    return compressor.compress(content) + compressor.flush()


def _as_array(content: bytes) -> np.ndarray:
    return np.frombuffer(content, np.uint8)
