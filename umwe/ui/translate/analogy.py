"""Translate's section for analogies across languages, such as king minus man plus Frau."""

import streamlit as st

from umwe.analysis.translation.lookup import Term, analogy
from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_one, type_text
from umwe.ui.common.frame import card
from umwe.ui.common.pickers import LONGEST_WORD, TYPING_PAUSE
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import plain
from umwe.ui.common.words import as_written, example_word, with_capitals
from umwe.ui.translate.candidates import is_known
from umwe.ui.translate.pair import choose_pair

TERMS = {"start": "Start from", "minus": "minus", "plus": "plus"}
KING_MAN_WOMAN = {
    "en": ("king", "man", "woman"),
    "de": ("König", "Mann", "Frau"),
    "fr": ("roi", "homme", "femme"),
    "es": ("rey", "hombre", "mujer"),
    "it": ("re", "uomo", "donna"),
    "pt": ("rei", "homem", "mulher"),
    "zh": ("国王", "男人", "女人"),
    "ja": ("王", "男", "女"),
}


def show_analogy(selection: Selection) -> None:
    """Draw the three terms, and the target language's words that are nearest to their sum."""
    view, target = selection.view, selection.target
    choose_pair(selection)
    with card("analogy"):
        terms = []
        for place, column in enumerate(st.columns(len(TERMS))):
            with column, st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                terms.append(_choose_term(selection, place))
        if not all(is_known(view, language, word) for word, language in terms):
            return
        found = analogy(view, terms[::2], terms[1:2], target, 6)
        start, minus, plus = (word for word, _ in terms)
        answer = as_written(view, found["word"][0], target)
        st.header(plain(f"{start} − {minus} + {plus} ≈ {answer}"), anchor=False)
        if not found["aligned"].all():
            st.error("One of these languages did not align, so the answer is chance.")
        show_table(with_capitals(view, found.drop(columns="aligned"), word=target), width=500)
        st.caption("The three words, and their own nearest translations, are left out.")


def _choose_term(selection: Selection, place: int) -> Term:
    """Draw one term's word and language. The last is in the target language at first."""
    view, (key, label) = selection.view, list(TERMS.items())[place]
    for_word, for_language = st.container(), st.container()
    with for_language:
        language = choose_one(
            f"Language of “{label}”",
            f"{key}_in",
            view.languages,
            selection.target if key == "plus" else selection.source,
            format_func=language_name,
            label_visibility="collapsed",
        )
    usual = KING_MAN_WOMAN.get(language, ("", "", ""))[place]
    if view.vocabulary(language).find(usual) is None:
        usual = example_word(view, language)
    with for_word:
        return type_text(label, key, usual, max_chars=LONGEST_WORD, live=TYPING_PAUSE), language
