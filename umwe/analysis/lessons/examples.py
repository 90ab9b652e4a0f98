"""Chooses and spells the words that lessons use as examples, by rule and never by name."""

from collections.abc import Iterable

import numpy as np

from umwe.analysis.view import View
from umwe.core.linalg import Rows
from umwe.data.display import is_content_word, usual_capitals

# A longer word does not fit a figure on a phone.
LONGEST_EXAMPLE = 11
# Words that begin with the same letters are taken for forms of one word.
STEM_LETTERS = 4


def content_rows(view: View, language: str, count: int) -> Rows:
    """Return the rows of the content words among a language's `count` most frequent words."""
    words = view.words(language)[:count]
    return np.flatnonzero([is_content_word(word, language, row) for row, word in enumerate(words)])


def is_example(view: View, language: str, rows: Rows) -> np.ndarray:
    """Tell for each of these rows whether it is a content word that is short enough to show."""
    return np.array(
        [
            len(word) <= LONGEST_EXAMPLE and is_content_word(word, language, row)
            for word, row in zip(view.words(language)[rows], rows)
        ],
        bool,
    )


def is_name(view: View, language: str, rows: Rows) -> np.ndarray:
    """Tell which of these words are names, by their capitals. German's capitals do not tell."""
    capitals = np.array(spelled(view, language, rows), object) != view.words(language)[rows]
    return capitals & (language != "de")


def stems(view: View, language: str, rows: Rows) -> np.ndarray:
    """Return the first letters of these words, which the forms of one word tend to share."""
    return view.words(language)[rows].astype(f"U{STEM_LETTERS}")


def first_forms(view: View, language: str, rows: Rows) -> Rows:
    """Return the places of these words, without those that are another form of an earlier one."""
    return np.sort(np.unique(stems(view, language, rows), return_index=True)[1])


def spelled(view: View, language: str, rows: Iterable[int]) -> list[str]:
    """Return these words with their usual capitals."""
    return [usual_capitals(view.words(language)[row], language) for row in rows]
