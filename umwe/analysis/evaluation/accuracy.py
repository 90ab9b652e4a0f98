"""Scoring translations against a gold dictionary."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from umwe.analysis.cache import on_disk
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import Pair, Retrieval, pair_name
from umwe.core.linalg import Arrays, Rows
from umwe.core.retrieval.retriever import among
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import IDENTICAL, Gold, read_gold
from umwe.data.files.atomic import digest

BANDS = [0, 1000, 2000, 4000, 8000, 16_000, 50_000, np.inf]
DEPTH = 10
MISSED = DEPTH + 1
MEASURES = {"p1": "P@1", "p5": "P@5", "p10": "P@10", "mrr": "MRR@10"}


@dataclass(frozen=True, eq=False)
class TestSet:
    """A dictionary's pairs whose two words are both in the vocabularies."""

    pair: Pair
    key: tuple[object, ...]
    gold: Rows  # (2, pairs), sorted by source row
    listed: int  # Distinct source words in the file, known or not.
    notes: list[str]  # What was swapped or left out when the file was read.
    spelled_alike: bool  # The pairs are the words that both vocabularies spell alike.

    @cached_property
    def sources(self) -> Rows:
        return np.unique(self.gold[0])

    def answers(self, words: np.ndarray) -> list[list[str]]:
        """Each source word's gold translations, given the target language's words."""
        found = words[self.gold[1]].tolist()
        starts = self.gold[0].searchsorted(self.sources).tolist()
        return [found[a:b] for a, b in pairwise([*starts, len(found)])]

    @property
    def coverage(self) -> float:
        return 100 * len(self.sources) / max(self.listed, 1)


def load_test_set(view: View, gold: Gold, source: str, target: str) -> TestSet | None:
    if not (path := gold.test_file(source, target)):
        return None

    def read() -> Arrays:
        sides = view.vocabulary(source), view.vocabulary(target)
        pairs, turned, notes = read_gold(path, *sides)
        facts = np.array([len({a for a, _ in pairs}), turned])
        arrays = {"gold": find_pairs(pairs, *sides).astype(np.int32), "facts": facts}
        if notes:
            arrays["notes"] = np.frombuffer(json.dumps(notes).encode(), np.uint8)
        return arrays

    # A user's file is also known by its name, which says which column is which.
    file_key = digest(path) if gold == Gold() else (digest(path), path.name, source, target)
    key = "test words", file_key, view.words_key(source), view.words_key(target)
    arrays = on_disk(key, read)
    rows, listed = arrays["gold"].astype(np.int64), int(arrays["facts"][0])
    notes = json.loads(arrays["notes"].tobytes()) if "notes" in arrays else []
    return TestSet((source, target), key, rows, listed, notes, spelled_alike=path == IDENTICAL)


def load_test_sets(view: View, gold: Gold) -> list[TestSet]:
    found = (load_test_set(view, gold, *pair) for pair in permutations(view.languages, 2))
    return [test for test in found if test and test.gold.size]


def dictionary_notes(view: View, gold: Gold) -> list[str]:
    """Say which of the given files, lines and pairs are not used for testing, and why."""
    if gold == Gold():
        return []
    notes = gold.unused_files(view.languages)
    for pair in permutations(view.languages, 2):
        test = load_test_set(view, gold, *pair)
        notes += test.notes if test else []
        if test and not test.gold.size:
            notes.append(f"{pair_name(*pair)}: no pair has both its words in the vocabularies.")
        elif test and was_learned(view, test).all():
            notes.append(f"{pair_name(*pair)}: the run learned from every word that is listed.")
        elif not test and (learning := gold.learning_file(*pair)):
            notes.append(f"Did not use {learning.name}: it is for learning, not for testing.")
    return list(dict.fromkeys(notes))


def ranks_of(view: View, test: TestSet, rule: Retrieval, depth: int) -> np.ndarray:
    """For each source word, the rank of its best gold translation, or MISSED beyond `depth`."""
    retriever = view.retriever(*test.pair, rule)
    wanted = np.stack([np.searchsorted(test.sources, test.gold[0]), test.gold[1]])
    _, found = retriever.best(retriever.source[test.sources], depth, wanted)
    return first_right(among(test.sources, found, test.gold))


def gold_ranks(view: View, test: TestSet, rule: Retrieval) -> np.ndarray:
    key = "ranks", view.key, test.key, rule
    return on_disk(key, lambda: {"ranks": ranks_of(view, test, rule, DEPTH)})["ranks"]


def was_learned(view: View, test: TestSet) -> np.ndarray:
    """For each source word, whether the map under test saw one of its gold pairs."""
    record, (source, target) = view.record, test.pair
    seen = [np.zeros((2, 0), np.int64)]
    # A run that started from words spelled alike has seen no gold pair, but it has seen those.
    learned = view.seeds if test.spelled_alike else record.learned
    if (source, target) in learned:
        seen.append(view.seeds[source, target])
    if record.config.joint and (target, source) in learned:
        seen.append(view.seeds[target, source][::-1])
    taught = among(test.gold[0], test.gold[1][:, None], np.hstack(seen))[:, 0]
    return np.isin(test.sources, test.gold[0, taught])


def first_right(right: np.ndarray) -> np.ndarray:
    """From which of each query's candidates are right, the rank of the first."""
    return np.where(right.any(1), right.argmax(1) + 1, MISSED).astype(np.int8)


def frequency_bands(ranks: ArrayLike) -> pd.Categorical:
    labels = [f"{a + 1:,.0f}–{b:,.0f}" for a, b in pairwise(BANDS[:-1])]
    return pd.cut(np.asarray(ranks), BANDS, labels=[*labels, f"over {BANDS[-2]:,}"])


def precision(ranks: np.ndarray) -> dict[str, float]:
    at = {f"p{k}": 100 * float(np.mean(ranks <= k)) for k in (1, 5, 10)}
    return at | {"mrr": 100 * float(np.mean((ranks <= DEPTH) / ranks))}


def score_pairs(view: View, gold: Gold, rule: Retrieval = "csls") -> pd.DataFrame:
    """A row for each pair that has words to test on."""
    scores = {}
    for test in progress.steps(load_test_sets(view, gold)):
        if len(ranks := gold_ranks(view, test, rule)[~was_learned(view, test)]):
            scores[pair_name(*test.pair)] = precision(ranks) | {
                "queries": len(ranks),
                "left_out": len(test.sources) - len(ranks),
                "coverage": test.coverage,
                "aligned": view.aligned(*test.pair),
            }
    columns = [*MEASURES, "queries", "left_out", "coverage", "aligned"]
    return pd.DataFrame.from_dict(scores, "index", columns=columns).rename_axis("pair")
