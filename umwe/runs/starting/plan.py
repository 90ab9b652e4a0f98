"""Check a request for a run, and read its inputs, before anything is started."""

import re
import uuid
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import chain
from os import PathLike
from typing import Any

from umwe.core.errors import InputError
from umwe.core.settings.config import MOST_LANGUAGES, Config
from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES
from umwe.runs.folder import RunFolder, pack_seeds
from umwe.runs.integrity import check_maps
from umwe.runs.record import LANGUAGE_NAME, Record, Supervision
from umwe.runs.review.entries import StoredEntries, stored_entries
from umwe.runs.starting.inputs import read_inputs, stored_vocabulary
from umwe.runs.starting.seeds import gather_seeds, given_entries
from umwe.workspace.library import locate, open_gold
from umwe.workspace.reading import Counts, Source

Languages = Iterable[str] | Mapping[str, Source]
"""Names such as "en" or "nl=nl.vec", or a mapping from names to sources."""


@dataclass(frozen=True)
class Plan:
    """A run that is ready to be created."""

    record: Record
    files: dict[str, bytes]
    """What the run's folder starts with, besides its record and vectors."""
    stem: str | None = None
    """What its name begins with, if not with its method."""


def make_plan(
    languages: Languages,
    config: Config,
    dictionaries: str | PathLike[str] | None = None,
    base: RunFolder | None = None,
    counts: Mapping[str, Counts] | None = None,
) -> Plan:
    """Plan a run that aligns the `languages`, or that adds them to the `base` run."""
    sources = parse_languages(languages) or ({} if base else dict.fromkeys(PAPER_LANGUAGES))
    parent = _extendable(base, sources) if base else None
    everything = (dict.fromkeys(parent.inputs, base) if parent else {}) | sources
    check_count(len(everything))
    if dictionaries and config.start != "dictionary":
        raise InputError(
            "This run would read no dictionaries. To learn from them use --start dictionary; "
            "to be scored on them, give them to evaluate."
        )
    gold, counts = open_gold(dictionaries, list(everything)), counts or {}
    if stray := [name for name in counts if sources.get(name) is None]:
        raise InputError(f"There are counts for {stray[0]!r}, but no vectors of your own.")
    inputs = read_inputs(everything, config, counts)
    vocabulary = cache(lambda language: stored_vocabulary(language, inputs[language]))
    seeds = gather_seeds(list(inputs), list(sources), vocabulary, config, gold)
    for note in gold.unused_files(list(inputs)):
        warnings.warn(note, stacklevel=2)
    record = new_record(
        config=config,
        inputs=inputs,
        supervision=_supervision(config, parent),
        learned=(parent.learned if parent else [])
        + [pair for pair in seeds if config.start == "dictionary"],
        extends=parent.id if parent else None,
        languages=parent.languages if parent else {},
        maps=parent.maps if parent else {},
    )
    stored = stored_entries(base) if base else StoredEntries()
    given = given_entries(seeds if config.start == "dictionary" else [], vocabulary, gold)
    stored = StoredEntries(entries=stored.entries + given, reviewed=stored.reviewed)
    seeds = (base.seeds() if base else {}) | seeds
    files = {"seeds.safetensors": pack_seeds(seeds)} if seeds else {}
    if record.learned or stored.entries:
        files |= stored.as_file()
    return Plan(record, files | ({"base.safetensors": base.maps_file.read_bytes()} if base else {}))


def new_record(**fields: Any) -> Record:
    """Make the record of a new run, with a new id."""
    return Record(id=uuid.uuid4().hex, created=datetime.now(UTC), **fields)


def check_count(languages: int) -> None:
    """Raise an InputError unless a run can have this many languages."""
    if not 2 <= languages <= MOST_LANGUAGES:
        raise InputError(f"A run aligns 2 to {MOST_LANGUAGES} languages, not {languages}.")


def parse_languages(*groups: Languages) -> dict[str, Source]:
    """Turn names, LANG=SOURCE texts and mappings into one checked mapping to sources."""
    sources: dict[str, Source] = {}
    for name, source in chain.from_iterable(map(_named, groups)):
        if not re.fullmatch(LANGUAGE_NAME, name):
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
        if isinstance(source, str | PathLike):
            locate("vectors", source)  # Before the first of the files is read.
        sources[name] = source
    return sources


def _named(languages: Languages) -> Iterable[tuple[str, Source]]:
    if isinstance(languages, Mapping):
        return languages.items()
    texts = [languages] if isinstance(languages, str) else languages
    parts = (text.partition("=") for text in texts)
    return [(name, path if equals else None) for name, equals, path in parts]


def _extendable(base: RunFolder, sources: Mapping[str, Source]) -> Record:
    """Return the record of the run to extend, after checking that it can be extended."""
    parent = base.record()
    if parent.state != "finished" or not any(v.aligned for v in parent.languages.values()):
        raise InputError(f"{base.name} cannot be extended: it has no finished, aligned languages.")
    if parent.imported:
        raise InputError(f"{base.name} cannot be extended: it was imported, not trained here.")
    if not sources:
        raise InputError("Name the language to add, as LANG or LANG=FILE.")
    if again := [name for name in sources if name.lower() in map(str.lower, parent.inputs)]:
        raise InputError(f"{base.name} already has {again[0]}.")
    check_maps(base, parent)
    return parent


def _supervision(config: Config, parent: Record | None) -> Supervision:
    if config.supervised:
        return "supervised"
    if config.start != "adversarial":
        return "weakly supervised"
    return parent.supervision if parent else "unsupervised"
