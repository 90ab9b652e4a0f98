"""The Translate page for a list of words, and for the whole induced dictionary."""

import pandas as pd
import streamlit as st

from umwe.analysis.sheets import to_csv, to_muse
from umwe.analysis.translation.ranking import induced_dictionary, mark_gold, rank_translations
from umwe.analysis.view import View
from umwe.core.choices import pair_name
from umwe.core.errors import InputError
from umwe.data.dictionaries.collection import Gold
from umwe.data.dictionaries.word_lists import read_words, split_words
from umwe.ui.common.choices import choose_number, choose_one, type_text
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import progress
from umwe.ui.common.rights import full_rights
from umwe.ui.common.saving import offer_file
from umwe.ui.common.uploads import as_file
from umwe.ui.common.verdicts import show_caption

MOST_WORDS, MOST_FOR_A_VISITOR = 1_000_000, 20_000
SHOWN = ["word", "translation", "confidence", "csls", "cosine", "in_gold", "comes_back", "absent"]
KINDS = {
    "all": lambda table: table,
    "those that come back": lambda table: table[table["comes_back"]],
    "those that do not": lambda table: table[~table["comes_back"]],
    "right by the dictionary": lambda table: table[table["in_gold"].fillna(False)],
    "wrong by the dictionary": lambda table: table[~table["in_gold"].fillna(True)],
    "not in the dictionary": lambda table: table[table["in_gold"].isna()],
    "spelled alike": lambda table: table[table["word"] == table["translation"]],
}


def show_list(view: View, source: str, target: str, gold: Gold) -> None:
    left, right = st.columns([1, 3])
    with left:
        usual = "\n".join(view.words(source)[700:708])
        typed = type_text(
            "Words", "list", usual, st.text_area, height=230, help="One a line, or with commas."
        )
        if upload := st.file_uploader("Or a file of words", max_upload_size=5):
            with as_file(upload) as path:
                words = read_words(path, view.vocabulary(source))
        else:
            words = split_words(typed, view.vocabulary(source))
        k = choose_number("Candidates for each", "k", 1, 10, 1)
    if len(words) > (most := MOST_WORDS if full_rights() else MOST_FOR_A_VISITOR):
        raise InputError(f"These are {len(words):,} words, and the limit is {most:,}.")
    with right:
        if not words:
            st.info("Paste some words, or upload a file of them.")
            return
        with progress("Translating"):
            found = rank_translations(view, words, source, target, k, details=True)
        asked = pd.DataFrame({"word": words}).astype(object)
        found = mark_gold(view, found, source, target, gold).astype({"word": object})
        table = asked.merge(found, how="left").astype({"comes_back": "boolean"})
        show_table(table[SHOWN], height=420)
        with st.container(horizontal=True, vertical_alignment="center"):
            offer_file("CSV", f"{pair_name(source, target)}.csv", lambda: to_csv(table.round(4)))
            st.text(
                f"{len(words):,} words, of which {table['translation'].isna().sum():,} are not in "
                "the vocabulary."
            )
        show_caption(view, gold)


def show_dictionary(view: View, source: str, target: str, gold: Gold) -> None:
    for_text, for_kind, for_confidence, for_words = st.columns(4, gap="medium")
    size = view.record.inputs[source].words
    with for_text:
        text = type_text("Containing", "containing", live=True)
    with for_kind:
        kind = choose_one("Entries", "entries", list(KINDS))
    with for_confidence:
        least = choose_number("Least confidence, %", "confidence", 0, 95, 0, step=5)
    with for_words:
        small = not view.is_large(source, target)
        most = size if full_rights() or small else min(size, MOST_FOR_A_VISITOR)
        count = choose_number(
            "Most frequent words",
            "first",
            1,
            most,
            size if small else 1000,
            st.number_input,
            step=1000,
        )
    with progress("Translating every word"):
        table = mark_gold(
            view, induced_dictionary(view, source, target, count), source, target, gold
        )
    table = KINDS[kind](table[table["confidence"].fillna(0) >= least / 100])
    if text:
        wanted = [view.spelling(language)(text) for language in (source, target)]
        table = table[
            table["word"].str.contains(wanted[0], regex=False)
            | table["translation"].str.contains(wanted[1], regex=False)
        ]
    show_table(table[["source_rank", *SHOWN]], height=380)
    with st.container(horizontal=True, vertical_alignment="center"):
        offer_file("CSV", f"{pair_name(source, target)}.csv", lambda: to_csv(table.round(4)))
        offer_file("MUSE's format", f"{pair_name(source, target)}.txt", lambda: to_muse(table))
        st.text(f"{len(table):,} entries")
    show_caption(view, gold)
