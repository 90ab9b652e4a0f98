"""Reads word vectors from any source: a file or folder in a known format, a stream, or Python."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.vocabulary import Spelling
from umwe.data.files.input_file import InputFile, open_input, source_name
from umwe.data.formats import identify
from umwe.data.vectors.arrays import open_python_object
from umwe.data.vectors.rows import ReadRequest, RowStream
from umwe.data.vectors.selection import Reading, select_by_counts, select_first, select_in_blocks


def read_vectors(
    source: Any,
    spelling: Spelling,
    limit: int,
    counts: Mapping[str, float] | None = None,
    counted: Spelling | None = None,
) -> Reading:
    """Read up to `limit` words from a path, a gensim object, a dict or (words, matrix).

    They are the first ones or, given `counts`, the most frequent. With `counted`, words that are
    equal in that spelling count as one towards the limit.
    """
    name = _name_of(source, spelling)
    request = ReadRequest(limit + len(counts or ()), counted or spelling)
    with ExitStack() as stack:
        open_stream = partial(_open_source, source, request, stack)
        if counts is None:
            return select_first(name, open_stream(), spelling, request)
        return select_by_counts(name, open_stream, spelling, limit, counts)


def stream_vectors(
    source: Any, spelling: Spelling, limit: int, skipped: Counter[str]
) -> Iterator[tuple[list[str], Matrix]]:
    """Yield a source's words and vectors in blocks, for a caller that takes at most `limit` words.

    Rows that are left out are counted in `skipped`.
    """
    with ExitStack() as stack:
        stream = _open_source(source, ReadRequest(limit, spelling), stack)
        yield from select_in_blocks(_name_of(source, spelling), stream, spelling, skipped)


def read_stream(name: str, file: BufferedReader, language: str, limit: int) -> Reading:
    """Read the first `limit` words of an unpacked stream, such as a download, with case kept."""
    request = ReadRequest(limit, Spelling(language))
    stream = _open_rows(InputFile(name, None, lambda: file), request)
    return select_first(name, stream, Spelling(language, keep_case=True), request)


def _name_of(source: Any, spelling: Spelling) -> str:
    """Return what messages call a source."""
    if isinstance(source, Path):
        return source_name(source)
    return f"The vectors for {spelling.language}"


def _open_source(source: Any, request: ReadRequest, stack: ExitStack) -> RowStream:
    """Open a path or a Python object. A file stays open until the `stack` is closed."""
    if isinstance(source, Path):
        return _open_rows(stack.enter_context(open_input(source)), request)
    stream = open_python_object(_name_of(source, request.spelling), source)
    return replace(stream, details={"format": "array"})


def _open_rows(file: InputFile, request: ReadRequest) -> RowStream:
    """Open an input with the reader of its format."""
    format = identify(file)
    if format.open is None:
        raise InputError(
            f"{file.name} looks like a {format.name}, not like vectors. "
            "In a file of vectors, each line is a word and its numbers."
        )
    stream = format.open(file, request)
    return replace(stream, details={"format": format.name, **stream.details})
