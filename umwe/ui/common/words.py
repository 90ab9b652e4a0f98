"""Recognises typed words, suggests others, and gives a run's words their usual capitals."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from umwe.analysis.translation.lookup import suggest
from umwe.analysis.view import View
from umwe.data.display import is_content_word, word_lists
from umwe.data.languages import language_name
from umwe.runs.record import Record
from umwe.ui.common.choices import keep
from umwe.ui.common.text import bold, plain

SUGGESTIONS = 4
EXAMPLES = {
    "en": "house",
    "de": "Haus",
    "fr": "maison",
    "es": "casa",
    "it": "casa",
    "pt": "casa",
    "zh": "房子",
    "ja": "家",
}
# Words from this row on are known to every reader, and are past most function words.
EXAMPLE_ROW = 500


def example_word(view: View, language: str) -> str:
    """Pick a common word of a language, to show until the user types one."""
    vocabulary, usual = view.vocabulary(language), EXAMPLES.get(language, "")
    if vocabulary.find(usual) is not None:
        return usual
    return next(iter(common_words(view, language)), vocabulary.words[-1])


def common_words(view: View, language: str) -> list[str]:
    """List some content words of a language that are frequent enough to serve as examples."""
    words = enumerate(view.words(language)[EXAMPLE_ROW : 2 * EXAMPLE_ROW], EXAMPLE_ROW)
    content = [word for row, word in words if is_content_word(word, language, row)]
    return [as_written(view, word, language) for word in content]


def language_of(view: View, text: str, source: str) -> str | None:
    """Return the source if it has the word, or else the language in which it is most frequent."""
    if view.vocabulary(source).find(text) is not None:
        return source
    rows = {language: view.vocabulary(language).find(text) for language in view.languages}
    found = {language: row for language, row in rows.items() if row is not None}
    return min(found, key=found.__getitem__, default=None)


def suggestions(view: View, text: str, language: str) -> list[str]:
    """Suggest a few content words that the text may be a misspelling or the beginning of."""
    rows = view.vocabulary(language).rows
    near = suggest(view, text, language, 3 * SUGGESTIONS) if text else []
    near = [word for word in near if is_content_word(word, language, rows[word])]
    return [as_written(view, word, language) for word in near[:SUGGESTIONS]]


def unknown_message(view: View, text: str, language: str) -> str:
    """Say in Markdown that a text is not in a language's vocabulary."""
    size, name = len(view.vocabulary(language)), plain(language_name(language))
    return f"{bold(text)} is not among the run's {size:,} {name} words."


def offer_words(words: Sequence[str]) -> None:
    """Draw a button for each word, which puts it into the word box."""
    for word in words:
        st.button(plain(word), key=f"try {word}", on_click=keep, args=("word", word))


def capitals_in(record: Record, language: str) -> dict[str, str]:
    """Return the usual spellings, from "haus" to "Haus". A run that keeps capitals has none."""
    return {} if record.inputs[language].keep_case else word_lists(language).capitals


def as_written(view: View, word: str, language: str) -> str:
    """Give a word its usual capitals, unless the run tells words apart by them."""
    return capitals_in(view.record, language).get(word, word)


def with_capitals(view: View, table: pd.DataFrame, **languages: str) -> pd.DataFrame:
    """Give the usual capitals to the columns that are named, each with its language.

    A cell may list several words, with a comma and a space between them.
    """

    def written(column: pd.Series, language: str) -> pd.Series:
        capitals = capitals_in(view.record, language)
        return column.map(
            lambda cell: ", ".join(capitals.get(word, word) for word in cell.split(", ")),
            na_action="ignore",
        )

    named = {name: language for name, language in languages.items() if name in table}
    return table.assign(**{name: written(table[name], named[name]) for name in named})
