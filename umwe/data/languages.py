"""Lists the languages that fastText publishes Common Crawl vectors for, and finds one by name.

`languages.csv` has fastText's 157 languages and English. The codes are fastText's, which are
Wikipedia's. Most native names come from the Unicode CLDR.
"""

import csv
import difflib
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from umwe.core.errors import InputError


class Language(NamedTuple):
    """One language, with the names that people know it by."""

    code: str
    name: str
    """Its name in English."""
    native_name: str
    has_muse_dictionary: bool
    """Whether MUSE publishes dictionaries between it and English."""
    other_names: tuple[str, ...]


@cache
def all_languages() -> tuple[Language, ...]:
    """Return every listed language, in the order of their English names."""
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return tuple(
            Language(
                row["code"],
                row["name"],
                row["native_name"],
                row["muse_dictionary"] == "yes",
                tuple(filter(None, row["other_names"].split("; "))),
            )
            for row in csv.DictReader(file)
        )


def find_language(name_or_code: str) -> Language | None:
    """Return the language with this code, English name or native name, if there is one.

    Capitals, accents and punctuation do not matter: "hi", "hindi" and "हिन्दी" all find Hindi.
    """
    return _by_name().get(_folded(name_or_code))


def require_language(name_or_code: str) -> Language:
    """Return the language with this code or name, or raise an error that suggests similar names."""
    language = find_language(name_or_code)
    if language:
        return language
    close = difflib.get_close_matches(_folded(name_or_code), _by_name(), cutoff=0.75)
    suggestions = dict.fromkeys(_by_name()[name].name for name in close)
    advice = f" Did you mean {' or '.join(suggestions)}?" if suggestions else ""
    raise InputError(f"Vectors are not published for a language called {name_or_code!r}.{advice}")


def language_name(code: str) -> str:
    """Return the English name for a language's code. Any other label is returned as it is."""
    language = find_language(code)
    is_code = language is not None and code in (language.code, *language.other_names)
    return language.name if language and is_code else code


@cache
def _by_name() -> dict[str, Language]:
    return {
        _folded(name): language
        for language in all_languages()
        for name in (language.code, language.name, language.native_name, *language.other_names)
    }


def _folded(name: str) -> str:
    """Reduce a name to its lower-case letters, without accents or vowel marks."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
