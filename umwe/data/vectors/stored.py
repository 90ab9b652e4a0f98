"""A vocabulary as one file: the form that is bundled, stored and linked into runs."""

from pathlib import Path

import numpy as np

from umwe.core.vocabulary import Preparation, Spelling, Vocabulary
from umwe.data.files.tensors import map_matrix, quantised, read_tensors, write_tensors


def write_vocabulary(
    path: Path,
    vocabulary: Vocabulary,
    compact: bool = False,
    notes: object = None,
    six_bits: bool = False,
) -> None:
    vectors = vocabulary.vectors
    arrays: dict[str, np.ndarray] = {
        "words": np.frombuffer("\n".join(vocabulary.words).encode(), np.uint8),
        "means": vocabulary.preparation.means,
        **(quantised("vectors", vectors, six_bits) if compact else {"vectors": vectors}),
    }
    write_tensors(path, arrays, notes)


def load_words(path: Path) -> tuple[str, ...]:
    return tuple(map_matrix(path, "words").tobytes().decode().split("\n"))


def load_vocabulary(path: Path, spelling: Spelling, rows: int | None = None) -> Vocabulary:
    vectors = map_matrix(path, "vectors", rows)
    preparation = Preparation(read_tensors(path, "means")["means"])
    return Vocabulary(spelling, load_words(path)[:rows], vectors, preparation)
