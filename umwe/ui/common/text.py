"""Keeping words and names as text, wherever Markdown or Plotly would read them as markup."""

import html
import re

from umwe.data.bundled import LANGUAGES

RIGHT_TO_LEFT = re.compile("(?:[\u0590-\u08ff\ufb1d-\ufefc]\u200c?)+")


def plain(text: object) -> str:
    """For labels, captions and alerts."""
    return _isolated(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text)))


def for_plot(text: object) -> str:
    escaped = html.escape(str(text), quote=False).replace("$", "&#36;")
    return _isolated(escaped)


def language_name(language: str) -> str:
    return LANGUAGES.get(language, language)


def _isolated(text: str) -> str:
    """Or two right-to-left words in one label would swap places."""
    return RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", text)
