"""Draws the Errors page's row of controls, and applies its filters to a table of words."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.ui.common.choices import choose_section, keep, recall, type_text
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import describe_pair, plain

# Links from the first release name these sections.
FORMER_SECTIONS = {
    "Table": "Causes",
    "Hubs": "Causes",
    "Hard pairs": "Causes",
    "Labels": "Your labels",
    "Unknown": "All words",
    "Everywhere": "All words",
}
FILTERS = ("containing", "cause", "words")
LAST_SEED = 10**6


def show_controls(selection: Selection, sections: list[str]) -> tuple[str, DeltaGenerator]:
    """Draw the sections and languages. Return the open section, and a row for its controls."""
    row = st.container(key="controls", horizontal=True, vertical_alignment="center", gap="xsmall")
    with row:
        section = choose_section(sections, former=FORMER_SECTIONS)
        choose_source(selection, label_visibility="collapsed", width=140)
        st.container(key="arrow", width="content").markdown("→")
        choose_target(selection, label_visibility="collapsed", width=140)
    return section, row


def name_pair(selection: Selection) -> str:
    """Name the chosen pair in Markdown: "German to English"."""
    return plain(describe_pair(selection.pair))


def sample_seed() -> int:
    """Return the seed of the sample under review."""
    typed = recall("seed") or ""
    return int(typed) if typed.isdecimal() and len(typed) < 9 and int(typed) <= LAST_SEED else 0


def choose_text() -> str:
    """Draw the box that filters words by what they contain."""
    label = "Find a word"
    return type_text(
        label, "containing", placeholder=label, label_visibility="collapsed", live=True, width=200
    )


def filtered(words: pd.DataFrame, text: str) -> pd.DataFrame:
    """Keep the rows that contain a text, and that a link named if it named any."""
    if linked := recall("words"):
        words = words[words["word"].isin(linked.split("|"))]
    if not text:
        return words
    columns = words[words.columns.intersection(["word", "prediction", "gold"])]
    found = columns.map(lambda cell: text.lower() in cell.lower()).astype(bool)
    return words[found.any(axis=1)]


def show_linked_words() -> None:
    """If a link named some words, say so on a button that takes that filter off."""
    if linked := recall("words"):
        region = recall("region")
        place = f"in “{region[:40]}”" if region else "from the map"
        label = plain(f"Only {len(linked.split('|')):,} words {place}")
        st.button(label, icon=":material/close:", on_click=keep, args=("words", None))


def clear_filters() -> None:
    """Take off every filter."""
    for key in (*FILTERS, "region"):
        keep(key, None)
