"""The best translations of some words, as a frame."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from umwe.analysis.view import View
from umwe.core.choices import Retrieval
from umwe.core.errors import InputError

DEEPEST_RANK = 100


def rank_translations(
    view: View, words: Sequence[str], source: str, target: str, k: int, rule: Retrieval = "csls"
) -> pd.DataFrame:
    """k rows for each distinct word, as typed. An unknown word has none."""
    view.check(source, target)
    if not 1 <= k <= DEEPEST_RANK:
        raise InputError(f"Ask for 1 to {DEEPEST_RANK} candidates, not {k}.")
    vocabulary = view.vocabulary(source)
    known = {word: row for word in words if (row := vocabulary.find(word.strip())) is not None}
    retriever = view.retriever(source, target, rule)
    queries = retriever.source[list(known.values())]
    merits, rows = retriever.best(queries, k)
    cosines = [retriever.target[found] @ query for query, found in zip(queries, rows)]
    return pd.DataFrame(
        {
            "word": np.repeat(np.array(list(known), object), rows.shape[1]),
            "language": target,
            "rank": np.tile(np.arange(1, rows.shape[1] + 1), len(known)),
            "translation": view.words(target)[rows.ravel()],
            "score": retriever.scores(queries, merits).ravel(),
            "cosine": np.ravel(cosines),
            "aligned": view.aligned(source, target),
        }
    )
