"""Writes and loads a vocabulary as one file: the form that is bundled, stored and kept in runs.

Vectors that were made from text keep their example sentences in the same file, so the sentences
go wherever the vectors go.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from umwe.core.errors import InputError
from umwe.core.vocabulary import Preparation, Spelling, Vocabulary
from umwe.data.files.input_file import InputFile
from umwe.data.files.tensors import (
    map_matrix,
    quantised,
    read_notes,
    read_tensors,
    tensor_names,
    write_tensors,
)
from umwe.data.vectors.arrays import open_matrix
from umwe.data.vectors.rows import ReadRequest, RowStream

Examples = Mapping[str, Sequence[str]]
"""Example sentences for each word."""


def write_vocabulary(
    path: Path,
    vocabulary: Vocabulary,
    compact: bool = False,
    notes: object = None,
    six_bits: bool = False,
    examples: Examples | None = None,
) -> None:
    """Write a vocabulary. A `compact` one has its vectors rounded to 8 bits, or to six."""
    vectors = vocabulary.vectors
    arrays: dict[str, np.ndarray] = {
        "words": _joined(vocabulary.words),
        "means": vocabulary.preparation.means,
        **(quantised("vectors", vectors, six_bits) if compact else {"vectors": vectors}),
    }
    if examples:  # A line for each word, with tabs between its sentences.
        arrays["examples"] = _joined(["\t".join(examples.get(w, ())) for w in vocabulary.words])
    write_tensors(path, arrays, notes)


def load_words(path: Path) -> tuple[str, ...]:
    """Return a stored vocabulary's words, without touching its vectors."""
    return tuple(_lines(path, "words"))


def load_vocabulary(path: Path, spelling: Spelling, rows: int | None = None) -> Vocabulary:
    """Load a stored vocabulary, or its first `rows` words. Large vectors are memory-mapped."""
    vectors = map_matrix(path, "vectors", rows)
    preparation = Preparation(read_tensors(path, "means")["means"])
    return Vocabulary(spelling, load_words(path)[:rows], vectors, preparation)


def has_examples(path: Path) -> bool:
    """Return whether a stored vocabulary was made from text, and so holds sentences of it."""
    return "examples" in tensor_names(path)


def load_examples(path: Path) -> dict[str, list[str]]:
    """Return the example sentences of every word that has any."""
    if not has_examples(path):
        return {}
    lines = zip(load_words(path), _lines(path, "examples"))
    return {word: line.split("\t") for word, line in lines if line}


def is_stored_vocabulary(file: InputFile) -> bool:
    """Return whether a file is a vocabulary that `write_vocabulary` wrote."""
    with suppress(InputError):
        return file.suffix == ".safetensors" and "words" in tensor_names(file.path)
    return False


def open_stored(file: InputFile, request: ReadRequest) -> RowStream:
    """Open a stored vocabulary, such as added or bundled vectors, as a source for a new run."""
    stream = open_matrix(file.name, load_words(file.path), map_matrix(file.path, "vectors"))
    notes = read_notes(file.path)
    is_from_text = isinstance(notes, dict) and "tokens" in notes
    details = {name: notes[name] for name in ("tokens", "notices")} if is_from_text else {}
    return replace(stream, details=details, examples=load_examples(file.path))


def _joined(lines: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _lines(path: Path, name: str) -> list[str]:
    return map_matrix(path, name).tobytes().decode().split("\n")
