"""Builds the table of one pair's test words: the gold, the prediction, and each error's cause."""

import numpy as np
import pandas as pd

from umwe.analysis.cache import Key, from_disk, in_memory, on_disk
from umwe.analysis.errors.causes import find_causes
from umwe.analysis.errors.mistakes import Mistakes
from umwe.analysis.evaluation.accuracy import DEPTH, TestSet, was_learned
from umwe.analysis.translation.ranking import DEEPEST_RANK
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import Pair, pair_name
from umwe.core.linalg import Arrays, Rows
from umwe.core.retrieval.lexicon import first_gold_rank, in_lexicon
from umwe.data.dictionaries.collection import Gold, read_gold

RIGHT = "right"
"""The `cause` of a word that was translated correctly."""

# In a large vocabulary, hubs are found from the test words and this many frequent ones.
ATTRACTED_WORDS = 3000


def deepest_rank(view: View, pair: Pair) -> int:
    """Return how far down an error's gold translation is looked for.

    In a large vocabulary, each further rank of each error costs a pass over all the words.
    """
    return DEPTH if _must_be_brief(view, pair) else DEEPEST_RANK


def prediction_table(view: View, test: TestSet) -> pd.DataFrame:
    """Return a row for each test word that the run did not learn from.

    `gold_rank` is missing past `deepest_rank`. `attracts` and `votes` are given only for errors.
    """

    def build() -> pd.DataFrame:
        found = on_disk(_key(view, test), lambda: _examine(view, test))
        words, targets = view.words(test.pair[0])[test.sources], view.words(test.pair[1])
        wrong, answers = found["rank"] > 1, test.answers(targets)
        predicted = test.gold[1][test.starts + found["answer"]]
        predicted[wrong] = found["predicted"]

        def only_for_errors(values: np.ndarray, otherwise: str | float) -> np.ndarray:
            column = np.full(len(wrong), otherwise, object if isinstance(otherwise, str) else float)
            column[wrong] = values
            return column

        causes = found["cause names"][found["cause"]]
        table = pd.DataFrame(
            {
                "pair": pair_name(*test.pair),
                "word": words,
                "gold": [", ".join(gold) for gold in answers],
                "prediction": targets[predicted],
                "right": ~wrong,
                "gold_rank": pd.arrays.IntegerArray(found["rank"], found["rank"] > DEEPEST_RANK),
                "cause": only_for_errors(causes, RIGHT),
                "frequency_rank": test.sources + 1,
                "gold_count": list(map(len, answers)),
                "identical": [word in gold for word, gold in zip(words, answers)],
                "attracts": only_for_errors(found["attracts"], np.nan),
                "votes": only_for_errors(found["votes"], np.nan),
                "aligned": view.aligned(*test.pair),
            }
        )
        return table[~was_learned(view, test)]

    return in_memory(("predictions", view.key, test.key), build, lambda table: 150 * len(table))


def is_examined(view: View, test: TestSet) -> bool:
    """Tell whether a pair's table can be built at once, from the cache on disk."""
    return from_disk(_key(view, test)) is not None


def unknown_words(view: View, gold: Gold, test: TestSet) -> pd.DataFrame:
    """List the test words that cannot be scored, as they or all their translations are unknown."""
    source, target = map(view.vocabulary, test.pair)
    path = gold.test_file(*test.pair)
    unscored: dict[str, list[str]] = {}
    if path and test.coverage < 100:
        scored = set(view.words(test.pair[0])[test.sources])
        for word, answer in read_gold(path, source, target)[0]:
            if word not in scored:
                unscored.setdefault(word, []).append(answer)
    rows = []
    for word, answers in unscored.items():
        unknown = "its translations" if word in source.rows else "the word"
        rows.append((pair_name(*test.pair), word, ", ".join(answers), unknown))
    return pd.DataFrame(rows, columns=["pair", "word", "gold", "unknown"])


def _key(view: View, test: TestSet) -> Key:
    return "errors", view.key, test.key


def _must_be_brief(view: View, pair: Pair) -> bool:
    """Tell whether the vocabulary is large, or is the provisional part of a large one."""
    return view.is_large(*pair) or view.limit is not None


def _examine(view: View, test: TestSet) -> Arrays:
    """Translate the test words, and find each error's gold rank and cause.

    The demo runs come with this result, so it is small. A right word's prediction is stored as its
    place among the word's gold `answer`s, and the other arrays cover only the errors.
    """
    retriever = view.retriever(*test.pair)
    with progress.part(0, 0.5):
        predicted, attracts = _first_choices(view, test)
    owners = test.sources.searchsorted(test.gold[0])
    hits = np.flatnonzero(test.gold[1] == predicted[owners])
    answer = np.zeros(len(test.sources), np.uint16)
    answer[owners[hits]] = hits - test.starts[owners[hits]]
    wrong = np.setdiff1d(np.arange(len(test.sources)), owners[hits])

    sources, rank = test.sources[wrong], np.ones(len(test.sources), np.int8)
    with progress.part(0.5, 0.9):
        merits, candidates = retriever.best(sources, deepest_rank(view, test.pair), test.gold)
    is_gold = in_lexicon(sources[:, None], candidates, test.gold)
    rank[wrong] = first_gold_rank(is_gold, DEEPEST_RANK + 1).clip(2)  # Even after a tie for first.

    answers = np.split(test.gold[1], test.starts[1:])
    mistakes = Mistakes(
        view,
        test.pair,
        sources,
        predicted=predicted[wrong],
        gold=[answers[place] for place in wrong],
        gold_rank=rank[wrong],
        csls=retriever.scores(sources, merits)[:, 0],
        attracts=attracts[wrong],
    )
    cause_names, causes = np.unique(find_causes(mistakes), return_inverse=True)
    return {
        "rank": rank,
        "answer": answer,
        "predicted": mistakes.predicted.astype(np.min_scalar_type(len(retriever.target))),
        "attracts": mistakes.attracts.astype(np.uint16),
        "cause names": cause_names,
        "cause": causes.astype(np.int8),
        "votes": mistakes.votes.astype(np.int8),
    }


def _first_choices(view: View, test: TestSet) -> tuple[Rows, np.ndarray]:
    """Return each test word's best target, and how many source words have that as their best."""
    counted = np.arange(view.size(test.pair[0]))
    if _must_be_brief(view, test.pair):
        counted = np.union1d(counted[:ATTRACTED_WORDS], test.sources)
    chosen = view.retriever(*test.pair).best_target(counted)
    predicted = chosen[counted.searchsorted(test.sources)]
    return predicted, np.bincount(chosen)[predicted]
