"""The Data page's middle steps for whatever gives vectors: files of them, text, models, arrays."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.core.errors import InputError
from umwe.core.settings.config import FEWEST_WORDS, MOST_WORDS, USUAL_WORDS
from umwe.core.vocabulary import Spelling
from umwe.data.files.atomic import identity_of
from umwe.data.files.input_file import source_name
from umwe.data.vectors.reader import read_vectors
from umwe.data.vectors.selection import Reading
from umwe.ui.common.choices import recall
from umwe.ui.common.frame import errors_shown, progress
from umwe.ui.common.text import bold, list_languages, plain
from umwe.ui.common.uploads import as_file
from umwe.ui.data.doors import finish
from umwe.ui.data.steps import (
    Receipt,
    Steps,
    as_lines,
    choose_language,
    keep_receipt,
    offer_for_aligning,
)
from umwe.workspace import library
from umwe.workspace.inspection import in_words
from umwe.workspace.reading import load_counts

ENDINGS = re.compile(r"(\.(vec|txt|bin|emb|csv|tsv|npy|npz|safetensors|gz|bz2|xz|zip))+$")
MOST_FILES_WATCHED = 10_000
FIRST_WORDS = 10


class _Source(NamedTuple):
    """A source that has been read, with what the user calls it."""

    path: Path
    name: str
    language: str | None
    reading: Reading


def show_vectors(steps: Steps, paths: Sequence[Path]) -> None:
    """Ask for each source's language, show what was read of it, and offer to keep them all."""
    replaced = recall("replace") if len(paths) == 1 else None
    replaced = replaced if replaced in library.added("vectors") else None
    with steps.language:
        languages = [
            choose_language(
                f"Language of {source_name(path)}",
                str(path),
                library.added_language(replaced) if replaced else library.guess_language(path.name),
            )
            for path in paths
        ]
        with st.expander("Name and size"):
            names = [_choose_name(path, replaced) for path in paths]
            words = st.number_input(
                "Most frequent words to read", FEWEST_WORDS, MOST_WORDS, USUAL_WORDS, 10_000
            )
    action = st.container()
    sources = []
    for path, name, language in zip(paths, names, languages):
        with errors_shown():
            sources.append(_Source(path, name, language, _show_reading(path, language, words)))
    with action:
        if len(sources) == len(paths):
            _offer_to_keep(sources, words)
        elif sources:
            st.caption("Correct or remove the file that cannot be used. The others stay.")


def _choose_name(path: Path, replaced: str | None) -> str:
    stem = ENDINGS.sub("", source_name(path).rpartition("/")[2])
    usual = replaced or re.sub(r"[^\w.-]+", "_", stem)[:60].strip(".-")
    if usual == "upload":  # Several uploads that are read as one folder have no name of their own.
        taken = library.added("vectors")
        usual = next(f"upload-{n}" for n in range(1, len(taken) + 2) if f"upload-{n}" not in taken)
    label = plain(f"Name in the library for {source_name(path)}")
    return st.text_input(label, usual, key=f"name of {path}").strip()


def _show_reading(path: Path, language: str | None, words: int) -> Reading:
    """Read a source and say what it gave. Raise an InputError if it could not be trained on."""
    reading = _read(path, language or "", words)
    if reading.report()["alphabetical"]:
        label = plain(f"Word counts for {path.name}: a word and its count on each line")
        if upload := st.file_uploader(label, key=f"counts of {path}"):
            reading = _read(path, language or "", words, upload)
    report: dict[str, Any] = {"kind": "vectors"} | reading.report()
    summary, *details = in_words(report | {"notices": [], "first_words": _first_words(reading)})
    st.markdown(f"{bold(source_name(path))}  \n{plain(summary)}")
    st.caption(as_lines(details))
    for notice in report.get("notices", []):
        st.warning(plain(notice))
    if report["words"] < FEWEST_WORDS:
        raise InputError(
            f"Training needs {FEWEST_WORDS:,} words, and this has {report['words']:,}."
        )
    if report["alphabetical"]:
        raise InputError("Training needs the most frequent words first. Upload word counts above.")
    return reading


def _first_words(reading: Reading) -> list[str]:
    """List a source's first words without its punctuation, so that the language can be told."""
    first = list(reading.words[: 10 * FIRST_WORDS])
    return ([word for word in first if word.isalpha()] or first)[:FIRST_WORDS]


def _read(path: Path, language: str, words: int, counts_upload: Any = None) -> Reading:
    """Read a source once, however often the page is drawn."""
    lower_cased = Spelling(language)

    def read() -> Reading:
        counts = None
        if counts_upload:
            with as_file(counts_upload) as counts_file:
                counts = load_counts(counts_file)
        with progress(plain(f"Reading {source_name(path)}")) as show:
            show(0)
            return read_vectors(path, Spelling(language, True), words, counts, lower_cased)

    counts_id = counts_upload and counts_upload.file_id
    # What a spelling does to these two letters tells it from every other.
    key = "reading", path, _state_of(path), lower_cased("Iİ"), words, counts_id
    return in_memory(key, read, lambda reading: reading.vectors.nbytes)


def _state_of(path: Path) -> tuple[tuple[int, ...], ...]:
    """Return a value that changes with any file that the source may be read from."""
    files = [path, *islice(path.rglob("*"), MOST_FILES_WATCHED)]
    if path.suffix in (".npy", ".safetensors"):  # Its words are in a file beside it.
        files += islice(path.parent.iterdir(), MOST_FILES_WATCHED)
    return tuple(identity_of(file) for file in files if file.is_file())


def _offer_to_keep(sources: Sequence[_Source], words: int) -> None:
    names = [library.check_name(source.name) for source in sources]
    if len(set(names)) < len(names):
        raise InputError("Two files have one name. Change one under “Name and size”.")
    languages = [source.language for source in sources if source.language]
    taken = [name for name in names if name in library.added("vectors")]
    label = plain(f"Replace {', '.join(taken)}") if taken else "Add to the library"
    pressed = st.button(label, type="primary", disabled=len(languages) < len(sources))
    if len(languages) < len(sources):
        st.caption("First choose the language, in step 2.")
    elif taken:
        st.caption("Runs keep their own vectors. To keep both, change the name in step 2.")
    if not pressed:
        return
    details = []
    for (path, name, _, reading), language in zip(sources, languages):
        with st.spinner("Adding"):
            library.add_vectors(name, reading, source_name(path), words, name in taken, language)
        summary = in_words({"kind": "vectors"} | reading.report())[0]
        details += [f"{name} · {summary}", *reading.details.get("notices", [])]
    keep_receipt(
        Receipt(list_languages(languages), f"Added to the library: {', '.join(names)}.", details)
    )
    offer_for_aligning(names)
    finish([source.path for source in sources])
    st.rerun()
