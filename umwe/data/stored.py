"""A vocabulary as one file: the form that is bundled, stored and linked into runs."""

from pathlib import Path

import numpy as np

from umwe.core.vocabulary import Preparation, Spelling, Vocabulary
from umwe.data.tensors import pack, quantised, read_tensors


def pack_vocabulary(vocabulary: Vocabulary, compact: bool = False) -> bytes:
    vectors = vocabulary.vectors
    return pack(
        {
            "words": np.frombuffer("\n".join(vocabulary.words).encode(), np.uint8),
            "means": vocabulary.preparation.means,
            **(quantised("vectors", vectors) if compact else {"vectors": vectors}),
        }
    )


def load_words(path: Path) -> tuple[str, ...]:
    return tuple(read_tensors(path, "words")["words"].tobytes().decode().split("\n"))


def load_vocabulary(path: Path, spelling: Spelling, rows: int | None = None) -> Vocabulary:
    preparation = Preparation(read_tensors(path, "means")["means"])
    vectors = read_tensors(path, "vectors", rows)["vectors"]
    return Vocabulary(spelling, load_words(path)[:rows], vectors, preparation)
