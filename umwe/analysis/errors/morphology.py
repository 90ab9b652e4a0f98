"""Tells whether two words are forms of one word, and whether a word is a proper name.

The answers come from simplemma's dictionaries, which cover about 50 languages, and from the bundled
lists of capitals. A language that has neither gets a cautious rule, or no answer.
"""

import re

import simplemma
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein, Prefix
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from umwe.analysis.translation.lookup import unaccented
from umwe.data.display import usual_capitals, word_lists

# In these languages a capital is no sign of a name: they give one to every noun, or have none.
CAPITALS_SAY_NOTHING = {"de", "lb", "ar", "fa", "he", "hi", "ka", "ml"}


def same_lemma(first: str, second: str, language: str) -> bool:
    """Tell whether two words are forms of one word."""
    if code := _simplemma_code(language):
        return bool(_lemmas(first, code) & _lemmas(second, code))
    return same_stem(first, second)


def same_stem(first: str, second: str) -> bool:
    """Tell whether two words differ only in their accents, or in a short ending."""
    first, second = unaccented(first), unaccented(second)
    shared = Prefix.similarity(first, second)
    return first == second or shared >= max(4, max(len(first), len(second)) - 3)


def is_name(word: str, language: str) -> bool | None:
    """Tell whether a word is a name, going by its usual capital. None: this language cannot say."""
    code = _simplemma_code(language)
    if not code or code in CAPITALS_SAY_NOTHING:
        return None
    # Both sources must agree: texts often give "Academy" a capital, and simplemma lists "Empire".
    if word_lists(code).capitals and usual_capitals(word, code).islower():
        return False
    return bool(word.strip()) and _lemma(word, code)[0].isupper()


def is_listed(word: str, language: str) -> bool:
    """Tell whether simplemma has this language, and lists the word in it."""
    code = _simplemma_code(language)
    return bool(code and word.strip() and simplemma.is_known(word, code, low_memory=True))


def spelling_similarity(first: str, second: str) -> float:
    """Return how alike two words are spelled in Latin letters, from 0 to 1."""
    return Levenshtein.normalized_similarity(anyascii(first).lower(), anyascii(second).lower())


def _lemmas(word: str, code: str) -> set[str]:
    """Return a word with its lemma. Capitals matter: "Reifen" is a tyre, and "reifen" to ripen."""
    lemma = _lemma(usual_capitals(word, code), code) if word.strip() else word
    return {word.lower(), lemma.lower()}


def _lemma(word: str, code: str) -> str:
    # For the few thousand words of an analysis, the packed dictionary is quicker as well.
    return simplemma.lemmatize(word, code, low_memory=True)


def _simplemma_code(language: str) -> str | None:
    code = re.split("[-_]", language.lower())[0]
    return code if code in SUPPORTED_LANGUAGES else None
