import streamlit as st

from umwe.ui.common.choices import choose_section
from umwe.ui.common.frame import page
from umwe.ui.common.pickers import choose_gold, choose_pair
from umwe.ui.common.verdicts import show_verdicts, warn_of_failures
from umwe.ui.translate.word import show_analogy, show_word
from umwe.ui.translate.word_list import show_dictionary, show_list

SECTIONS = {
    "Word": show_word,
    "Analogy": show_analogy,
    "List": show_list,
    "Dictionary": show_dictionary,
}

with page("Translate"):
    for_section, *for_pair, for_gold = st.columns(
        [4, 1.8, 1.8, 2.2, 2, 2.2], vertical_alignment="bottom"
    )
    with for_section:
        section = choose_section(list(SECTIONS))
    view, source, target = choose_pair(for_pair)
    with for_gold:
        gold = choose_gold()

    warn_of_failures(view.record)
    SECTIONS[section](view, source, target, gold)
    show_verdicts(view.record)
