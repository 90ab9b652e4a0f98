"""Translate's heading, which says how far the chosen pair can be trusted, and its two languages."""

from collections.abc import Sequence

import streamlit as st

from umwe.ui.common.choices import keep
from umwe.ui.common.frame import dead_end, headline, link_to, sections_beside_heading
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, describe_pair, list_languages, plain

BY_SPELLING = "**Spelling helps to pick the words**, so these are not the vectors' own answers."


def show_opening(selection: Selection, sections: Sequence[str]) -> str:
    """Draw the heading with the row of sections beside it, and return the open section."""
    pair = selection.pair
    is_aligned = selection.view.aligned(*pair)
    section, heading = sections_beside_heading(sections)
    with heading:
        headline(plain(describe_pair(pair)), _finding(selection) if is_aligned else "")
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
        swap_button(*selection.pair, None)
        choose_target(selection, label_visibility="collapsed")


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
    if quality := record.quality(*selection.pair):
        finding += (
            f" The pair is **{quality.grade}**: expect about **{quality.low} to {quality.high}%** "
            "of common words to be right."
        )
    return f"{finding} {BY_SPELLING}" if selection.retrieval == "spelling" else finding
