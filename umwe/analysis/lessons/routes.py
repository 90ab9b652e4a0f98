"""Compares the joint, pivot and direct demos on one pair, and finds words that the pivot loses."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from umwe.analysis.comparison.disagreements import predict
from umwe.analysis.evaluation.accuracy import known_pairs, load_test_set
from umwe.analysis.lessons.examples import first_forms, is_example, spelled, stems
from umwe.analysis.view import View
from umwe.core.choices import Method, Pair
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.core.settings.methods import pivot_of
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import DEMO, demo_run

DETOURS, BORROWED_WORDS = 3, 1000


class Detour(NamedTuple):
    """A word that the joint run gets right, and the pivot run gets wrong."""

    word: str
    halfway: str
    by_pivot: str
    by_joint: str


class Routes(NamedTuple):
    """How three ways of joining many languages do on one pair."""

    accuracies: dict[Method, float]
    detours: list[Detour]


def demo_views() -> dict[Method, View]:
    """Open the bundled joint run, and its pivot and direct baselines."""
    names: dict[Method, str] = {
        "mat-mpsr": DEMO,
        "pivot": f"{DEMO}-pivot",
        "direct": f"{DEMO}-direct",
    }
    return {method: View(demo_run(name)) for method, name in names.items()}


def pair_with_a_detour(languages: Sequence[str], pair: Pair) -> Pair:
    """Return the pair, with another language in place of the pivot, which needs no detour."""
    pivot = pivot_of(languages)
    spare = next(language for language in languages if language not in (pivot, *pair))
    source, target = (spare if language == pivot else language for language in pair)
    return source, target


def compare_routes(views: Mapping[Method, View], pair: Pair) -> Routes:
    """Score the runs, and pick words that the pivot loses although its first hop is right."""
    joint, (source, target) = views["mat-mpsr"], pair
    pivot = pivot_of(joint.languages)
    test = load_test_set(joint, Gold(), *pair)
    assert test
    rows, gold = test.sources, known_pairs(joint, Gold(), pair)
    said = {method: predict(view, pair, rows, "csls") for method, view in views.items()}
    right = {method: in_lexicon(rows, best, gold) for method, best in said.items()}
    halfway = predict(views["pivot"], (source, pivot), rows, "csls")

    steps = [(source, rows), (pivot, halfway), (target, said["pivot"]), (target, said["mat-mpsr"])]
    lost = right["mat-mpsr"] & ~right["pivot"]
    lost &= np.all([is_example(joint, *step) for step in steps], axis=0)
    # Every vocabulary holds some English, which would only puzzle the reader here.
    lost &= ~np.isin(joint.words(target)[said["pivot"]], joint.words(pivot)[:BORROWED_WORDS])
    # A synonym or another form of the right word is no telling error, so the least alike go first.
    wrong, wanted = (joint.unit_vectors(*step) for step in steps[2:])
    likeness = np.vecdot(wrong, wanted) + (stems(joint, *steps[2]) == stems(joint, *steps[3]))
    first_hop_right = in_lexicon(rows, halfway, known_pairs(joint, Gold(), (source, pivot)))
    ranked = np.lexsort((likeness, ~first_hop_right, ~lost))[: lost.sum()]
    chosen = ranked[first_forms(joint, source, rows[ranked])][:DETOURS]
    columns = [spelled(joint, language, found[chosen]) for language, found in steps]
    accuracies = {method: 100 * float(marks.mean()) for method, marks in right.items()}
    return Routes(accuracies, [Detour(*words) for words in zip(*columns)])
