"""Chooses the words that examples show, and gives words their usual capitals.

This is for display only: search, exports, JSON and labels keep every word as the run spells it.
The lists are made by scripts/build_word_lists.py.
"""

import json
import lzma
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from umwe.data.bundled import WORD_LISTS

# In a language with no list of function words, this many of the most frequent words count as such.
FUNCTION_WORD_RANKS = 200
JOINERS = re.compile("[-'’·\u200c\u200d]")  # These may stand between the letters of one word.
ONE_LETTER_WORDS = ("CJK", "HANGUL SYLLABLE")  # How Unicode's names for such letters begin.


@dataclass(frozen=True)
class WordLists:
    """One language's lists of words, each empty where the language has none."""

    capitals: dict[str, str]  # from "haus" to "Haus"
    uninformative: frozenset[str]  # function words, fragments and spam
    obscene: frozenset[str]


def usual_capitals(word: str, language: str) -> str:
    """Return a lower-cased word as it is usually written: Haus, Paris, USA.

    Any other word, and a word that no bundled vocabulary has, is returned as it is.
    """
    return word_lists(language).capitals.get(word, word)


def is_content_word(word: str, language: str, rank: int) -> bool:
    """Say whether a word makes a good example: no symbol, number, function word, spam or obscenity.

    `rank` is the word's row in its vocabulary, 0 for the most frequent. It matters only in a
    language that is not bundled, whose most frequent words are taken to be its function words.
    """
    word, lists = word.lower(), word_lists(language)
    if not _is_spelled_as_a_word(word) or is_obscene(word, language):
        return False
    if lists.uninformative:
        return word not in lists.uninformative
    return rank >= FUNCTION_WORD_RANKS


def is_obscene(word: str, language: str) -> bool:
    """Say whether a lower-cased word is listed as obscene in its language.

    A language that is not bundled also gets the English list, since web text everywhere has those.
    """
    lists = word_lists(language)
    return word in lists.obscene or (not lists.uninformative and word in word_lists("en").obscene)


@cache
def word_lists(language: str) -> WordLists:
    """Return a language's lists. A name such as `en_1950` or `zh-cn` gets those of its language."""
    lists = _read_lists().get(re.split("[-_]", language.lower())[0], {})
    return WordLists(
        capitals={word.lower(): word for word in lists.get("capitals", ())},
        uninformative=frozenset(lists.get("uninformative", ())),
        obscene=frozenset(lists.get("obscene", ())),
    )


@cache
def _read_lists() -> dict[str, dict[str, list[str]]]:
    return json.loads(lzma.decompress(WORD_LISTS.read_bytes()))


def _is_spelled_as_a_word(word: str) -> bool:
    """Say whether a word is made of letters and their marks, and is more than a lone letter."""
    if len(word) == 1:
        return word.isalpha() and unicodedata.name(word, "").startswith(ONE_LETTER_WORDS)
    return all(
        part and all(unicodedata.category(letter)[0] in "LM" for letter in part)
        for part in JOINERS.split(word)
    )
