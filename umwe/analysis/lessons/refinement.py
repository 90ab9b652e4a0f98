"""Runs a small Algorithm 2 for two languages, to show a few word pairs growing into many."""

from typing import NamedTuple

import numpy as np

from umwe.analysis.cache import in_memory
from umwe.analysis.evaluation.accuracy import known_pairs
from umwe.analysis.lessons.examples import content_rows, first_forms, is_example, is_name, spelled
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, Rows, polar, principal_axes, unit
from umwe.core.retrieval.lexicon import in_lexicon, mutual_neighbours
from umwe.data.dictionaries.collection import Gold

FIRST_PAIRS = (3, 15, 40)
FREQUENT_WORDS, AXES, ROUNDS = 2500, 48, 8
WATCHED_WORDS = 12


class Course(NamedTuple):
    """What refinement did from one start. The dictionary only marks its results."""

    pairs: list[int]
    """The size of the first lexicon, and of the one that each round found."""
    confirmed: list[int]
    """How many of those pairs are in the dictionary."""
    nearest: list[list[str]]
    """For each round, the nearest target word of each watched word."""
    right: list[list[bool]]


class Refinement(NamedTuple):
    """Some source words, and the course of refinement from each of `FIRST_PAIRS`."""

    watched: list[str]
    courses: list[Course]


def refine(view: View, pair: Pair) -> Refinement:
    """Refine from a few of the pairs that the run's adversarial training found, drawn at random."""
    key = "refinement lesson", view.key, pair
    return in_memory(key, lambda: _refine(view, pair), lambda _: 10**5)


def _refine(view: View, pair: Pair) -> Refinement:
    source, target = pair
    source_rows, target_rows = (content_rows(view, x, FREQUENT_WORDS) for x in pair)
    x, y = view.unit_vectors(source, source_rows), view.unit_vectors(target, target_rows)
    x_map, y_map = View(view.folder, "mat").pair(source, target)
    _, found = _match(unit(x @ x_map), unit(y @ y_map))
    found = np.random.default_rng(0).permutation(found, axis=1)
    x, y = (unit(vectors @ principal_axes(vectors, AXES)) for vectors in (x, y))

    gold = known_pairs(view, Gold(), pair)
    watched = _choose_watched(view, source, source_rows, gold[0, np.isin(gold[1], target_rows)])

    def course(lexicon: Rows) -> Course:
        lexica, answers = [lexicon], []
        for _ in range(ROUNDS):
            rotation = polar(x[lexicon[0]].T @ y[lexicon[1]])
            nearest, lexicon = _match(x @ rotation, y)
            lexica.append(lexicon)
            answers.append(target_rows[nearest[watched]])
        marks = [in_lexicon(source_rows[a], target_rows[b], gold) for a, b in lexica]
        return Course(
            pairs=[len(mark) for mark in marks],
            confirmed=[int(mark.sum()) for mark in marks],
            nearest=[spelled(view, target, rows) for rows in answers],
            right=[in_lexicon(source_rows[watched], rows, gold).tolist() for rows in answers],
        )

    courses = [course(found[:, :count]) for count in FIRST_PAIRS]
    return Refinement(spelled(view, source, source_rows[watched]), courses)


def _match(x: Matrix, y: Matrix) -> tuple[Rows, Rows]:
    """Return each source word's nearest target, and the lexicon of words that pick each other.

    It goes by cosine, where the trainer uses CSLS, which the next lesson explains.
    """
    forward = (x @ y.T).argmax(1)
    return forward, mutual_neighbours(forward, (y @ x.T).argmax(1))


def _choose_watched(view: View, language: str, rows: Rows, answerable: Rows) -> Rows:
    """Pick places in `rows`, evenly by frequency, among words that the dictionary can mark."""
    showable = is_example(view, language, rows) & ~is_name(view, language, rows)
    usable = np.flatnonzero(showable & np.isin(rows, answerable))
    distinct = usable[first_forms(view, language, rows[usable])]
    return distinct[np.linspace(0, len(distinct) - 1, WATCHED_WORDS + 2, dtype=int)[1:-1]]
