"""Supply the words and raw vectors of an export: the run's own, then more from the original file.

A run holds only its languages' most frequent words, but its maps apply to any word. The further
words are streamed through a temporary file, since a vector file's header needs their number first.
"""

import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import IO

import numpy as np

from umwe.analysis.export.request import Request
from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit
from umwe.core.settings.config import MOST_WORDS
from umwe.core.vocabulary import Vocabulary
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.vectors.reader import stream_vectors
from umwe.workspace.library import added, locate
from umwe.workspace.reading import Source

BLOCK = 4096
# A file holds the run's vectors if most of the words that both have point the same way in both.
# Not all need to: sorting by counts may have kept another spelling of a lower-cased word.
SAME_COSINE, SAME_SHARE, ENOUGH_TO_TELL = 0.99, 0.7, 1000


@dataclass
class ExportedRows:
    """One language's words, and their raw vectors: the run's own, then those in `spool`."""

    words: list[str]
    own: Matrix
    spool: IO[bytes]
    skipped: Counter[str] = field(default_factory=Counter)

    def blocks(self) -> Iterator[Matrix]:
        """Yield the vectors in order, a few thousand at a time."""
        for start in range(0, len(self.own), BLOCK):
            yield self.own[start : start + BLOCK]
        self.spool.seek(0)
        dimensions = self.own.shape[1]
        while content := self.spool.read(BLOCK * dimensions * 4):
            yield np.frombuffer(content, np.float32).reshape(-1, dimensions)


def count_wanted(view: View, request: Request, language: str) -> int:
    """Return the most words that the request asks for in a language."""
    if request.words == "all" or (request.words is None and language in request.vectors):
        return MOST_WORDS
    return int(request.words or view.record.inputs[language].words)


@contextmanager
def exported_rows(
    view: View, request: Request, language: str, count: int, scratch: Path
) -> Iterator[ExportedRows]:
    """Yield a language's first `count` words. A temporary file goes into the folder `scratch`."""
    vocabulary = view.vocabulary(language)
    with tempfile.TemporaryFile(dir=scratch) as spool:
        rows = ExportedRows(list(vocabulary.words[:count]), vocabulary.vectors[:count], spool)
        source = find_source(view, request, language) if count > len(vocabulary) else None
        if source is not None:
            _read_further(source, vocabulary, count, rows)
        if rows.skipped:
            reasons = ", ".join(f"{n:,} ({why})" for why, n in rows.skipped.items())
            warnings.warn(f"Rows of {language}'s file that were skipped: {reasons}.", stacklevel=2)
        if len(rows.words) < count < MOST_WORDS:
            warnings.warn(f"{language} has only {len(rows.words):,} words.", stacklevel=2)
        yield rows


def find_source(view: View, request: Request, language: str) -> Source:
    """Find the vectors that a language was read from. None means that the run has all of them."""
    if language in request.vectors:
        source = request.vectors[language]
        return locate("vectors", source) if isinstance(source, str | PathLike) else source
    given = view.record.inputs[language]
    if given.path and Path(given.path).exists():
        return Path(given.path)
    if given.words < view.record.config.max_vocab:
        return None
    if given.name == f"bundled {language}" and language in LANGUAGES:
        return bundled_vectors(language)
    if given.name in added("vectors"):
        return added("vectors")[given.name]
    raise InputError(
        f"The run holds the first {given.words:,} words of {given.name}, and cannot find the rest. "
        f"Give their file with --vectors {language}=FILE, or ask for fewer --words."
    )


def _read_further(source: Source, vocabulary: Vocabulary, count: int, rows: ExportedRows) -> None:
    """Add the source's other words to `rows`, and check that it is what the run was trained on."""
    shared = matching = 0
    limit = count + len(vocabulary)
    for words, vectors in stream_vectors(source, vocabulary.spelling, limit, rows.skipped):
        if vectors.shape[1] != vocabulary.dimensions:
            break
        known = np.array([vocabulary.rows.get(word, -1) for word in words], np.int64)
        ours, theirs = vocabulary.vectors[known[known >= 0]], vectors[known >= 0]
        shared += len(ours)
        matching += int(((unit(ours) * unit(theirs)).sum(1) > SAME_COSINE).sum())
        new = np.flatnonzero(known < 0)[: count - len(rows.words)]
        rows.words += [words[row] for row in new]
        rows.spool.write(vectors[new].astype(np.float32).tobytes())
        is_done = len(rows.words) == count or matching < SAME_SHARE * shared
        if shared >= ENOUGH_TO_TELL and is_done:
            break
    if not shared or matching < SAME_SHARE * shared:
        language = vocabulary.spelling.language
        name = source.name if isinstance(source, Path) else "What was given"
        raise InputError(
            f"{name} does not hold the {language} vectors that this run aligned, so its map does "
            f"not apply. Give the original file with --vectors {language}=FILE."
        )
