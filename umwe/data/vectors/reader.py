"""Telling a source's format by its content, and reading it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np

from umwe.core.errors import InputError
from umwe.core.progress import Progress, unwatched
from umwe.core.vocabulary import Spelling
from umwe.data.files.opening import opened
from umwe.data.files.tensors import map_matrix
from umwe.data.vectors.binary import FASTTEXT_MAGIC, open_fasttext, open_word2vec
from umwe.data.vectors.rows import (
    Block,
    Reading,
    Table,
    check_dimensions,
    collect,
    collect_by_counts,
    table_of,
)
from umwe.data.vectors.stored import load_words

PICKLE = re.compile(rb"\x80[\x02-\x05]")
HEADER = re.compile(rb"\d{1,18} +(\d{1,18}) *\r?\n")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def read_vectors(
    source: Any,
    spelling: Spelling,
    limit: int,
    counts: Mapping[str, float] | None = None,
    counted: Spelling | None = None,
) -> Reading:
    """From a path, a gensim object, a mapping of words to vectors, or (words, matrix)."""
    name = source.name if isinstance(source, Path) else f"The vectors for {spelling.language}"
    with ExitStack() as stack:

        def table(wanted: int) -> Table:
            return stack.enter_context(_open(name, source, wanted))

        if counts is None:
            return collect(name, table(limit), spelling, limit, counted)
        return collect_by_counts(
            name, (table(len(counts) + limit) for _ in range(2)), spelling, limit, counts
        )


def read_stream(
    name: str, file: BufferedReader, language: str, limit: int, on_progress: Progress = unwatched
) -> Reading:
    """Read the first `limit` words of an unpacked stream, such as a download, with case kept."""
    table, seen = open_stream(name, file, limit), 0

    def take(count: int) -> Block | None:
        nonlocal seen
        on_progress(seen / (seen + count))
        block = table.take(count)
        seen += len(block.words) if block else 0
        return block

    spelling = Spelling(language, keep_case=True)
    return collect(name, table._replace(take=take), spelling, limit, Spelling(language))


def open_stream(name: str, file: BufferedReader, limit: int) -> Table:
    head = file.peek(2**16)[: 2**16]
    if PICKLE.match(head):
        raise InputError(
            f"{name} is a pickle, such as gensim's .kv or .model, and could run code if opened. "
            "Load it yourself, and pass the object or write it with save_word2vec_format."
        )
    # The oldest fastText models begin with their dimension, as a 4-byte integer.
    if head.startswith(FASTTEXT_MAGIC) or re.match(rb"(?s).[\0-\x10]\0\0..\0\0", head):
        return open_fasttext(name, file, limit)
    if (header := HEADER.match(head)) and _is_binary(head[header.end() :], int(header[1])):
        return open_word2vec(name, file)
    from umwe.data.vectors.text import open_text  # pyarrow is slow to import.

    return open_text(name, file)


def _is_binary(body: bytes, dimensions: int) -> bool:
    numbers = body.lstrip(b"\r\n").partition(b"\n")[0].split()[1:]
    if len(numbers) >= dimensions and re.fullmatch(rb"[!-~]+", b"".join(numbers[-dimensions:])):
        return False
    first = body.partition(b" ")[2][: 4 * dimensions]
    return bool(CONTROL.search(body[:4096])) or first.decode(errors="replace").count("\ufffd") > 1


@contextmanager
def _open(name: str, source: Any, limit: int) -> Iterator[Table]:
    if not isinstance(source, Path):
        yield _from_memory(name, source)
    elif source.suffix == ".safetensors":
        yield _from_memory(name, (load_words(source), map_matrix(source, "vectors")))._replace(
            format="umwe"
        )
    else:
        with opened(source) as file:
            yield open_stream(name, file, limit)


def _from_memory(name: str, source: Any) -> Table:
    source = getattr(source, "wv", source)
    try:
        if hasattr(source, "index_to_key"):
            words, vectors = source.index_to_key, source.vectors
        else:
            words, vectors = (
                (source, list(source.values())) if isinstance(source, Mapping) else source
            )
        words = [str(word).encode(errors="surrogatepass") for word in words]
        vectors = np.asarray(vectors)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be a file, gensim's vectors, a dict of equal vectors or (words, matrix)."
        ) from error
    if vectors.ndim != 2 or len(vectors) != len(words) or vectors.dtype.kind not in "fiu":
        raise InputError(
            f"{name}: {len(words):,} words, and {vectors.dtype} of shape {vectors.shape}."
        )
    check_dimensions(name, vectors.shape[1])
    return table_of("array", words, vectors)
