"""Translate's section for the induced dictionary: the best translation of every frequent word."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from umwe.analysis.sheets import to_muse
from umwe.analysis.translation.entries_first import lexicon
from umwe.analysis.translation.ranking import mark_gold
from umwe.core.choices import pair_name
from umwe.data.display import is_content_word, is_obscene
from umwe.ui.common.choices import choose_number, choose_one, type_text
from umwe.ui.common.downloads import ask_for_file, deliver, shown_as_csv
from umwe.ui.common.frame import card, progress
from umwe.ui.common.pickers import TYPING_PAUSE
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import labels_of
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.common.words import with_capitals
from umwe.ui.translate.candidates import without_empty_entries
from umwe.ui.translate.evidence import EVIDENCE
from umwe.ui.translate.pair import choose_pair
from umwe.ui.translate.word_list import MOST_FOR_A_VISITOR

FIRST_OF_A_LARGE_RUN = 1000
SHOWN = ["source_rank", "word", *EVIDENCE]
CONTENT_WORDS = "content words"
FILTERS: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
    "all": lambda table: table,
    "those that translate back": lambda table: table[table["comes_back"]],
    "those that do not": lambda table: table[~table["comes_back"]],
    "right by the dictionary": lambda table: table[table["in_gold"].fillna(False)],
    "wrong by the dictionary": lambda table: table[~table["in_gold"].fillna(True)],
    "not in the dictionary": lambda table: table[table["in_gold"].isna()],
    "spelled alike": lambda table: table[table["word"] == table["translation"]],
}


def show_dictionary(selection: Selection) -> None:
    """Draw the induced dictionary under a search box, with its other filters folded away."""
    view, pair = selection.view, selection.pair
    choose_pair(selection)
    with card("dictionary"):
        with st.container(horizontal=True, vertical_alignment="center"):
            search: dict[str, Any] = {
                "label_visibility": "collapsed",
                "placeholder": "Search both languages",
            }
            text = type_text("Search", "containing", live=TYPING_PAUSE, width=240, **search)
            with st.popover("Filters"):
                kind = choose_one("Entries to show", "entries", [CONTENT_WORDS, *FILTERS])
                least = choose_number("Least confidence, %", "confidence", 0, 95, 0, step=5)
                words = _choose_size(selection)
            count = st.container()
            wants_csv = ask_for_file("Download CSV", "dictionary")
            wants_pairs = ask_for_file("MUSE's format", "pairs")
        with progress("Translating every word"):
            limit = None if words == view.size(pair[0]) else words
            table = lexicon(view, *pair, limit, labels_of(view.folder))
            table = mark_gold(view, table, *pair, selection.dictionary)
        kind = "all" if text and kind == CONTENT_WORDS else kind  # A search reaches every word.
        is_sure = (table["confidence"].fillna(0) >= least / 100) | (table["entry"] != "")
        table = without_empty_entries(_filtered(selection, table[is_sure], kind, text))
        scope = f"{kind} among the {words:,} most frequent"
        scope += f", at least {least}% sure" if least else ""
        scope += ", always by CSLS" if selection.retrieval != "csls" else ""
        count.markdown(f"**{len(table):,} entries**: {scope}")
        languages = {"word": pair[0], "translation": pair[1], "back": pair[0]}
        show_table(with_capitals(view, table, **languages), height=400)
        if wants_csv:
            about = [selection.description[0], "Retrieval rule: CSLS.", *selection.description[2:]]
            deliver("dictionary", f"{pair_name(*pair)}.csv", shown_as_csv(table, about))
        if wants_pairs:
            deliver("pairs", f"{pair_name(*pair)}.txt", to_muse(table))


def _choose_size(selection: Selection) -> int:
    size = selection.view.size(selection.source)
    is_large = selection.view.is_large(*selection.pair)
    most = min(size, MOST_FOR_A_VISITOR) if is_large and not full_rights() else size
    usual = FIRST_OF_A_LARGE_RUN if is_large else size
    return choose_number("Most frequent words", "first", 1, most, usual, st.number_input, step=1000)


def _filtered(selection: Selection, table: pd.DataFrame, kind: str, text: str) -> pd.DataFrame:
    source, target = selection.pair
    if kind == CONTENT_WORDS:
        entries = zip(table["word"], table["source_rank"], table["translation"])
        is_content = [
            is_content_word(word, source, rank - 1) and not is_obscene(translation, target)
            for word, rank, translation in entries
        ]
        return table.loc[(table["entry"] != "") | np.array(is_content, bool), SHOWN]
    table = FILTERS[kind](table)
    in_word, in_translation = (
        table[column].str.contains(selection.view.spelling(language)(text), regex=False)
        for column, language in (("word", source), ("translation", target))
    )
    return table.loc[in_word | in_translation, SHOWN]
