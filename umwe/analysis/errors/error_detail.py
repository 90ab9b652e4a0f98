"""Explains one test word: the words around it in both languages, and what other runs said."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.runs.folder import RunFolder

OWN_NEIGHBOURS = 6


def neighbourhoods(view: View, pair: Pair, word: str, targets: Sequence[str]) -> pd.DataFrame:
    """Place a word, its own neighbours and some target words on the plane that fits them best."""
    retriever, row = view.retriever(*pair, "cosine"), view.vocabulary(pair[0]).rows[word]
    _, [own] = retriever.source.nearest(retriever.source[np.array([row])], OWN_NEIGHBOURS)
    target_rows = view.vocabulary(pair[1]).rows
    foreign = np.array([target_rows[target] for target in dict.fromkeys(targets)], np.int64)
    vectors = np.concatenate([retriever.source[own], retriever.target[foreign]])
    left, values, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    x, y = (left * values)[:, :2].T
    words = [*view.words(pair[0])[own], *view.words(pair[1])[foreign]]
    languages = [pair[0]] * len(own) + [pair[1]] * len(foreign)
    return pd.DataFrame(
        {"word": words, "language": languages, "x": x, "y": y, "cosine": vectors @ vectors[0]}
    )


def baselines(view: View, pair: Pair, runs: Iterable[RunFolder]) -> list[View]:
    """Pick one finished run of each other method on the same vectors, the nearest in time."""
    own = view.record
    found: dict[str, View] = {}
    for other in sorted(map(View, runs), key=lambda other: abs(other.record.created - own.created)):
        if all(x in other.languages and other.words_key(x) == view.words_key(x) for x in pair):
            found.setdefault(other.record.config.method, other)
    return [other for method, other in found.items() if method != own.config.method]


def translations_by_run(
    views: Sequence[View], pair: Pair, word: str, gold: Sequence[str]
) -> pd.DataFrame:
    """Return each run's best translation of a word, and whether it is a gold one."""
    rows = []
    for view in views:
        said = rank_translations(view, [word], *pair, 1)["translation"][0]
        rows.append(
            (view.folder.name, view.record.config.method, said, said in gold, view.aligned(*pair))
        )
    return pd.DataFrame(rows, columns=["run", "method", "translation", "in_gold", "aligned"])
