"""Compare: whether the chosen run beats its baselines, by how much, and on which words."""

import streamlit as st

from umwe.ui.common.choices import choose_section, keep, recall
from umwe.ui.common.frame import page
from umwe.ui.compare.frequency import show_frequency
from umwe.ui.compare.overview import show_overview
from umwe.ui.compare.paper import show_tables
from umwe.ui.compare.rivals import Rivals
from umwe.ui.compare.sentences import show_sentences
from umwe.ui.components import add_style

SECTIONS = {
    "Who wins": show_overview,
    "By frequency": show_frequency,
    "Paper's tables": show_tables,
    "Sentences": show_sentences,
}
# The sections that links made with earlier releases name.
RENAMED = dict.fromkeys(["Table", "Similarity", "Published"], "Paper's tables")
RENAMED["Frequency"] = "By frequency"

with page("Compare") as selection:
    add_style("compare/page.css")
    if recall("section") == "Similarity":
        keep("table", "Table 2: similarity")
    keep("section", RENAMED.get(recall("section") or "", recall("section")))
    rivals = Rivals(selection)
    with st.container(horizontal=True, key="opening"):
        title = st.container()
        section = choose_section(list(SECTIONS))
    SECTIONS[section](rivals, title)
