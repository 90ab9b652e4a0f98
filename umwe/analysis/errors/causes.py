"""The table of likely causes of a wrong translation, with the rule that recognises each.

The rules need no knowledge of any language. To add a cause, write its rule and give it a row in
`RULES`. Results are stored by the cause's name, so the other rows may move.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein, Prefix

from umwe.analysis.errors.mistakes import Mistakes
from umwe.analysis.translation.lookup import unaccented

HUB_SOURCES, NEAR_RANK, RARE_RANK = 5, 10, 8000
SURE_SCORE, VOTE_WEIGHT, RELATED_COSINE = 0.2, 0.3, 0.2
NAME_SIMILARITY, NAME_LIKELIHOOD = 0.55, 0.15

Flags = np.ndarray | Sequence[bool]


class Cause(NamedTuple):
    """One row of the table. `applies` tells which of a pair's mistakes the cause could explain."""

    name: str
    description: str
    applies: Callable[[Mistakes], Flags]


def same_stem(first: str, second: str) -> bool:
    """Tell whether two words differ only in accents, in a short ending, or in very few letters."""
    first, second = unaccented(first), unaccented(second)
    shared = Prefix.similarity(first, second)
    shorter, longer = sorted([len(first), len(second)])
    by_ending = shared >= max(3, shorter - 2, longer / 2) or shared >= max(5, 0.6 * longer)
    return first == second or by_ending or (shorter >= 5 and _similarity(first, second) >= 0.8)


def _similarity(first: str, second: str) -> float:
    return Levenshtein.normalized_similarity(anyascii(first).lower(), anyascii(second).lower())


def _another_form(mistakes: Mistakes) -> Flags:
    return [
        any(same_stem(prediction, answer) for answer in answers)
        for prediction, answers in zip(mistakes.predictions, mistakes.answers)
    ]


def _copied_spelling(mistakes: Mistakes) -> Flags:
    pairs = zip(mistakes.words, mistakes.predictions)
    return [unaccented(word) == unaccented(prediction) for word, prediction in pairs]


def _wrong_language(mistakes: Mistakes) -> Flags:
    source, target = mistakes.pair
    foreign_word = mistakes.are_foreign(source, mistakes.sources)
    return foreign_word | mistakes.are_foreign(target, mistakes.predicted)


def _name_or_number(mistakes: Mistakes) -> Flags:
    has_digit = [any(map(str.isdigit, both)) for both in mistakes.words + mistakes.predictions]
    like_gold = [
        max(_similarity(word, answer) for answer in answers) >= NAME_SIMILARITY
        for word, answers in zip(mistakes.words, mistakes.answers)
    ]
    return has_digit | (like_gold & (mistakes.name_likelihoods() >= NAME_LIKELIHOOD))


def _dictionary_gap(mistakes: Mistakes) -> Flags:
    agreeing = mistakes.votes / max(len(mistakes.voters), 1)
    return mistakes.csls + VOTE_WEIGHT * agreeing >= SURE_SCORE


def _near_miss(mistakes: Mistakes) -> Flags:
    return (mistakes.gold_rank <= NEAR_RANK) | (mistakes.cosines_to_gold() >= RELATED_COSINE)


def _rare_word(mistakes: Mistakes) -> Flags:
    return np.maximum(mistakes.sources, [rows.min() for rows in mistakes.gold]) >= RARE_RANK


# A mistake takes the first cause that applies to it.
RULES = [
    Cause("another form", "The prediction shares its stem with a gold translation.", _another_form),
    Cause("copied spelling", "The prediction is spelled like the word itself.", _copied_spelling),
    Cause(
        "wrong language",
        "The word or the prediction belongs to another of the run's languages: "
        "it and most of its neighbours are common there, and far rarer here.",
        _wrong_language,
    ),
    Cause(
        "name or number",
        "There is a digit; or the word is spelled much like its gold translation, "
        "and lies among words that both languages spell alike, as names do.",
        _name_or_number,
    ),
    Cause(
        "dictionary gap",
        f"The prediction is probably right too: its CSLS, plus {VOTE_WEIGHT} times the share of "
        f"the other languages that translate it as they do the word, is {SURE_SCORE} or more.",
        _dictionary_gap,
    ),
    Cause(
        "hub",
        f"The prediction is the first choice of {HUB_SOURCES} or more source words.",
        lambda mistakes: mistakes.attracts >= HUB_SOURCES,
    ),
    Cause(
        "near miss",
        f"A gold translation is among the first {NEAR_RANK} candidates, or has "
        f"a cosine of {RELATED_COSINE} or more with the prediction.",
        _near_miss,
    ),
    Cause(
        "rare word",
        f"The word, or every gold translation, is past frequency rank {RARE_RANK:,}.",
        _rare_word,
    ),
    Cause("unexplained", "None of the rules applies.", lambda found: [True] * len(found.sources)),
]

CAUSES = {cause.name: cause.description for cause in RULES}
"""Each cause's description, by its name."""


def find_causes(mistakes: Mistakes) -> np.ndarray:
    """Return the name of each mistake's cause."""
    if not len(mistakes.sources):
        return np.zeros(0, str)
    applies = np.array([cause.applies(mistakes) for cause in RULES], bool)
    return np.array([cause.name for cause in RULES])[applies.argmax(0)]
