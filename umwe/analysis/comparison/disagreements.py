"""The words behind one cell of a comparison: who got each right, and what they said."""

import numpy as np
import pandas as pd

from umwe.analysis.cache import on_disk
from umwe.analysis.comparison.scores import Comparison
from umwe.analysis.evaluation.accuracy import TestSet
from umwe.analysis.translation.ranking import known_pairs
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.core.linalg import Arrays, Rows
from umwe.core.retrieval.retriever import among
from umwe.data.dictionaries.collection import Gold

OUTCOMES = ["both right", "only A", "only B", "neither"]


def word_table(comparison: Comparison, pair: Pair, a: str, b: str) -> pd.DataFrame:
    """For a pivot run it adds the word at the halfway point, and the hop that went wrong."""
    shared, (source, target) = comparison.shared[pair], pair
    test, rows = shared.tests[a], shared.rows[a]
    gold = pd.Series(comparison.views[a].words(target)[test.gold[1]]).groupby(test.gold[0])
    outcome = 2 * (shared.ranks[a] != 1) + (shared.ranks[b] != 1)
    table = pd.DataFrame(
        {
            "word": shared.words,
            "outcome": np.array(OUTCOMES)[outcome],
            "gold": gold.agg(", ".join)[rows].to_numpy(),
        }
    )
    for side, name in (("A", a), ("B", b)):
        view, rows = comparison.views[name], shared.rows[name]
        table[f"{side} says"] = view.words(target)[predict(view, pair, rows, comparison.rule)]
        if len(hops := view.alignment.hops(source, target)) == 2:
            halfway = predict(view, hops[0], rows, comparison.rule)
            table[f"{side} halfway"] = view.words(hops[0][1])[halfway]
            blame = _blame(view, comparison.gold, hops, rows, halfway, shared.tests[name])
            table[f"{side} wrong hop"] = np.where(shared.ranks[name] == 1, "", blame)
    return table


def predict(view: View, pair: Pair, rows: Rows, rule: Retrieval) -> Rows:
    def compute() -> Arrays:
        retriever = view.retriever(*pair, rule)
        return {"best": retriever.best(retriever.source[rows], 1)[1][:, 0].astype(np.int32)}

    return on_disk(("best", view.key, pair, rows.tolist(), rule), compute)["best"].astype(np.int64)


def _blame(
    view: View, gold: Gold, hops: list[Pair], rows: Rows, halfway: Rows, test: TestSet
) -> np.ndarray:
    """The second hop is at fault if the halfway word is right by either hop's dictionary."""
    first, second = (known_pairs(view, gold, hop) for hop in hops)
    ends = pd.DataFrame(test.gold.T, columns=["source", "target"]).merge(
        pd.DataFrame(second.T, columns=["middle", "target"])
    )
    accepted = np.hstack([first, ends[["source", "middle"]].to_numpy().T])
    right = among(rows, halfway[:, None], accepted)[:, 0]
    return np.select([right, np.isin(rows, accepted[0])], ["second", "first"], "unknown")
