"""Keeping words and names as text, wherever Markdown or Plotly would read them as markup."""

import html
import re

from umwe.data.bundled import LANGUAGES


def plain(text: object) -> str:
    """For labels, captions and alerts."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))


def for_plot(text: object) -> str:
    return html.escape(str(text), quote=False)


def language_name(language: str) -> str:
    return LANGUAGES.get(language, language)
