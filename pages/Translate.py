import streamlit as st

from umwe.ui.common.choices import choose_section
from umwe.ui.common.frame import page
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.verdicts import show_verdicts, warn_of_failures
from umwe.ui.translate.word import show_analogy, show_word
from umwe.ui.translate.word_list import show_dictionary, show_list

SECTIONS = {
    "Word": show_word,
    "Analogy": show_analogy,
    "List": show_list,
    "Dictionary": show_dictionary,
}

with page("Translate") as selection:
    view, gold = selection.view, selection.dictionary
    with st.container(horizontal=True, vertical_alignment="bottom"):
        section = choose_section(list(SECTIONS))
        source, target = choose_source(selection), choose_target(selection)

    warn_of_failures(view.record)
    SECTIONS[section](view, source, target, gold)
    show_verdicts(view.record)
