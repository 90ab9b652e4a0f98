"""Measures how alike two languages' spaces are before any map, which limits how well one fits."""

import numpy as np
import pandas as pd

from umwe.analysis.cache import on_disk
from umwe.analysis.evaluation.accuracy import (
    TestSet,
    gold_ranks,
    load_test_sets,
    precision,
    was_learned,
)
from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import pair_name
from umwe.core.linalg import Arrays
from umwe.data.dictionaries.collection import Gold

WORDS = 1000
LINKS = 10


def difficulty(view: View, gold: Gold) -> pd.DataFrame:
    """Return both measures of each pair that has test words, beside its P@1."""
    rows = {}
    for test in progress.steps(load_test_sets(view, gold)):
        ranks = gold_ranks(view, test, "csls")[~was_learned(view, test)]
        if len(ranks):
            rows[pair_name(*test.pair)] = (
                eigenvector_distance(*(_spectrum(view, language) for language in test.pair)),
                relational_similarity(view, test),
                precision(ranks)["p1"],
                view.aligned(*test.pair),
            )
    columns = ["eigenvector_distance", "relational_similarity", "p1", "aligned"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("pair")


def eigenvector_distance(first: np.ndarray, second: np.ndarray) -> float:
    """Compare two graphs by their spectra, as Søgaard, Ruder and Vulić (2018) do. Alike is 0."""
    count = min(int(np.searchsorted(v.cumsum(), 0.9 * v.sum())) + 1 for v in (first, second))
    return float(np.square(first[:count] - second[:count]).sum())


def relational_similarity(view: View, test: TestSet) -> float:
    """Correlate the cosines among some words with the cosines among their gold translations.

    This follows Vulić, Ruder and Søgaard (2020).
    """

    def compute() -> Arrays:
        pairs = test.gold[:, test.starts[:WORDS]]  # Each word with its most frequent translation.
        if pairs.shape[1] < 3:
            return {"r": np.array(np.nan)}
        above_diagonal = np.triu_indices(pairs.shape[1], 1)
        sides = [view.unit_vectors(language, rows) for language, rows in zip(test.pair, pairs)]
        cosines = [(vectors @ vectors.T)[above_diagonal] for vectors in sides]
        return {"r": np.array(np.corrcoef(cosines)[0, 1])}

    return float(on_disk(("relational", test.key, *map(view.space_key, test.pair)), compute)["r"])


def _spectrum(view: View, language: str) -> np.ndarray:
    """Return the Laplacian's eigenvalues, largest first, of the frequent words' neighbour graph."""

    def compute() -> Arrays:
        words = view.unit_vectors(language, slice(WORDS))
        links = np.zeros((len(words), len(words)), np.float32)
        np.put_along_axis(links, faiss_search(words, words, LINKS + 1)[1][:, 1:], 1, axis=1)
        links = np.maximum(links, links.T)
        return {"values": np.linalg.eigvalsh(np.diag(links.sum(1)) - links)[::-1]}

    return on_disk(("spectrum", view.space_key(language)), compute)["values"]
