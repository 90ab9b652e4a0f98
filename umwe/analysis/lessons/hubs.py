"""Finds real hubs: target words that win by cosine, and lose to the right word under CSLS."""

from typing import NamedTuple

import numpy as np

from umwe.analysis.cache import in_memory
from umwe.analysis.comparison.disagreements import predict
from umwe.analysis.evaluation.accuracy import known_pairs
from umwe.analysis.lessons.examples import is_example, is_name, spelled, stems
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.data.dictionaries.collection import Gold

HUBS, MOST_DRAWN_WORDS = 3, 6
CONFIRMED_BONUS = 7  # A word that CSLS puts right outweighs many that it only moves.
SUSPECTS, NEARBY = 60, 25
RULES: list[Retrieval] = ["cosine", "csls"]
PENALTY_WEIGHTS = np.linspace(0, 1, 21, dtype=np.float32)  # 0 ranks by cosine, and 1 by CSLS.


class Hub(NamedTuple):
    """A target word, and some of the source words whose nearest word it is."""

    word: str
    sources: list[str]
    by_csls: list[str]
    """What CSLS chooses for each source word, which may still be the hub."""
    right: np.ndarray
    """(sources, 2): whether the dictionary has the hub, and the choice of CSLS."""
    scores: Matrix
    """(penalty weights, sources, 2): the scores of the same two."""


class Hubs(NamedTuple):
    """The most telling hubs of a pair, and what CSLS gains over all the dictionary's words."""

    hubs: list[Hub]
    words: int
    cosine_accuracy: float
    csls_accuracy: float


class _Choices(NamedTuple):
    """What the two rules choose for some source words."""

    rows: Rows
    targets: Rows  # (words, 2): by cosine, and by CSLS
    right: np.ndarray  # (words, 2)
    merit: np.ndarray
    """How well each word shows a hub at work. It is 0 unless CSLS moves it to another word."""


def find_hubs(view: View, pair: Pair) -> Hubs:
    """Find the target words from which CSLS frees most words, counting those it gets right more.

    The dictionary's words suggest some hubs, and then all the source words near those are tried.
    """
    key = "hub lesson", view.key, pair
    return in_memory(key, lambda: _find_hubs(view, pair), lambda _: 10**5)


def _find_hubs(view: View, pair: Pair) -> Hubs:
    gold = known_pairs(view, Gold(), pair)
    rows = np.unique(gold[0])
    listed = _mark(view, pair, rows, [predict(view, pair, rows, rule) for rule in RULES])
    by_cosine = view.retriever(*pair, "cosine")
    suspects = by_cosine.target[_greatest_hubs(listed, SUSPECTS)]
    rows = np.unique(by_cosine.source.nearest(suspects, NEARBY)[1])
    # These are not stored: rounding may change the rows, and with them the key of a stored result.
    choices = [view.retriever(*pair, rule).best_target(rows) for rule in RULES]
    nearby = _mark(view, pair, rows, choices)
    hubs = [_describe(view, pair, hub, nearby) for hub in _greatest_hubs(nearby, HUBS)]
    return Hubs(hubs, len(listed.rows), *(100 * listed.right.mean(0)).tolist())


def _mark(view: View, pair: Pair, rows: Rows, choices: list[Rows]) -> _Choices:
    """Mark what each of `RULES` chose for these source words."""
    (source, target), (by_cosine, by_csls) = pair, choices
    gold = known_pairs(view, Gold(), pair)
    targets = np.column_stack([by_cosine, by_csls])
    right = in_lexicon(rows[:, None], targets, gold)
    showable = is_example(view, source, rows)
    showable &= is_example(view, target, by_cosine) & is_example(view, target, by_csls)
    showable &= ~is_name(view, source, rows) & ~is_name(view, target, by_cosine)
    # A move to another form of the hub would teach little, and so would a word that stays as it is.
    moved = stems(view, target, by_cosine) != stems(view, target, by_csls)
    translated = view.words(source)[rows] != view.words(target)[by_csls]
    merit = (showable & moved & translated & ~right[:, 0]) * (1 + CONFIRMED_BONUS * right[:, 1])
    return _Choices(rows, targets, right, merit)


def _greatest_hubs(choices: _Choices, count: int) -> Rows:
    return np.argsort(-np.bincount(choices.targets[:, 0], choices.merit), kind="stable")[:count]


def _describe(view: View, pair: Pair, hub: int, choices: _Choices) -> Hub:
    """List one word that rightly keeps the hub, if there is one, and the best of those it loses."""
    drawn = choices.targets[:, 0] == hub
    kept = np.flatnonzero(drawn & (choices.targets[:, 1] == hub) & choices.right[:, 0])
    kept = kept[is_example(view, pair[0], choices.rows[kept])][:1]
    moved = np.flatnonzero(drawn & (choices.merit > 0))
    moved = moved[np.argsort(-choices.merit[moved], kind="stable")]
    places = np.concatenate([kept, moved])[:MOST_DRAWN_WORDS]
    rows, targets = choices.rows[places], choices.targets[places]
    return Hub(
        word=spelled(view, pair[1], [hub])[0],
        sources=spelled(view, pair[0], rows),
        by_csls=spelled(view, pair[1], targets[:, 1]),
        right=choices.right[places],
        scores=_scores(view, pair, rows, targets),
    )


def _scores(view: View, pair: Pair, rows: Rows, targets: Rows) -> Matrix:
    """Score each source word's row of targets, with ever more of the CSLS penalty taken off."""
    retriever = view.retriever(*pair, "csls")
    penalties = retriever.penalties(targets.ravel()).reshape(targets.shape)
    return retriever.cosines(rows, targets) - PENALTY_WEIGHTS[:, None, None] * penalties / 2
