"""Translate's section for a pasted or uploaded list of words and phrases."""

import time

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.translation.confidence import PROBABLY
from umwe.analysis.translation.entries_first import put_first
from umwe.analysis.translation.phrases import translate_list
from umwe.analysis.translation.ranking import mark_gold
from umwe.core.choices import pair_name
from umwe.core.errors import InputError
from umwe.data.dictionaries.word_lists import read_words, split_words
from umwe.ui.common.choices import choose_number, keep, mirror_in_url, recall, type_text
from umwe.ui.common.downloads import ask_for_file, deliver, forget_request, shown_as_csv
from umwe.ui.common.frame import card, errors_shown, progress
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import labels_of
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import COLUMNS, show_table
from umwe.ui.common.uploads import as_file
from umwe.ui.common.words import common_words, with_capitals
from umwe.ui.translate.pair import choose_pair

MOST_ENTRIES, MOST_FOR_A_VISITOR = 1_000_000, 20_000
UPLOAD_MB = 5
EXAMPLES = 8
SECONDS_BETWEEN_UPDATES = 1
SHOWN = ["word", "translation", "confidence", "in_gold", "back", "note"]
# Widths in pixels, which leave a laptop's screen room for a whole note.
NARROW = {
    "in_gold": COLUMNS["in_gold"] | {"width": 115},
    "back": COLUMNS["back"] | {"width": 125},
    "word": st.column_config.TextColumn(width=115),
    "translation": st.column_config.TextColumn(width=125),
}


def show_list(selection: Selection) -> None:
    """Draw the list's box, and beside it a row for each entry, as the rows become known."""
    choose_pair(selection)
    for_entries, for_table = st.columns([1, 2.4])
    with for_entries, card("entries"):
        entries = _choose_entries(selection)
    with for_table, card("list"):
        with st.container(horizontal=True, vertical_alignment="center"):
            count = st.container()
            with st.popover("Candidates"):
                k = choose_number("Candidates for each entry", "k", 1, 10, 1)
            is_asked = ask_for_file("Download CSV", "list")
        place = st.empty()
        if not entries:
            place.info("Paste some words, or upload a file of them.")
            forget_request("list")
            return
        table = _translated(selection, entries, k, place)
        _show_rows(selection, table, place)
        unknown = table["translation"].isna().sum()
        missing = f", {unknown:,} of them not in the vocabulary" if unknown else ""
        count.markdown(f"**{len(entries):,} {'entries' if entries[1:] else 'entry'}**{missing}")
        if is_asked:
            name = f"{pair_name(*selection.pair)}.csv"
            deliver("list", name, shown_as_csv(table, selection.description))


def _choose_entries(selection: Selection) -> list[str]:
    """Draw the box, which is the one place that holds the list: an upload is added to it."""
    for_box = st.container()
    with st.container(horizontal=True):
        # Leaving the box sends its text, so a click is all that the button needs to do.
        st.button("Translate", type="primary", key="translate list")
        with st.popover("Add a file", icon=":material/upload:"):
            problems = st.container()
            uploads = st.session_state.get("lists uploaded", 0)
            label, key = "A file of words", f"list upload {uploads}"
            upload = st.file_uploader(label, key=key, max_upload_size=UPLOAD_MB)
    vocabulary = selection.view.vocabulary(selection.source)
    if upload:
        with problems, errors_shown(), as_file(upload) as path:
            keep("list", "\n".join(filter(None, [recall("list"), *read_words(path, vocabulary)])))
            mirror_in_url()
            st.session_state["lists uploaded"] = uploads + 1  # A new key empties the uploader.
            st.rerun()
    with for_box:
        examples = "\n".join(common_words(selection.view, selection.source)[:EXAMPLES])
        label = "Words or phrases: one a line, or with commas"
        typed = type_text(label, "list", examples, st.text_area, height=370)
    entries = split_words(typed, vocabulary)
    most = MOST_ENTRIES if full_rights() else MOST_FOR_A_VISITOR
    if len(entries) > most:
        raise InputError(f"These are {len(entries):,} entries, and the limit is {most:,}.")
    return entries


def _translated(
    selection: Selection, entries: list[str], k: int, place: DeltaGenerator
) -> pd.DataFrame:
    """Translate a list, and show in `place` the rows so far. The session keeps the last result."""
    view, pair = selection.view, selection.pair
    request = view.key, entries, pair, k, selection.retrieval
    if st.session_state.get("list request") != request:
        batches, shown_at = [], 0.0
        with progress("Translating"):
            for batch in translate_list(view, entries, pair, k, selection.retrieval):
                batches.append(batch)
                if time.monotonic() - shown_at > SECONDS_BETWEEN_UPDATES:
                    _show_rows(selection, _describe(selection, pd.concat(batches)), place)
                    shown_at = time.monotonic()
        st.session_state.update({"list request": request, "list result": pd.concat(batches)})
    predicted, labels = st.session_state["list result"], labels_of(view.folder)
    found = put_first(view, predicted, entries, pair, k, selection.retrieval, labels)
    found = _describe(selection, found).astype({"word": object})
    table = pd.DataFrame({"word": entries}, dtype=object).merge(found, how="left")
    return table.fillna({"note": "not in the vocabulary"})


def _describe(selection: Selection, found: pd.DataFrame) -> pd.DataFrame:
    """Turn candidates into the table's columns. A phrase has no word that it comes back as."""
    found = found.reset_index(drop=True)
    is_phrase = found["back"].isna()
    entry = found.get("entry", pd.Series("", found.index))  # Rows still arriving are unmarked.
    marked = mark_gold(selection.view, found[~is_phrase], *selection.pair, selection.dictionary)
    note = pd.Series("", found.index).case_when(
        [
            (entry != "", entry + " by you"),
            (~found["aligned"].astype(bool), "chance: the pair did not align"),
            (is_phrase, "a phrase: the mean of its words"),
            (found["absent"] > PROBABLY, "the right word is probably missing"),
        ]
    )
    return found.assign(in_gold=marked["in_gold"], note=note)[SHOWN]


def _show_rows(selection: Selection, table: pd.DataFrame, place: DeltaGenerator) -> None:
    languages = {"translation": selection.target, "back": selection.source}
    with place:
        height = 400 if len(table) > 10 else "auto"
        show_table(with_capitals(selection.view, table, **languages), NARROW, height=height)
