import streamlit as st

from umwe.analysis.errors.report import Errors
from umwe.ui.common.choices import choose_flag, choose_section
from umwe.ui.common.frame import page, progress
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.verdicts import show_caption, warn_of_failures
from umwe.ui.errors.browse import show_words
from umwe.ui.errors.error_detail import label_store
from umwe.ui.errors.tables import (
    show_difficulty,
    show_everywhere,
    show_hubs,
    show_labels,
    show_paper_table,
    show_scores,
    show_unknown,
)

SECTIONS = {
    "Words": show_words,
    "Table": show_paper_table,
    "Labels": show_labels,
    "Hubs": show_hubs,
    "Everywhere": show_everywhere,
    "Unknown": show_unknown,
    "Hard pairs": show_difficulty,
}

with page("Errors") as selection:
    view, gold = selection.view, selection.dictionary
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source, target = choose_source(selection), choose_target(selection)
        pair = None if choose_flag("All pairs", "all_pairs") else (source, target)

    warn_of_failures(view.record)
    with progress("Examining the errors. They are kept, so this happens once."):
        errors = Errors(view, gold, pair, label_store(view.folder))
    with st.container(horizontal=True, vertical_alignment="center"):
        section = choose_section(list(SECTIONS))
        show_scores(errors)
    SECTIONS[section](errors)
    show_caption(view, gold)
