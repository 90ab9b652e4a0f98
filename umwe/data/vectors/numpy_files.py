"""Reads a matrix that NumPy saved as .npy or .npz, together with the list of its words."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from umwe.core.errors import InputError
from umwe.data.files.input_file import InputFile
from umwe.data.files.opening import UNREADABLE, opened
from umwe.data.files.text import read_lines
from umwe.data.vectors.arrays import open_matrix
from umwe.data.vectors.rows import ReadRequest, RowStream

LARGEST_ARCHIVE = 8 * 2**30
NPY_MAGIC = b"\x93NUMPY"
MATRIX_WORD = re.compile(r"[._-]?(vectors|vecs|embeddings?|emb|matrix)$", re.IGNORECASE)
LIST_WORD = r"(words?|vocab|vocabulary|tokens|labels)"
LIST_ENDING = r"(\.(txt|tsv|json|npy))"


def is_numpy_file(file: InputFile) -> bool:
    """Return whether a file is named .npy or .npz."""
    return file.suffix in (".npy", ".npz") and not file.is_folder


def open_numpy(file: InputFile, request: ReadRequest) -> RowStream:
    """Offer a saved matrix as a stream of rows. Its words are in the .npz, or in a file nearby."""
    arrays = _load_arrays(file.path)
    matrices = [array for array in arrays if array.ndim == 2 and array.dtype.kind in "fiu"]
    word_lists = [array for array in arrays if array.ndim == 1 and array.dtype.kind in "US"]
    if len(matrices) != 1 or len(word_lists) > 1:
        raise InputError(
            f"{file.name} holds {len(matrices)} matrices and {len(word_lists)} lists of words. "
            "Save one of each: numpy.savez(FILE, words=words, vectors=matrix)."
        )
    if word_lists:
        return open_matrix(file.name, word_lists[0].tolist(), matrices[0])
    list_file = _find_word_list(file.path)
    words = _read_word_list(list_file, len(matrices[0]))
    stream = open_matrix(f"{file.name} with {list_file.name}", words, matrices[0])
    return replace(stream, details={"files": [file.name, list_file.name]})


def _load_arrays(path: Path) -> list[np.ndarray]:
    """Return the array of a .npy, memory-mapped, or all the arrays of a .npz."""
    with _explained(path):
        if not zipfile.is_zipfile(path):
            with opened(path) as file:  # This names a Git LFS pointer or an error page as such.
                if file.read(len(NPY_MAGIC)) != NPY_MAGIC:
                    raise InputError(f"{path.name} was not written by numpy.save or numpy.savez.")
            return [np.load(path, mmap_mode="r")]
        with np.load(path) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > LARGEST_ARCHIVE:
                raise InputError(
                    f"{path.name} unpacks to over {LARGEST_ARCHIVE >> 30} GiB. Save it as .npy."
                )
            return [np.asarray(archive[name]) for name in archive.files]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn NumPy's complaints about a file into one that gives the way out."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, MemoryError, *UNREADABLE) as error:
        if "object" in str(error).lower():
            raise InputError(
                f"{path.name} holds pickled Python objects, which could run code if opened. "
                "Save the words as numpy.array(words, dtype=str)."
            ) from error
        raise InputError(f"{path.name} is cut short or damaged. Save it again.") from error


def _find_word_list(path: Path) -> Path:
    """Find `en.txt`, `en.vocab` or `en_words.txt` for `en.npy` or `en_vectors.npy`.

    A plain `words.txt` or `vocab.txt` serves too, if there is no other matrix that it could be for.
    """
    stems = "|".join({re.escape(path.stem), re.escape(MATRIX_WORD.sub("", path.stem))})
    patterns = [rf"({stems})[._-]?{LIST_WORD}{LIST_ENDING}?", rf"({stems})\.(txt|tsv|json)"]
    neighbours = sorted(other for other in path.parent.iterdir() if other.is_file())
    general = rf"{LIST_WORD}{LIST_ENDING}?"
    arrays = [other for other in neighbours if other.suffix.lower() in (".npy", ".npz")]
    if all(other == path or re.fullmatch(general, other.name.lower()) for other in arrays):
        patterns.append(general)
    for pattern in patterns:
        for other in neighbours:
            if other != path and re.fullmatch(pattern, other.name, re.IGNORECASE):
                return other
    raise InputError(
        f"{path.name} has vectors and no words. Put them beside it in {path.stem}.txt, "
        "one a line, in the order of the rows."
    )


def _read_word_list(path: Path, rows: int) -> list[object]:
    """Read words in the order of the rows: one a line, perhaps with a count, or as JSON or .npy."""
    if path.suffix.lower() == ".npy":
        return _load_arrays(path)[0].ravel().tolist()
    lines = read_lines(path)
    if path.suffix.lower() == ".json":
        return _words_of_json(path.name, "\n".join(lines))
    while len(lines) > rows and not lines[-1].strip():  # Earlier blank lines stand for rows.
        lines.pop()
    if lines and not lines[-1] and len(lines) == rows:  # The last line's end is not a row.
        lines.pop()
    if len(lines) == rows + 1 and re.match(rf"{LIST_WORD}($|\t)", lines[0], re.IGNORECASE):
        lines.pop(0)
    counted = [re.fullmatch(r"(.+?)[ \t]+\d+", line) for line in lines]
    if all(counted):
        return [match[1] for match in counted if match]
    return [line.strip(" \t") for line in lines]


def _words_of_json(name: str, text: str) -> list[object]:
    """Return the words of a JSON list, or of an object that gives each word's row."""
    try:
        content = json.loads(text)
        if isinstance(content, list):
            return content
        if sorted(content.values()) == list(range(len(content))):
            return sorted(content, key=content.get)
    except (ValueError, AttributeError, TypeError, RecursionError):
        pass
    raise InputError(f"{name} is neither a JSON list of words nor an object from words to rows.")
