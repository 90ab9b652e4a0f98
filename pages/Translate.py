"""Translate: a word, a list, the whole induced dictionary or an analogy, with the chosen run."""

from umwe.ui.common.frame import page
from umwe.ui.components import add_style
from umwe.ui.translate.analogy import show_analogy
from umwe.ui.translate.dictionary import show_dictionary
from umwe.ui.translate.pair import show_opening
from umwe.ui.translate.word import show_word
from umwe.ui.translate.word_list import show_list

SECTIONS = {
    "Word": show_word,
    "List": show_list,
    "Dictionary": show_dictionary,
    "Analogy": show_analogy,
}

with page("Translate") as selection:
    add_style("translate/page.css")
    section = show_opening(selection, list(SECTIONS))
    SECTIONS[section](selection)
