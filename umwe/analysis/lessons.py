"""Computes the numbers that the Learn page shows, from the demo runs."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from umwe.analysis.cache import on_disk
from umwe.analysis.comparison.disagreements import predict
from umwe.analysis.evaluation.accuracy import known_pairs, load_test_set
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Arrays, Matrix, Rows, polar, principal_axes, unit
from umwe.core.retrieval.lexicon import in_lexicon, mutual_neighbours
from umwe.core.retrieval.retriever import Retriever
from umwe.data.dictionaries.collection import Gold

CLOUD = {
    "dog": "perro", "cat": "gato", "horse": "caballo", "bird": "pájaro", "two": "dos",
    "five": "cinco", "ten": "diez", "government": "gobierno", "law": "ley", "election": "elección",
    "water": "agua", "bread": "pan", "mother": "madre",
}  # fmt: skip
LEXICON_PAIR, HUB_PAIR, HOP_PAIR = ("en", "es"), ("de", "en"), ("de", "fr")
FIRST_PAIRS = [5, 10, 20, 40, 100]
LEXICON_WORDS, LEXICON_AXES, ROUNDS = 2000, 64, 8


def two_clouds(view: View) -> tuple[Matrix, Matrix]:
    """Return the same few words in English and Spanish, each on its own two principal axes."""
    clouds = []
    for language, words in (("en", CLOUD), ("es", CLOUD.values())):
        vectors = view.unit_vectors(
            language, np.array([view.vocabulary(language).rows[w] for w in words])
        )
        flat = (vectors - vectors.mean(0)) @ principal_axes(vectors, 2)
        clouds.append(flat / np.linalg.norm(flat, axis=1).mean())
    return clouds[0], clouds[1]


def plane_rotation(degrees: float, mirrored: bool) -> Matrix:
    """Return the 2 x 2 matrix that mirrors a plane if asked, and then rotates it."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return (np.diag([1, -1 if mirrored else 1]) @ [[cos, sin], [-sin, cos]]).astype(np.float32)


def rotation_angle(rotation: Matrix) -> tuple[int, bool]:
    """Undo `plane_rotation`: return a matrix's whole degrees, and whether it mirrors."""
    degrees = np.degrees(np.arctan2(rotation[0, 1], rotation[0, 0]))
    return round(degrees) % 360, bool(np.linalg.det(rotation) < 0)


class Refinement(NamedTuple):
    """The lexicon of each round of refinement, and how many of its pairs are right and wrong."""

    lexica: list[Rows]
    scores: pd.DataFrame


def refine_from(view: View, first_pairs: int, pair: Pair = LEXICON_PAIR) -> Refinement:
    """Run Algorithm 2 for two languages, starting from a few of the pairs that MAT found."""

    def compute() -> Arrays:
        x, y = (view.unit_vectors(language, slice(LEXICON_WORDS)) for language in pair)
        x_map, y_map = View(view.folder, "mat").pair(*pair)
        found = _induce_lexicon(unit(x @ x_map), unit(y @ y_map))
        drawn = np.random.default_rng(0).permutation(found.shape[1])[:first_pairs]
        lexica = [found[:, np.sort(drawn)]]
        x, y = (unit(v @ principal_axes(v, LEXICON_AXES)) for v in (x, y))
        for _ in range(ROUNDS):
            sources, targets = lexica[-1]
            lexica.append(_induce_lexicon(x @ polar(x[sources].T @ y[targets]), y))
        return {str(number): lexicon.astype(np.int16) for number, lexicon in enumerate(lexica)}

    lexica = [
        rows.astype(np.int64)
        for rows in on_disk(("lesson", view.key, pair, first_pairs), compute).values()
    ]
    marks = [in_gold(view, pair, lexicon) for lexicon in lexica]
    scores = [(len(mark), mark.sum(), (~mark).sum()) for mark in marks]  # Sums skip the unlisted.
    return Refinement(lexica, pd.DataFrame(scores, columns=["pairs", "right", "wrong"]))


def in_gold(view: View, pair: Pair, lexicon: Rows) -> pd.Series:
    """Tell whether the dictionary has each pair. It is missing for a word that is not listed."""
    gold = known_pairs(view, Gold(), pair)
    right = in_lexicon(lexicon[0], lexicon[1], gold)
    return pd.Series(pd.arrays.BooleanArray(right, ~np.isin(lexicon[0], gold[0])))


def hub_errors(view: View, pair: Pair = HUB_PAIR) -> pd.DataFrame:
    """List the words that cosine gets wrong and CSLS right, those of the largest hubs first."""
    test = load_test_set(view, Gold(), *pair)
    assert test
    gold, rows = test.gold, test.sources
    by_cosine, by_csls = predict(view, pair, rows, "cosine"), predict(view, pair, rows, "csls")
    right = in_lexicon(rows[:, None], np.column_stack([by_cosine, by_csls]), gold)
    columns = {
        "word": view.words(pair[0])[rows],
        "by cosine": view.words(pair[1])[by_cosine],
        "by CSLS": view.words(pair[1])[by_csls],
    }
    table = pd.DataFrame(columns).assign(
        **{"words that it draws": np.bincount(by_cosine)[by_cosine]}
    )
    table = table[~right[:, 0] & right[:, 1]].sort_values(
        "words that it draws", ascending=False, kind="stable"
    )
    table.attrs = dict(zip(("cosine", "csls"), (100 * right.mean(0)).tolist()))
    return table


def _induce_lexicon(x: Matrix, y: Matrix) -> Rows:
    """Return the words that are each other's best match by CSLS."""
    forward = Retriever.between(x, y).best_target(np.arange(len(x)))
    return mutual_neighbours(forward, Retriever.between(y, x).best_target(np.arange(len(y))))
