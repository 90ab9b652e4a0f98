"""A language's vectors, from wherever they are into the store. A file is parsed only once."""

import hashlib
import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.config import FEWEST_WORDS, Config
from umwe.core.errors import InputError
from umwe.core.version import VERSION
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.bundled import bundled_vectors
from umwe.data.files import identity_of, trim, write_atomically
from umwe.data.stored import load_vocabulary
from umwe.data.tables import read_counts
from umwe.data.tensors import shape_of
from umwe.data.vectors.reader import read_vectors
from umwe.runs.folder import RunFolder
from umwe.runs.library import locate
from umwe.runs.record import Input
from umwe.runs.store import home, is_intact, store_file, store_vocabulary, stored_file

Source = Any
"""A file or an added name; a run, whose vectors for the language are used again; gensim's
vectors, a dict or (words, matrix); or None, for bundled ones."""
Counts = str | PathLike[str] | Mapping[str, float] | None

# Smaller files are read again sooner than they are stored.
WORTH_KEEPING = 2**22
# About half of reading holds Python's lock, so more would only take memory.
READERS = 2


def read_inputs(
    sources: Mapping[str, Source], config: Config, counts: Mapping[str, Counts]
) -> dict[str, Input]:
    def read(language: str) -> Input:
        spelling = Spelling(language, config.keep_case)
        return _read_input(sources[language], spelling, config.max_vocab, counts.get(language))

    with ThreadPoolExecutor(READERS) as pool:
        return dict(zip(sources, pool.map(read, sources)))


def _read_input(source: Source, spelling: Spelling, limit: int, counts: Counts) -> Input:
    language = spelling.language
    if isinstance(source, RunFolder):
        given = source.record().inputs[language]
        store_file(source.vectors_file(given.sha256))
        return given.model_copy(update={"normalisation": []})
    if source is None:
        name, spelling = f"bundled {language}", Spelling(language)
        words, dimensions = shape_of(source := bundled_vectors(language), "vectors")
        if words <= limit:
            sha256 = store_file(source)
            return Input(
                name=name, sha256=sha256, words=words, dimensions=dimensions, keep_case=False
            )
    elif isinstance(source, str | PathLike):
        source = locate("vectors", source)
        name = source.name.removesuffix(".safetensors")
    else:
        name = f"{language} from Python"
    report = read_into_store(source, spelling, limit, counts)
    if report["words"] < FEWEST_WORDS:
        raise InputError(
            f"{name} has {report['words']:,} usable words, and training needs {FEWEST_WORDS:,}."
        )
    if report["alphabetical"]:
        raise InputError(
            f"{name} is sorted by alphabet, and training needs the most frequent words first. "
            f"Supply word counts: --counts {language}=FILE, with a word and its count on each line."
        )
    return Input.model_validate(report | {"name": name, "keep_case": spelling.keep_case})


def stored_vocabulary(language: str, given: Input) -> Vocabulary:
    return load_vocabulary(stored_file(given.sha256), Spelling(language, given.keep_case))


def read_into_store(
    source: Source, spelling: Spelling, limit: int, counts: Counts = None, required: bool = True
) -> dict[str, Any]:
    """What was read and skipped. If `required` or worth it, also its `sha256` in the store."""
    memo = None
    if isinstance(source, Path) and counts is None and source.stat().st_size > WORTH_KEEPING:
        key = VERSION, source.resolve(), identity_of(source), spelling("Iİ"), limit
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
