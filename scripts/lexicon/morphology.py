"""This module defines what a word form can be: its lemma, part of speech and inflection.

Two forms translate each other when their lemmas do and they share an inflection, so that "houses"
gets "Häuser" and "went" gets "ging". Inflections are named alike in every language.
"""

from collections.abc import Iterable
from typing import NamedTuple

NOUN, VERB, ADJECTIVE, ADVERB, NAME = "noun", "verb", "adjective", "adverb", "name"
OPEN_CLASSES = frozenset({NOUN, VERB, ADJECTIVE, ADVERB, NAME})
FUNCTION = "function"  # articles, pronouns, prepositions, conjunctions, auxiliaries and numerals

SINGULAR, PLURAL = frozenset({"sg"}), frozenset({"pl"})
ANY_NUMBER = SINGULAR | PLURAL
PERSONS = ("1sg", "2sg", "3sg", "1pl", "2pl", "3pl")
INFINITIVE, GERUND = frozenset({"infinitive"}), frozenset({"gerund"})
COMPARATIVE, SUPERLATIVE = frozenset({"comparative"}), frozenset({"superlative"})


class Reading(NamedTuple):
    """This is one way to understand a word form. German nouns and names have a capital lemma."""

    lemma: str
    part_of_speech: str
    inflections: frozenset[str] = ANY_NUMBER


Readings = dict[str, set[Reading]]  # by word form


def finite(tense: str, persons: Iterable[str] = PERSONS) -> frozenset[str]:
    """Return the inflections of a verb in one tense."""
    return frozenset(f"{tense} {person}" for person in persons)


def simple_past(persons: Iterable[str] = PERSONS) -> frozenset[str]:
    """Return the inflections of an English or German past, which is both of the Romance ones."""
    return finite("past", persons) | finite("imperfect", persons)


def participle(numbers: Iterable[str] = ANY_NUMBER) -> frozenset[str]:
    """Return the inflections of a past participle."""
    return finite("participle", numbers)


def guess_readings(spelled: str) -> set[Reading]:
    """Return the readings of a word that no analyser knows: a noun or adjective, plural by -s."""
    word = spelled.lower()
    readings = {Reading(word, NOUN, SINGULAR), Reading(word, ADJECTIVE, SINGULAR)}
    if spelled != word:
        readings.add(Reading(word, NAME))
    if word.endswith(("ly", "ment", "mente")):
        readings.add(Reading(word, ADVERB))
    if word.endswith("s") and len(word) > 4:
        readings |= {Reading(word[:-1], NOUN, PLURAL), Reading(word[:-1], ADJECTIVE, PLURAL)}
    return readings


def add_plurals_as_lemmas(readings: Readings) -> None:
    """Let a plural be a lemma too, as "Daten" and "mathematics" are in dictionaries.

    One that has no singular in the vocabulary may translate a singular, such as "Mathematik".
    """
    for word, choices in readings.items():
        for lemma, part, inflections in list(choices):
            if part == NOUN and inflections == PLURAL:
                has_singular = lemma.lower() != word and lemma.lower() in readings
                own_lemma = word.capitalize() if lemma.istitle() else word
                choices.add(Reading(own_lemma, NOUN, PLURAL if has_singular else ANY_NUMBER))


def uninflected_readings(word: str) -> set[Reading]:
    """Return the readings of a Chinese or Japanese word, which stands for every inflection."""
    verb_forms = INFINITIVE | GERUND | participle() | finite("present") | simple_past()
    return {
        Reading(word, part, verb_forms if part == VERB else ANY_NUMBER) for part in OPEN_CLASSES
    }
