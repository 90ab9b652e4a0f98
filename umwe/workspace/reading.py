"""Reads a source of vectors into the workspace's store, so that a large file is parsed once."""

import hashlib
import json
import warnings
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError, UmweError
from umwe.core.fingerprint import code_fingerprint
from umwe.core.settings.config import MOST_WORDS, USUAL_WORDS
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.word_lists import read_counts
from umwe.data.files.atomic import identity_of, trim, write_atomically
from umwe.data.files.input_file import source_name
from umwe.data.losses import describe_losses
from umwe.data.vectors.reader import read_vectors
from umwe.workspace.store import home, is_intact, store_vocabulary, stored_file

Source = Any
"""A file, a folder or an added name; a run, whose vectors for the language are used again;
gensim's vectors, a dict or (words, matrix); or None, for bundled ones."""
Counts = str | PathLike[str] | Mapping[str, float] | None
"""A file of word counts, or the counts themselves."""

# Smaller files are read again sooner than they are stored.
WORTH_REMEMBERING = 2**21


def read_into_store(
    source: Source, spelling: Spelling, limit: int, counts: Counts = None, required: bool = True
) -> dict[str, Any]:
    """Read vectors, and return the report of what was read and skipped.

    If the vectors are `required`, as for training, the report has their `sha256` in the store, and
    whatever was lost is a warning. Otherwise they are stored only if that saves time later.
    """
    memo = _memo_file(source, spelling, limit) if counts is None else None
    report = _remembered_report(memo, required) if memo else None
    if report is None:
        reading = read_vectors(source, spelling, limit, load_counts(counts))
        report = reading.report()
        if "files" in report:  # One of its other files could change unnoticed.
            memo = None
        with nullcontext() if required else suppress(OSError, UmweError):
            if required or memo:
                report["sha256"] = store_vocabulary(reading.vocabulary(spelling), reading.examples)
            if memo:
                write_atomically(memo, json.dumps(report).encode())
                trim(list(memo.parent.glob("*.json")), 2**20)
    if required:
        warn_of_losses(
            source_name(source) if isinstance(source, Path) else spelling.language, report
        )
    return report


def warn_of_losses(name: str, report: Mapping[str, Any]) -> None:
    """Warn if a source of vectors ended early, had rows skipped, or has a notice of its own."""
    notes = describe_losses(name, report["skipped"])
    rows, promised = report["rows_read"], report["rows_in_header"]
    if report["read_to_end"] and promised is not None and rows < promised:
        notes.append(
            f"{name} ends early, after {rows:,} rows; its header says {promised:,}. "
            "If you did not cut it yourself, download it again."
        )
    for note in [*notes, *report.get("notices", ())]:
        warnings.warn(note, stacklevel=3)


def load_counts(counts: Counts) -> Mapping[str, float] | None:
    """Return word counts, reading them first if they are given as a file."""
    return read_counts(Path(counts).expanduser()) if isinstance(counts, str | PathLike) else counts


def check_words(max_vocab: int | None) -> int:
    """Return how many words to read, or refuse a number that is out of range."""
    if max_vocab is not None and not 1 <= max_vocab <= MOST_WORDS:
        raise InputError(f"Read 1 to {MOST_WORDS:,} words, not {max_vocab:,}.")
    return max_vocab or USUAL_WORDS


def _memo_file(source: Source, spelling: Spelling, limit: int) -> Path | None:
    """Return where the report on a large file is remembered for as long as the file stays so."""
    if not isinstance(source, Path) or source.is_dir():
        return None
    if source.stat().st_size <= WORTH_REMEMBERING:
        return None
    # What a spelling does to these two letters tells it from every other.
    key = code_fingerprint(), source.resolve(), identity_of(source), spelling("Iİ"), limit
    return home() / "cache" / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.json"


def _remembered_report(memo: Path, needs_vectors: bool) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, KeyError):
        report = json.loads(memo.read_bytes())
        if not needs_vectors or is_intact(stored_file(report["sha256"]), report["sha256"]):
            return report
    return None
