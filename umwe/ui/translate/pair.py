"""Translate's heading, which says how far the chosen pair can be trusted, and its two languages."""

from collections.abc import Sequence

import streamlit as st

from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_section, keep
from umwe.ui.common.frame import dead_end, headline, link_to
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, list_languages, plain

BY_SPELLING = "**Spelling helps to pick the words**, so these are not the vectors' own answers."


def show_opening(selection: Selection, sections: Sequence[str]) -> str:
    """Draw the heading with the row of sections beside it, and return the open section."""
    pair = selection.source, selection.target
    is_aligned = selection.view.aligned(*pair)
    with st.container(horizontal=True, key="opening"):
        with st.container():
            title = " to ".join(plain(language_name(language)) for language in pair)
            headline(title, _finding(selection) if is_aligned else "")
        section = choose_section(sections)
    if not is_aligned:
        failed = [name for name in pair if not selection.record.languages[name].aligned]
        names = bold(list_languages(failed or pair))
        with dead_end(f"{names} did not align, so these translations are chance.", "pair"):
            link_to("Train", "See why, and try again")
    return section


def choose_pair(selection: Selection) -> None:
    """Draw the two languages' select boxes in a row, with the button that swaps them."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, width=440):
        choose_source(selection, label_visibility="collapsed")
        swap_button(selection.source, selection.target, None)
        choose_target(selection, further=selection.further_languages, label_visibility="collapsed")


def swap_button(source: str, target: str, word: str | None) -> None:
    """Draw the button that exchanges the languages, and puts `word` into the word box."""
    st.button(
        "Swap",
        key="swap",
        icon=":material/swap_horiz:",
        on_click=select_word,
        args=(word, target, source),
    )


def select_word(word: str | None, source: str, target: str) -> None:
    """Make a word and its two languages the selection. None stands for the usual example."""
    keep("from", source)
    keep("to", target)
    keep("word", word)


def _finding(selection: Selection) -> str:
    record = selection.record
    given = "with no dictionary"
    if record.supervision != "unsupervised":
        given = f"({record.supervision})"
    finding = f"Aligned {given}."
    if quality := record.quality(selection.source, selection.target):
        finding += (
            f" The pair is **{quality.grade}**: expect about **{quality.low} to {quality.high}%** "
            "of common words to be right."
        )
    return f"{finding} {BY_SPELLING}" if selection.retrieval == "spelling" else finding
