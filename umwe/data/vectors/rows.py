"""What every reader of vectors provides: a stream of rows, each a word and its vector."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.vocabulary import Spelling

MOST_DIMENSIONS = 4096
NUMBERS_PER_BLOCK = 2**20
LARGEST_NUMBER = 1e15  # Larger ones overflow when squared.
LONGEST_WORD = 10_000


class ReadRequest(NamedTuple):
    """What the caller will take from a stream, for readers that must prepare all rows at once."""

    limit: int
    spelling: Spelling
    """Words count towards the limit when they differ in this spelling."""


class Block(NamedTuple):
    """Some consecutive rows. The words are bytes, since they may not be valid UTF-8."""

    words: Sequence[bytes]
    vectors: Matrix


@dataclass(frozen=True)
class RowStream:
    """An opened source of vectors, read from its first row to its last."""

    take: Callable[[int], Block | None]
    """Returns the next rows, at most as many as asked for, or None at the end."""
    promised: int | None = None
    """How many rows the source says that it has."""
    skipped: Counter[str] = field(default_factory=Counter)
    """What the reader itself left out, by reason."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Facts about this kind of source, for the report."""
    examples: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Example sentences for each word, if the vectors were made from text."""


def check_dimensions(place: str, dimensions: int) -> None:
    """Refuse vectors that are too short or too long."""
    if not 2 <= dimensions <= MOST_DIMENSIONS:
        raise InputError(
            f"{place}: {dimensions:,} dimensions, but vectors need 2 to {MOST_DIMENSIONS:,}. "
            "Each row is a word and its numbers."
        )


def rows_per_block(wanted: int, dimensions: int) -> int:
    """Return how many rows to read at once, so that a block stays small."""
    return min(wanted, NUMBERS_PER_BLOCK // dimensions, 20_000)


def stream_matrix(words: Sequence[bytes], vectors: np.ndarray) -> RowStream:
    """Offer the rows of a matrix that is in memory, or memory-mapped, as a stream."""
    position = 0

    def take(count: int) -> Block | None:
        nonlocal position
        rows = slice(position, position + rows_per_block(count, vectors.shape[1]))
        position = rows.stop
        if not words[rows]:
            return None
        return Block(words[rows], np.asarray(vectors[rows], np.float32))

    return RowStream(take, promised=len(words))
