"""Home's word box, and the word's best translation in each of the run's other languages."""

import numpy as np
import pandas as pd
import streamlit as st

from umwe.analysis.cache import in_memory, on_disk
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Retrieval
from umwe.core.linalg import Arrays
from umwe.ui.common.frame import card, dead_end, link_to
from umwe.ui.common.pickers import choose_source, choose_word
from umwe.ui.common.selection import Selection
from umwe.ui.common.words import (
    example_word,
    language_of,
    offer_words,
    suggestions,
    unknown_message,
)
from umwe.ui.components import mount
from umwe.ui.translate.candidates import answer_row, candidates, has_entry, word_row

MOST_LANGUAGES = 8
SHOWN = ["translation", "aligned", "confidence", "absent"]


def show_translations(selection: Selection) -> dict[str, str]:
    """Draw the box and the answers. Return the word and its trusted translations, by language."""
    view = selection.view
    with card("words", height="stretch"):
        with st.container(horizontal=True, wrap=False):
            typed = choose_word(selection, "Type a word")
            source = choose_source(selection, width=140)
        language = language_of(view, typed, source)
        if language is None:
            _show_unknown(view, typed, source)
            return {}
        word = view.spelling(language)(typed)
        best = best_translations(view, word, language, selection.retrieval)
        for target in targets_of(view, language):
            if has_entry(view, word, (language, target)):
                own = candidates(view, word, (language, target), 1, selection.retrieval)
                best = best | {target: own.iloc[0]}
        note = "your word" if language == source else "recognised"
        rows = [word_row(view, language, word, note)]
        rows += [answer_row(view, target, found) for target, found in best.items()]
        mount("home/translations.js", "translations", {"rows": rows})
    trusted = {target: found["translation"] for target, found in best.items() if found["aligned"]}
    return {language: word} | trusted


def best_translations(view: View, word: str, source: str, rule: Retrieval) -> dict[str, pd.Series]:
    """Return a known word's best candidate in each other language, as far as Home has room."""
    targets = targets_of(view, source)

    def translate() -> Arrays:
        found = pd.concat(
            rank_translations(view, [word], source, target, 1, rule, details=True)
            for target in targets
        )
        return {column: np.array(found[column].tolist()) for column in SHOWN}

    key = "home words", view.key, word, source, rule
    if word == view.spelling(source)(example_word(view, source)):
        arrays = on_disk(key, translate)  # The demos ship it, so the first page needs no search.
    else:
        arrays = in_memory(key, translate, lambda _: 2000)
    return {target: best for target, (_, best) in zip(targets, pd.DataFrame(arrays).iterrows())}


def targets_of(view: View, source: str) -> list[str]:
    """List the languages that Home translates into."""
    return [language for language in view.languages if language != source][: MOST_LANGUAGES - 1]


def _show_unknown(view: View, typed: str, source: str) -> None:
    message = "Type a word, or try this one."
    if typed:
        message = f"{unknown_message(view, typed, source)} Try one of these."
    with dead_end(message, "word"):
        offer_words(suggestions(view, typed, source) or [example_word(view, source)])
        if " " in typed:
            link_to("Translate", "Translate it as a phrase")
