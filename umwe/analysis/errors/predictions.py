"""One pair's test words as a table: the gold, the prediction, and what is known about an error."""

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory, on_disk
from umwe.analysis.errors.causes import CAUSES, RULES_VERSION, find_causes
from umwe.analysis.evaluation.accuracy import DEPTH, TestSet, was_learned
from umwe.analysis.translation.ranking import DEEPEST_RANK, is_small, surveyed
from umwe.analysis.view import View
from umwe.core.choices import Pair, pair_name
from umwe.core.linalg import Arrays
from umwe.core.retrieval.retriever import among
from umwe.data.dictionaries.collection import Gold, read_gold

RIGHT = "right"
# Where a survey would take too long, hubs are found from this many frequent words.
ATTRACTED_WORDS = 3000


def deepest_rank(view: View, pair: Pair) -> int:
    """In a large vocabulary, each further rank of each error costs a pass over all the words."""
    return DEEPEST_RANK if is_small(view, pair) else DEPTH


def outcomes(view: View, test: TestSet) -> pd.DataFrame:
    """Without the words that the run learned from. `gold_rank` is missing past `deepest_rank`."""

    def build() -> pd.DataFrame:
        key = "errors", RULES_VERSION, view.key, test.key
        found = on_disk(key, lambda: _examine(view, test))
        words, targets = view.words(test.pair[0])[test.sources], view.words(test.pair[1])
        wrong, answers = found["rank"] > 1, test.answers(targets)
        predicted = test.gold[1][_first_gold(test) + found["answer"]]
        predicted[wrong] = found["predicted"]

        def for_errors(values: np.ndarray, otherwise: object) -> np.ndarray:
            column = np.full(len(wrong), otherwise, object if isinstance(otherwise, str) else float)
            column[wrong] = values
            return column

        table = pd.DataFrame(
            {
                "pair": pair_name(*test.pair),
                "word": words,
                "gold": [", ".join(gold) for gold in answers],
                "prediction": targets[predicted],
                "right": ~wrong,
                "gold_rank": pd.arrays.IntegerArray(found["rank"], found["rank"] > DEEPEST_RANK),
                "cause": for_errors(np.array(list(CAUSES))[found["cause"]], RIGHT),
                "frequency_rank": test.sources + 1,
                "gold_count": list(map(len, answers)),
                "identical": [word in gold for word, gold in zip(words, answers)],
                "attracts": for_errors(found["attracts"], np.nan),
                "votes": for_errors(found["votes"], np.nan),
                "aligned": view.aligned(*test.pair),
            }
        )
        return table[~was_learned(view, test)]

    return in_memory(("outcomes", view.key, test.key), build, lambda table: 150 * len(table))


def unknown_words(view: View, gold: Gold, test: TestSet) -> pd.DataFrame:
    """Test words that cannot be scored, since they or all their translations are unknown."""
    source, target = map(view.vocabulary, test.pair)
    path = gold.test_file(*test.pair)
    listed: dict[str, list[str]] = {}
    scored = set(view.words(test.pair[0])[test.sources])
    for word, answer in read_gold(path, source, target)[0] if path and test.coverage < 100 else ():
        if word not in scored:
            listed.setdefault(word, []).append(answer)
    rows = [
        (
            pair_name(*test.pair),
            word,
            ", ".join(answers),
            "its translations" if word in source.rows else "the word",
        )
        for word, answers in listed.items()
    ]
    return pd.DataFrame(rows, columns=["pair", "word", "gold", "unknown"])


def _first_gold(test: TestSet) -> np.ndarray:
    return test.gold[0].searchsorted(test.sources)


def _examine(view: View, test: TestSet) -> Arrays:
    """In small types, with an error's details only for the errors: the demo runs ship with it."""
    retriever, starts = view.retriever(*test.pair), _first_gold(test)
    if sides := surveyed(view, test.pair):
        chosen = sides[0].best
        predicted = chosen[test.sources]
    else:
        rows = np.union1d(np.arange(min(ATTRACTED_WORDS, len(retriever.source))), test.sources)
        chosen = retriever.best(retriever.source[rows], 1)[1][:, 0]
        predicted = chosen[rows.searchsorted(test.sources)]
    owners = test.sources.searchsorted(test.gold[0])
    hits = np.flatnonzero(test.gold[1] == predicted[owners])
    answer = np.zeros(len(starts), np.uint16)
    answer[owners[hits]] = hits - starts[owners[hits]]
    wrong = np.setdiff1d(np.arange(len(starts)), owners[hits])

    sources, asked = test.sources[wrong], np.isin(owners, wrong)
    wanted = np.stack([wrong.searchsorted(owners[asked]), test.gold[1, asked]])
    depth = deepest_rank(view, test.pair)
    merits, candidates = retriever.best(retriever.source[sources], depth, wanted)
    right = among(sources, candidates, test.gold)
    rank = np.ones(len(starts), np.int8)
    rank[wrong] = np.where(right.any(1), right.argmax(1) + 1, DEEPEST_RANK + 1).clip(2)
    answers = np.split(test.gold[1], starts[1:])
    errors = pd.DataFrame(
        {
            "source": sources,
            "predicted": predicted[wrong],
            "gold": [answers[place].tolist() for place in wrong],
            "rank": rank[wrong],
            "csls": retriever.scores(retriever.source[sources], merits)[:, 0],
            "attracts": np.bincount(chosen)[predicted[wrong]],
        }
    )
    causes, votes = find_causes(view, test.pair, errors)
    return {
        "rank": rank,
        "answer": answer,
        "predicted": predicted[wrong].astype(np.min_scalar_type(len(retriever.target))),
        "attracts": errors["attracts"].to_numpy().astype(np.uint16),
        "cause": causes.astype(np.int8),
        "votes": votes.astype(np.int8),
    }
