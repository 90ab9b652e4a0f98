"""Reading a source of vectors into the store, so that a large file is parsed only once."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError
from umwe.core.fingerprint import code_fingerprint
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.tables import read_counts
from umwe.data.files.atomic import identity_of, trim, write_atomically
from umwe.data.vectors.reader import read_vectors
from umwe.workspace.store import home, is_intact, store_vocabulary, stored_file

Source = Any
"""A file or an added name; a run, whose vectors for the language are used again; gensim's
vectors, a dict or (words, matrix); or None, for bundled ones."""
Counts = str | PathLike[str] | Mapping[str, float] | None

# Smaller files are read again sooner than they are stored.
WORTH_KEEPING = 2**22


def read_into_store(
    source: Source, spelling: Spelling, limit: int, counts: Counts = None, required: bool = True
) -> dict[str, Any]:
    """What was read and skipped. If `required` or worth it, also its `sha256` in the store."""
    memo = None
    if isinstance(source, Path) and counts is None and source.stat().st_size > WORTH_KEEPING:
        key = code_fingerprint(), source.resolve(), identity_of(source), spelling("Iİ"), limit
        memo = home() / "cache" / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.json"
        with suppress(OSError, ValueError, KeyError):
            report = json.loads(memo.read_bytes())
            if not required or is_intact(stored_file(report["sha256"]), report["sha256"]):
                return report
    reading = read_vectors(source, spelling, limit, load_counts(counts))
    report = reading.report()
    with nullcontext() if required else suppress(OSError, InputError):
        if required or memo:
            report["sha256"] = store_vocabulary(reading.vocabulary(spelling))
        if memo:
            write_atomically(memo, json.dumps(report).encode())
            trim(list(memo.parent.glob("*.json")), 2**20)
    return report


def load_counts(counts: Counts) -> Mapping[str, float] | None:
    return read_counts(Path(counts).expanduser()) if isinstance(counts, str | PathLike) else counts
