"""Home's word box, and the word's best translation in each of the run's other languages."""

from typing import Any

import pandas as pd
import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.translation.confidence import PROBABLY
from umwe.analysis.translation.lookup import suggest
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Retrieval
from umwe.data.display import is_content_word, usual_capitals
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.ui.common.choices import keep
from umwe.ui.common.frame import card, dead_end, link_to
from umwe.ui.common.pickers import choose_source, choose_word
from umwe.ui.common.selection import Selection, example_word
from umwe.ui.common.text import bold, plain
from umwe.ui.components import mount

MOST_LANGUAGES = 8
SUGGESTIONS = 4


def show_translations(selection: Selection) -> dict[str, str]:
    """Draw the box and the answers. Return the word and its trusted translations, by language."""
    view = selection.view
    with card("words", height="stretch"):
        with st.container(horizontal=True, wrap=False):
            typed = choose_word(selection, "Type a word")
            source = choose_source(selection, width=140)
        language = _language_of(view, typed, source)
        if language is None:
            _show_unknown(view, typed, source)
            return {}
        word = view.spelling(language)(typed)
        best = best_translations(view, word, language, selection.retrieval)
        note = "as typed" if language == source else "recognised"
        rows = [_row(view, language, word, note)]
        rows += [_translation_row(view, target, found) for target, found in best.items()]
        mount("home/translations.js", "translations", {"rows": rows})
    trusted = {target: found["translation"] for target, found in best.items() if found["aligned"]}
    return {language: word} | trusted


def best_translations(view: View, word: str, source: str, rule: Retrieval) -> dict[str, pd.Series]:
    """Return a known word's best candidate in each other language, as far as Home has room."""
    targets = [language for language in view.languages if language != source][: MOST_LANGUAGES - 1]

    def translate() -> dict[str, pd.Series]:
        return {
            target: rank_translations(view, [word], source, target, 1, rule, details=True).iloc[0]
            for target in targets
        }

    return in_memory(("home words", view.key, word, source, rule), translate, lambda _: 30_000)


def _language_of(view: View, word: str, source: str) -> str | None:
    """Return the source if it has the word, or else the language in which it is most frequent."""
    if view.vocabulary(source).find(word) is not None:
        return source
    rows = {language: view.vocabulary(language).find(word) for language in view.languages}
    found = {language: row for language, row in rows.items() if row is not None}
    return min(found, key=found.__getitem__, default=None)


def _row(view: View, language: str, word: str, note: str, doubtful: bool = False) -> dict[str, Any]:
    return {
        "language": language,
        "name": language_name(language),
        "colour": colour(language, view.languages),
        "word": usual_capitals(word, language),
        "note": note,
        "doubtful": doubtful,
    }


def _translation_row(view: View, target: str, found: pd.Series) -> dict[str, Any]:
    if not found["aligned"]:
        return _row(view, target, "—", "did not align", doubtful=True)
    if found["absent"] > PROBABLY:
        return _row(view, target, found["translation"], "nearest it has", doubtful=True)
    sure = min(float(found["confidence"]), 0.99)
    return _row(view, target, found["translation"], f"{sure:.0%} sure", sure < PROBABLY)


def _show_unknown(view: View, typed: str, source: str) -> None:
    vocabulary = view.vocabulary(source)
    near = suggest(view, typed, source, 3 * SUGGESTIONS) if typed else []
    near = [word for word in near if is_content_word(word, source, vocabulary.rows[word])]
    message = "Type a word, or try this one."
    if typed:
        size, name = f"{len(vocabulary):,}", plain(language_name(source))
        message = f"{bold(typed)} is not among the run's {size} {name} words. Try one of these."
    with dead_end(message, "word"):
        for word in near[:SUGGESTIONS] or [example_word(view, source)]:
            shown = usual_capitals(word, source)
            st.button(plain(shown), key=f"try {word}", on_click=keep, args=("word", shown))
        if " " in typed:
            link_to("Translate", "Translate it as a phrase")
