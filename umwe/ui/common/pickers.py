"""Widgets for the parts of the selection that pages show themselves: the languages and the word."""

from typing import Any

from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_one, keep, recall, type_text
from umwe.ui.common.rights import full_rights
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import typed_path
from umwe.ui.common.words import example_word

LONGEST_WORD = 200
# Nobody types faster than this, so a longer pause would only delay the answer.
TYPING_PAUSE = "20ms"


def choose_source(selection: Selection, label: str = "From", **more: Any) -> str:
    """Draw the source language's select box. A change takes the typed word into that language."""
    view, before, target = selection.view, selection.source, selection.target

    def follow() -> None:
        after = recall("from") or before
        if after == target:
            keep("to", before)
        keep("word", _word_after_a_change(view, recall("word"), before, after))

    more |= {"format_func": language_name, "on_change": follow}
    return choose_one(label, "from", selection.languages, before, **more)


def choose_target(selection: Selection, label: str = "Into", **more: Any) -> str:
    """Draw the target language's select box."""
    others = [name for name in selection.languages if name != selection.source]
    return choose_one(label, "to", others, format_func=language_name, **more)


def choose_word(selection: Selection, label: str = "Word", **more: Any) -> str:
    """Draw the box for the selection's word, which runs the page again as the user types."""
    example = example_word(selection.view, selection.source)
    return type_text(label, "word", example, max_chars=LONGEST_WORD, live=TYPING_PAUSE, **more)


def choose_folder(label: str, key: str, help: str, placeholder: str = "") -> str | None:
    """Draw a box for a folder's path, for the owner only, and return what it holds."""
    typed = full_rights() and type_text(label, key, help=help, placeholder=placeholder)
    return typed_path(typed) if typed else None


def _word_after_a_change(view: View, word: str | None, before: str, after: str) -> str | None:
    """Translate a word of the old source language, and leave one that suits the new one better."""
    if not word:
        return None
    old_row, new_row = (view.vocabulary(name).find(word.strip()) for name in (before, after))
    if old_row is None or (new_row is not None and new_row <= old_row):
        return word
    if not view.aligned(before, after):
        return None
    return rank_translations(view, [word], before, after, 1)["translation"][0]
