"""The table of likely causes of a wrong translation, with the rule that recognises each.

A rule names a cause only on good evidence; all other errors are "unexplained". benchmarks/causes.py
measures how often each is right. To add a cause, write its rule and give it a row in `RULES`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from umwe.analysis.errors.mistakes import Mistakes
from umwe.analysis.errors.morphology import is_listed, is_name, same_lemma, spelling_similarity

HUB_SOURCES, NEAR_RANK = 7, 10
SURE_SCORE, DOUBTFUL_SCORE, VOTE_WEIGHT = 0.48, 0.2, 0.3
RELATED_COSINE, RELATED_COSINE_IF_NEAR = 0.35, 0.25
NAME_SIMILARITY = 0.55

Flags = np.ndarray | Sequence[bool]


class Cause(NamedTuple):
    """One row of the table."""

    name: str
    """Its name in tables and files."""
    label: str
    """Its name for a newcomer."""
    meaning: str
    """What it says about an error, in plain words."""
    description: str
    """The rule, in words."""
    applies: Callable[[Mistakes], Flags]
    """Tells which of a pair's mistakes the cause could explain."""


def _another_form(mistakes: Mistakes) -> Flags:
    return [
        any(same_lemma(prediction, answer, mistakes.pair[1]) for answer in answers)
        for prediction, answers in zip(mistakes.predictions, mistakes.answers)
    ]


def _name_or_number(mistakes: Mistakes) -> Flags:
    source, target = mistakes.pair

    def applies(word: str, prediction: str, answers: np.ndarray) -> bool:
        if any(map(str.isdigit, word)):
            return True
        word_is_name, prediction_is_name = is_name(word, source), is_name(prediction, target)
        if prediction_is_name is None:
            likeness = max(spelling_similarity(word, answer) for answer in answers)
            is_another = spelling_similarity(word, prediction) < NAME_SIMILARITY
            return bool(word_is_name) and likeness >= NAME_SIMILARITY and is_another
        names = [is_name(answer, target) for answer in answers]
        word_is_name = all(names) if word_is_name is None else word_is_name and any(names)
        return prediction_is_name and word_is_name

    return list(map(applies, mistakes.words, mistakes.predictions, mistakes.answers))


def _wrong_language(mistakes: Mistakes) -> Flags:
    target = mistakes.pair[1]
    unlisted = [word.isalpha() and not is_listed(word, target) for word in mistakes.predictions]
    return mistakes.are_foreign(target, mistakes.predicted) & unlisted


def _support(mistakes: Mistakes) -> np.ndarray:
    """Return how strongly the run, and its other languages, stand behind each prediction."""
    return mistakes.csls + VOTE_WEIGHT * mistakes.votes / max(len(mistakes.voters), 1)


def _near_miss(mistakes: Mistakes) -> Flags:
    needed = np.where(mistakes.gold_rank <= NEAR_RANK, RELATED_COSINE_IF_NEAR, RELATED_COSINE)
    return mistakes.cosines_to_gold() >= needed


def _hub(mistakes: Mistakes) -> Flags:
    return (mistakes.attracts >= HUB_SOURCES) & (_support(mistakes) < DOUBTFUL_SCORE)


# A mistake takes the first cause that applies to it.
RULES = [
    Cause(
        "another form",
        "another form",
        "It is the dictionary's word with another ending.",
        "The prediction has the same lemma as one of the dictionary's answers. In a language "
        "that simplemma lacks, the two differ only in a short ending.",
        _another_form,
    ),
    Cause(
        "copied spelling",
        "copied spelling",
        "The same letters occur in both languages' texts, and the run matched them.",
        "The prediction is spelled exactly like the word.",
        lambda mistakes: mistakes.words == mistakes.predictions,
    ),
    Cause(
        "name or number",
        "name or number",
        "Names and numbers are used so alike that one is taken for another.",
        "The word has a digit; or the word, the prediction and an answer are all names, going by "
        "their capitals. Where those say nothing of the word, as in German, every answer must be "
        "one; where nothing of the prediction, the word must be spelled like an answer only.",
        _name_or_number,
    ),
    Cause(
        "wrong language",
        "wrong language",
        "It is a foreign word that turns up in this language's texts.",
        "The prediction and most of its neighbours are common in another of the run's languages "
        "and far rarer in this one, and simplemma does not list it.",
        _wrong_language,
    ),
    Cause(
        "dictionary gap",
        "probably right",
        "The match is so strong that this is probably a gap in the dictionary.",
        f"The prediction's CSLS, plus {VOTE_WEIGHT} times the share of the other languages that "
        f"translate it as they do the word, is {SURE_SCORE} or more.",
        lambda mistakes: _support(mistakes) >= SURE_SCORE,
    ),
    Cause(
        "near miss",
        "near miss",
        "It is close in meaning to the dictionary's word, and may or may not do as well.",
        f"The prediction has a cosine of {RELATED_COSINE} or more with an answer, or of "
        f"{RELATED_COSINE_IF_NEAR} if an answer is among the first {NEAR_RANK} candidates.",
        _near_miss,
    ),
    Cause(
        "hub",
        "hub",
        "A hub is a word that the run gives as the translation of many different words.",
        f"The prediction is the first choice of {HUB_SOURCES} or more source words, and its score "
        f"under the rule for a dictionary gap is below {DOUBTFUL_SCORE}.",
        _hub,
    ),
    Cause(
        "unexplained",
        "unexplained",
        "No rule can say why.",
        "None of the rules applies.",
        lambda mistakes: [True] * len(mistakes.sources),
    ),
]

BY_NAME = {cause.name: cause for cause in RULES}
CAUSES = {cause.name: cause.description for cause in RULES}
"""Each cause's rule in words, by its name."""


def find_causes(mistakes: Mistakes) -> np.ndarray:
    """Return the name of each mistake's cause."""
    if not len(mistakes.sources):
        return np.zeros(0, str)
    applies = np.array([cause.applies(mistakes) for cause in RULES], bool)
    return np.array([cause.name for cause in RULES])[applies.argmax(0)]
