"""Finds the candidates for a typed word or phrase, and puts the best one into words for the screen.

Home and Translate both use it, so that they give one answer.
"""

from typing import Any

import pandas as pd
import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.translation.confidence import PROBABLY
from umwe.analysis.translation.entries_first import put_first
from umwe.analysis.translation.phrases import phrase_words, translate_phrases
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.runs.review.entries import user_entries
from umwe.ui.common.runs import labels_of
from umwe.ui.common.text import plain
from umwe.ui.common.words import as_written, suggestions, unknown_message


def candidates(view: View, text: str, pair: Pair, k: int, rule: Retrieval) -> pd.DataFrame:
    """Return the k best candidates of a known word or phrase. A phrase's have no confidence.

    The user's own entries come first, also for a text that the run does not know.
    """

    def rank() -> pd.DataFrame:
        if phrase_words(view, text, pair[0]):
            return translate_phrases(view, [text], pair, k, rule)
        return rank_translations(view, [text], *pair, k, rule, details=True)

    predicted = in_memory(("candidates", view.key, text, pair, k, rule), rank, lambda _: 20_000)
    return put_first(view, predicted, [text], pair, k, rule, labels_of(view.folder))


def has_entry(view: View, text: str, pair: Pair) -> bool:
    """Tell whether the user has a translation of their own for a text."""
    return view.spelling(pair[0])(text) in user_entries(view.folder, pair, labels_of(view.folder))


def is_known(view: View, language: str, word: str) -> bool:
    """Tell whether a word is in the vocabulary. If it is not, say so on the page."""
    if view.vocabulary(language).find(word) is not None:
        return True
    near = suggestions(view, word, language)
    hint = f" Did you mean {plain(', '.join(near))}?" if near else ""
    st.warning(unknown_message(view, word, language) + hint if word else "Type a word.")
    return False


def without_empty_entries(table: pd.DataFrame) -> pd.DataFrame:
    """Drop the column that marks the user's entries, if no row is one."""
    return table if table["entry"].any() else table.drop(columns="entry")


def word_row(
    view: View, language: str, word: str, note: str, doubtful: bool = False
) -> dict[str, Any]:
    """Describe a word for the components that show it large, beside its language and a note."""
    return {
        "language": language,
        "name": language_name(language),
        "colour": colour(language, view.languages),
        "word": as_written(view, word, language),
        "note": note,
        "doubtful": doubtful,
    }


def answer_row(view: View, target: str, best: pd.Series) -> dict[str, Any]:
    """Describe a best candidate as `word_row` does, with how sure it is as the note."""
    if best.get("entry"):
        return word_row(view, target, best["translation"], f"{best['entry']} by you")
    if not best["aligned"]:
        return word_row(view, target, "—", "did not align", doubtful=True)
    if "confidence" not in best:
        return word_row(view, target, best["translation"], "nearest word")
    if best["absent"] > PROBABLY:
        return word_row(view, target, best["translation"], "nearest it has", doubtful=True)
    sure = min(float(best["confidence"]), 0.99)
    return word_row(view, target, best["translation"], f"{sure:.0%} sure", sure < PROBABLY)
