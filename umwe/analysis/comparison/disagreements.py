"""Lists the words behind one pair of a comparison: which run got each right, and what both said."""

import numpy as np
import pandas as pd

from umwe.analysis.cache import on_disk
from umwe.analysis.comparison.scores import Comparison
from umwe.analysis.evaluation.accuracy import TestSet, known_pairs
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.core.linalg import Arrays, Rows
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.data.dictionaries.collection import Gold

OUTCOMES = ["both right", "only A", "only B", "neither"]


def word_table(comparison: Comparison, pair: Pair, a: str, b: str) -> pd.DataFrame:
    """Return a row for each test word of a pair, with the translations of entries A and B.

    For a pivot run it adds the word at the halfway point, and the hop that went wrong.
    """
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
        hops = view.alignment.hops(source, target)
        if len(hops) == 2:
            halfway = predict(view, hops[0], rows, comparison.rule)
            table[f"{side} halfway"] = view.words(hops[0][1])[halfway]
            blame = _wrong_hops(view, comparison.gold, hops, rows, halfway, shared.tests[name])
            table[f"{side} wrong hop"] = np.where(shared.ranks[name] == 1, "", blame)
    return table


def predict(view: View, pair: Pair, rows: Rows, rule: Retrieval) -> Rows:
    """Return the best target of each of these source words, from the cache."""

    def compute() -> Arrays:
        return {"best": view.retriever(*pair, rule).best_target(rows).astype(np.int32)}

    return on_disk(("best", view.key, pair, rows.tolist(), rule), compute)["best"].astype(np.int64)


def _wrong_hops(
    view: View, gold: Gold, hops: list[Pair], rows: Rows, halfway: Rows, test: TestSet
) -> np.ndarray:
    """Say which of a pivot run's two hops would be at fault for each word.

    It is the second if the halfway word is right by either hop's dictionary.
    """
    first, second = (known_pairs(view, gold, hop) for hop in hops)
    ends = pd.DataFrame(test.gold.T, columns=["source", "target"]).merge(
        pd.DataFrame(second.T, columns=["middle", "target"])
    )
    accepted = np.hstack([first, ends[["source", "middle"]].to_numpy().T])
    right = in_lexicon(rows, halfway, accepted)
    return np.select([right, np.isin(rows, accepted[0])], ["second", "first"], "unknown")
