"""Draws the Errors page's table of all test words, and of those that could not be scored."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.ui.common.downloads import offer_table
from umwe.ui.common.frame import headline, show_no_dictionary
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import list_languages
from umwe.ui.common.words import with_capitals
from umwe.ui.errors.controls import choose_text, filtered, name_pair, show_linked_words
from umwe.ui.errors.examining import examine, has_test_words

SHOWN = ["word", "prediction", "gold", "gold_rank", "frequency_rank", "cause", "verdict"]
HEADINGS = {"gold": "dictionary", "verdict": "your decision"}


def show_words(selection: Selection, heading: DeltaGenerator, controls: DeltaGenerator) -> None:
    """Draw every test word of the pair with its prediction, right or wrong."""
    view, gold, pair = selection.view, selection.dictionary, selection.pair
    title = f"Every test word, {name_pair(selection)}"
    if not has_test_words(view, gold, pair):
        with heading:
            headline(title)
        show_no_dictionary(selection, list_languages(pair))
        return
    errors = examine(view, gold, pair)
    words, unknown = errors.words, errors.unknown()
    finding = f"**{words['right'].sum():,} of {len(words):,}** match the dictionary."
    if len(unknown):
        finding += f" Another {len(unknown):,} are not scored: the run does not know them."
    with heading:
        headline(title, finding)
    with controls:
        text = choose_text()
        show_linked_words()
    table = filtered(words, text)[SHOWN]
    written = with_capitals(view, table, word=pair[0], prediction=pair[1], gold=pair[1])
    show_table(written, HEADINGS, height=440)
    offer_table(table, "test-words", selection.description, HEADINGS)
    if len(unknown):
        with st.expander(f"The {len(unknown):,} words that are not scored"):
            show_table(unknown, HEADINGS)
            offer_table(unknown, "unknown-words", selection.description, HEADINGS)
