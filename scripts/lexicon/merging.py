"""This module weighs the sources' links, and turns the trusted ones into pairs of word forms.

No source is trusted with everything. A link between two lemmas gets points from each source that
has it, from each third language through which it also holds, and from similar spelling. Nothing
here looks at word vectors, at predictions, or at MUSE's dictionaries.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.fuzz import ratio

from lexicon.links import Link
from lexicon.morphology import Readings
from umwe.data.bundled import PAPER_LANGUAGES

POINTS = {
    "CC-CEDICT": 5.0,
    "JMdict": 5.0,
    "Ding": 2.0,
    "Ding, special": 1.0,
    "WikDict": 1.5,
    "Wiktionary": 1.5,
    "Apertium": 1.5,
    "FreeDict": 1.0,
    "wordnets": 1.0,
}
POINTS_PER_THIRD_LANGUAGE = 1.5
POINTS_FOR_SPELLING, SIMILAR_SPELLING = 1.0, 70  # The similarity is a percentage.
# These pair words directly. The others group near-synonyms, or pass through another language.
BILINGUAL = {"CC-CEDICT", "JMdict", "Ding", "WikDict", "FreeDict"}
FEWEST_POINTS = 4.0
ENOUGH_IF_BILINGUAL, ALWAYS_ENOUGH = 5.0, 7.5
NEARLY_BEST = 0.8  # a share of the points of a lemma's best translation


class Lemma(NamedTuple):
    """This is a dictionary word of one language, in one part of speech."""

    language: str
    text: str
    part_of_speech: str


class Lexicon:
    """This holds every link between the lemmas of the vocabularies' words."""

    def __init__(self, readings: Mapping[str, Readings], links: Iterable[Link]) -> None:
        self.readings = readings
        self.forms: dict[Lemma, list[tuple[str, frozenset[str]]]] = defaultdict(list)
        for language, by_word in readings.items():
            for word, choices in by_word.items():
                for text, part, inflections in choices:
                    self.forms[Lemma(language, text, part)].append((word, inflections))
        # For a lemma and another language: its translations, each with the sources that give it.
        self.links: dict[tuple[Lemma, str], dict[Lemma, set[str]]] = defaultdict(dict)
        for link in links:
            texts = list(map(_lemma_spelling, link.lemmas, link.languages))
            for part in link.parts_of_speech:
                a, b = (Lemma(*named, part) for named in zip(link.languages, texts))
                if a in self.forms and b in self.forms:
                    self.links[a, b.language].setdefault(b, set()).add(link.source)
                    self.links[b, a.language].setdefault(a, set()).add(link.source)
        self.points = {
            key: {other: sum(map(POINTS.__getitem__, named)) for other, named in others.items()}
            for key, others in self.links.items()
        }
        self._candidates = cache(self._score_candidates)

    def translate_lemma(self, lemma: Lemma, target: str) -> dict[Lemma, float]:
        """Return a lemma's trusted translations, with their points.

        A translation with few points is trusted only if it is about the best there is, for the
        lemma or, where a source links the two, for the translation.
        """
        trusted = {}
        candidates = self._candidates(lemma, target)
        for other, points in candidates.items():
            sources = self.links.get((lemma, target), {}).get(other, set())
            enough = ENOUGH_IF_BILINGUAL if sources & BILINGUAL else ALWAYS_ENOUGH
            best = max(candidates.values())
            if sources:
                best = min(best, max(self._candidates(other, lemma.language).values(), default=0))
            if points >= min(enough, NEARLY_BEST * best):
                trusted[other] = points
        return trusted

    def translate_words(self, source: str, target: str) -> dict[str, dict[str, float]]:
        """Return each source word's translations that agree with it in inflection, with points."""
        found: dict[str, dict[str, float]] = defaultdict(dict)
        for lemma in [lemma for lemma in self.forms if lemma.language == source]:
            for other, points in self.translate_lemma(lemma, target).items():
                for word, inflections in self.forms[lemma]:
                    for form, others in self.forms[other]:
                        if inflections & others:
                            found[word][form] = max(points, found[word].get(form, 0))
        return found

    def _score_candidates(self, lemma: Lemma, target: str) -> dict[Lemma, float]:
        """Return the points of a lemma's possible translations, direct or through a third word."""
        thirds = sorted(set(PAPER_LANGUAGES) - {lemma.language, target})
        candidates = set(self._points(lemma, target))
        for third in thirds:
            for middle in self._points(lemma, third):
                candidates.update(self._points(middle, target))
        points = {
            other: self._points(lemma, target).get(other, 0)
            + POINTS_PER_THIRD_LANGUAGE * sum(self._agreement(lemma, other, x) for x in thirds)
            + POINTS_FOR_SPELLING * _are_spelled_alike(lemma.text, other.text)
            for other in candidates
        }
        return {other: total for other, total in points.items() if total >= FEWEST_POINTS}

    def _points(self, lemma: Lemma, language: str) -> dict[Lemma, float]:
        """Return the lemmas that sources link to this one, each with those sources' points."""
        return self.points.get((lemma, language), {})

    def _agreement(self, first: Lemma, second: Lemma, third: str) -> float:
        """Return the cosine between two lemmas' points for their translations in a third language.

        Sharing one of many translations counts for little, since that word may have two senses.
        One that a single source gives to both counts for nothing: it repeats that source's claim.
        """
        ours, theirs = self._points(first, third), self._points(second, third)
        shared = math.fsum(
            ours[word] * theirs[word]
            for word in ours.keys() & theirs.keys()
            if len(self.links[first, third][word] | self.links[second, third][word]) > 1
        )
        return shared and shared / math.hypot(*ours.values()) / math.hypot(*theirs.values())


def _are_spelled_alike(first: str, second: str) -> bool:
    return ratio(anyascii(first).lower(), anyascii(second).lower()) >= SIMILAR_SPELLING


def _lemma_spelling(text: str, language: str) -> str:
    """Spell a lemma as the readings do: in lower case, but for German nouns and names."""
    return text.capitalize() if language == "de" and text[0].isupper() else text.lower()
