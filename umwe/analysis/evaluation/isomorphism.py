"""How alike two languages' spaces are before any map, which bounds how well one can fit them."""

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
    rows = {}
    for test in progress.steps(load_test_sets(view, gold)):
        if len(ranks := gold_ranks(view, test, "csls")[~was_learned(view, test)]):
            rows[pair_name(*test.pair)] = (
                eigenvector_distance(*(_spectrum(view, language) for language in test.pair)),
                relational_similarity(view, test),
                precision(ranks)["p1"],
                view.aligned(*test.pair),
            )
    columns = ["eigenvector_distance", "relational_similarity", "p1", "aligned"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("pair")


def eigenvector_distance(first: np.ndarray, second: np.ndarray) -> float:
    """Søgaard, Ruder and Vulić's eigenvector similarity (2018), which is 0 for alike graphs."""
    count = min(int(np.searchsorted(v.cumsum(), 0.9 * v.sum())) + 1 for v in (first, second))
    return float(np.square(first[:count] - second[:count]).sum())


def relational_similarity(view: View, test: TestSet) -> float:
    """After Vulić, Ruder and Søgaard (2020): do close words have close translations?"""

    def compute() -> Arrays:
        rows = test.gold[:, test.gold[0].searchsorted(test.sources)[:WORDS]]
        above = np.triu_indices(rows.shape[1], 1)
        cosines = [
            ((x := view.unit_vectors(language, own)) @ x.T)[above]
            for language, own in zip(test.pair, rows)
        ]
        return {
            "r": np.array(np.corrcoef(np.stack(cosines))[0, 1] if rows.shape[1] > 2 else np.nan)
        }

    return float(on_disk(("relational", test.key, *map(view.space_key, test.pair)), compute)["r"])


def _spectrum(view: View, language: str) -> np.ndarray:
    """The Laplacian's eigenvalues, largest first, for the graph of nearest frequent words."""

    def compute() -> Arrays:
        words = view.unit_vectors(language, slice(WORDS))
        links = np.zeros((len(words), len(words)), np.float32)
        np.put_along_axis(links, faiss_search(words, words, LINKS + 1)[1][:, 1:], 1, axis=1)
        links = np.maximum(links, links.T)
        return {"values": np.linalg.eigvalsh(np.diag(links.sum(1)) - links)[::-1]}

    return on_disk(("spectrum", view.space_key(language)), compute)["values"]
