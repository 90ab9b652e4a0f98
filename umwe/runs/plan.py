"""Checking a request for a run, and reading its inputs, before anything is started."""

import re
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from os import PathLike
from pathlib import Path

from umwe.core.choices import Pair
from umwe.core.config import FEWEST_WORDS, MOST_LANGUAGES, Config
from umwe.core.errors import InputError
from umwe.core.linalg import Rows
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.stored import load_vocabulary, pack_vocabulary
from umwe.runs.folder import RunFolder
from umwe.runs.record import Input, Record, Supervision
from umwe.runs.seeds import gather_seeds
from umwe.runs.store import home, store, stored_name

Source = str | PathLike[str] | RunFolder | None
"""A file; a run, whose vectors for the language are used again; or None, for bundled ones."""
Languages = Iterable[str] | Mapping[str, Source]
"""Names such as "en" or "nl=nl.vec", or a mapping from names to sources."""


@dataclass(frozen=True)
class Plan:
    record: Record
    seeds: dict[Pair, Rows]
    base: RunFolder | None


def make_plan(
    languages: Languages,
    config: Config,
    dictionaries: Path | None = None,
    base: RunFolder | None = None,
) -> Plan:
    sources = parse_languages(languages) or ({} if base else dict.fromkeys(LANGUAGES))
    parent = _extendable(base, sources) if base else None
    everything = (dict.fromkeys(parent.inputs, base) if parent else {}) | sources
    if not 2 <= len(everything) <= MOST_LANGUAGES:
        raise InputError(f"A run aligns 2 to {MOST_LANGUAGES} languages, not {len(everything)}.")
    if dictionaries and config.start != "dictionary":
        raise InputError(
            "This run would read no dictionaries. To learn from them use --start dictionary; "
            "to be scored on them, give them to evaluate."
        )
    inputs = {name: _read_input(name, source, config) for name, source in everything.items()}

    @cache
    def vocabulary(language: str) -> Vocabulary:
        path = home() / "vectors" / stored_name(inputs[language].sha256)
        return load_vocabulary(path, Spelling(language, inputs[language].keep_case))

    seeds = gather_seeds(list(inputs), list(sources), vocabulary, config, dictionaries)
    record = Record(
        id=uuid.uuid4().hex,
        created=datetime.now(UTC),
        config=config,
        inputs=inputs,
        supervision=_supervision(config, parent),
        learned=(parent.learned if parent else [])
        + [pair for pair in seeds if config.start == "dictionary"],
        extends=parent.id if parent else None,
        languages=parent.languages if parent else {},
        maps=parent.maps if parent else {},
    )
    return Plan(record, (base.seeds() if base else {}) | seeds, base)


def parse_languages(languages: Languages) -> dict[str, Source]:
    if isinstance(languages, Mapping):
        given = list(languages.items())
    else:
        parts = (
            text.partition("=")
            for text in ([languages] if isinstance(languages, str) else languages)
        )
        given = [(name, path if equals else None) for name, equals, path in parts]
    sources: dict[str, Source] = {}
    for name, source in given:
        if not re.fullmatch(r"\w{1,40}", name):
            raise InputError(
                f"{name!r} cannot name a language: use up to 40 letters, digits and _. "
                "For a file, write NAME=FILE."
            )
        if name.lower() in map(str.lower, sources):  # Names become file names.
            raise InputError(f"The language {name} is given twice.")
        if source is None and name not in LANGUAGES:
            raise InputError(
                f"{name} is not a bundled language ({', '.join(LANGUAGES)}). "
                f"Give its vectors as {name}=FILE."
            )
        if isinstance(source, str | PathLike) and not Path(source).expanduser().is_file():
            raise InputError(f"The vectors for {name}: there is no file {str(source)!r}.")
        sources[name] = source
    return sources


def _extendable(base: RunFolder, sources: Mapping[str, Source]) -> Record:
    parent = base.record()
    if parent.state != "finished" or not any(v.aligned for v in parent.languages.values()):
        raise InputError(f"{base.name} cannot be extended: it has no finished, aligned languages.")
    if not sources:
        raise InputError("Name the language to add, as LANG or LANG=FILE.")
    if again := [name for name in sources if name.lower() in map(str.lower, parent.inputs)]:
        raise InputError(f"{base.name} already has {again[0]}.")
    return parent


def _read_input(language: str, source: Source, config: Config) -> Input:
    if isinstance(source, RunFolder):
        given = source.record().inputs[language]
        store(source.vectors_file(given.sha256).read_bytes())
        return given
    if source is None:
        name, path = f"bundled {language}", bundled_vectors(language)
        vocabulary = load_vocabulary(path, Spelling(language))
        whole = len(vocabulary) <= config.max_vocab
        vocabulary = vocabulary if whole else vocabulary.top(config.max_vocab)
        content = path.read_bytes() if whole else pack_vocabulary(vocabulary)
    else:
        from umwe.data.vec_reader import read_vec  # pyarrow is slow to import.

        path = Path(source).expanduser()
        reading = read_vec(path, Spelling(language, config.keep_case), config.max_vocab)
        name, vocabulary = path.name, reading.vocabulary
        if len(vocabulary) < FEWEST_WORDS:
            raise InputError(
                f"{name} has {len(vocabulary):,} usable words, and training needs {FEWEST_WORDS:,}."
            )
        if reading.alphabetical:
            raise InputError(
                f"{name} is sorted by alphabet. Training needs the most frequent words first; "
                "sort it by word count."
            )
        content = pack_vocabulary(vocabulary)
    return Input(
        name=name,
        sha256=store(content),
        words=len(vocabulary),
        dimensions=vocabulary.dimensions,
        keep_case=vocabulary.spelling.keep_case,
    )


def _supervision(config: Config, parent: Record | None) -> Supervision:
    if config.method == "supervised":
        return "supervised"
    if config.start != "adversarial":
        return "weakly supervised"
    return parent.supervision if parent else "unsupervised"
