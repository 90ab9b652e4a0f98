"""The Data page's middle steps for a word list, a sheet or a similarity set."""

from pathlib import Path

import pandas as pd
import streamlit as st

import umwe
from umwe.analysis.cache import in_memory
from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.data.dictionaries.bilingual import Preview, preview_dictionary
from umwe.data.dictionaries.collection import data_files
from umwe.data.dictionaries.names import GoldName, same_language
from umwe.data.files.atomic import identity_of
from umwe.data.formats import Kind
from umwe.data.languages import find_language
from umwe.ui.common.choices import keep, recall
from umwe.ui.common.runs import finished_runs
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, list_languages, plain
from umwe.ui.data.aligning import choose_for_pair
from umwe.ui.data.doors import finish
from umwe.ui.data.steps import (
    Receipt,
    Steps,
    as_lines,
    choose_language,
    keep_receipt,
    noting_warnings,
)
from umwe.workspace.inspection import in_words
from umwe.workspace.library import added

PREVIEW_ROWS = 3
USUAL_COLLECTION = "mine"


def show_word_list(selection: Selection, steps: Steps, path: Path, has_scores: bool) -> None:
    """Ask for the two columns and their languages, show what was read, and offer to keep it."""
    kind: Kind = "similarity" if has_scores else "dictionaries"
    with steps.language:
        columns, (first, second) = _choose_columns(path, has_scores)
    key = "word list", path, identity_of(path), columns
    summary, *details = in_memory(
        key, lambda: in_words(umwe.inspect(path, columns=columns)), lambda _: 2000
    )
    st.markdown(f"{bold(path.name)}  \n{plain(summary)}")
    st.caption(as_lines(details))
    if not (first and second):
        st.button("Add to the library", disabled=True)
        st.caption("First choose both languages, in step 2.")
        return
    if first == second:
        raise InputError("Choose two different languages in step 2.")
    pair, collection = (first, second), _choose_collection(kind)
    old = _file_for(kind, collection, pair, GoldName.parse(path.name).part)
    if st.button(plain(f"Replace {old.name}") if old else "Add to the library", type="primary"):
        with st.spinner("Adding"), noting_warnings() as notes:
            umwe.add(collection, path, pair, columns=columns, replace=bool(old))
        done, tested = f"Added to the collection “{collection}”.", None if has_scores else pair
        keep_receipt(Receipt(list_languages(pair), done, [summary, *notes], tested))
        if tested:
            keep("dictionaries", collection)
            _select_a_run_with(selection, pair)
            choose_for_pair(pair)
        finish([path])
        st.rerun()


def _choose_columns(
    path: Path, has_scores: bool
) -> tuple[tuple[int, ...] | None, list[str | None]]:
    """Draw a table's first rows. Return its two chosen columns, and their languages."""
    named = GoldName.parse(path.name).known_pair or ("", "")
    if has_scores:
        labels = "Language of the first word", "Language of the second word"
        return None, [choose_language(x, f"{path} {x}", y or None) for x, y in zip(labels, named)]
    key = "preview", path, identity_of(path)
    preview = in_memory(key, lambda: preview_dictionary(path, named, PREVIEW_ROWS), lambda _: 9000)
    headings = _distinct_headings(preview)
    st.dataframe(pd.DataFrame(preview.rows, columns=headings), hide_index=True, row_height=28)
    columns, languages = [], []
    for role, usual, guess in zip(("words", "translations"), preview.columns, named):
        with st.container(horizontal=True, wrap=False):
            heading = st.selectbox(f"Column of {role}", headings, usual - 1, key=f"{role} {path}")
            columns.append(headings.index(heading) + 1)
            headed = find_language(preview.labels[columns[-1] - 1])
            language = headed.code if headed else guess or None
            languages.append(
                choose_language(f"Language of {role}", f"{path} {role} {heading}", language)
            )
    if columns[0] == columns[1]:
        raise InputError("Choose two different columns in step 2.")
    return tuple(columns), languages


def _distinct_headings(preview: Preview) -> list[str]:
    labels = preview.labels
    return [x if labels.count(x) == 1 else f"{x} ({n})" for n, x in enumerate(labels, 1)]


def _choose_collection(kind: Kind) -> str:
    replaced = [name for name in added(kind) if name == recall("replace")]
    chosen = st.selectbox(
        "Keep it in the collection",
        list(dict.fromkeys([*replaced, USUAL_COLLECTION, *added(kind)])),
        accept_new_options=True,
        help="A collection has one list for each pair of languages. Type a name for a new one.",
    )
    return (chosen or USUAL_COLLECTION).strip()


def _file_for(kind: Kind, collection: str, pair: Pair, part: str) -> Path | None:
    """Return the collection's file that a new one for this pair would replace."""
    for path in data_files(added(kind)[collection]) if collection in added(kind) else ():
        name = GoldName.parse(path.name)
        if name.is_for(*pair) and name.part == part:
            return path
    return None


def _select_a_run_with(selection: Selection, pair: Pair) -> None:
    """Select the user's newest run with both languages, unless they chose one that has them."""
    finished = finished_runs()
    chosen = [selection.name] if recall("run") and selection.name in finished else []
    for name in [*chosen, *finished]:
        languages = finished[name].record().inputs
        if all(any(same_language(x, y) for y in languages) for x in pair):
            keep("run", name)
            return
