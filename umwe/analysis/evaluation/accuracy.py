"""Scores a run's translations against a gold dictionary, by P@k and mean reciprocal rank."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from umwe.analysis.cache import on_disk
from umwe.analysis.view import View, for_each_pair
from umwe.core.choices import Pair, Retrieval, pair_name
from umwe.core.linalg import Arrays, Rows
from umwe.core.retrieval.lexicon import first_gold_rank, in_lexicon
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import IDENTICAL, Gold, read_gold
from umwe.data.files.atomic import digest
from umwe.runs.review.entries import reviewed_pairs, stored_entries

BANDS = [0, 1000, 2000, 4000, 8000, 16_000, 50_000, np.inf]
DEPTH = 10
MISSED = DEPTH + 1
"""The rank of a word with no gold translation among its first DEPTH candidates."""
MEASURES = {"p1": "P@1", "p5": "P@5", "p10": "P@10", "mrr": "MRR@10"}


@dataclass(frozen=True, eq=False)
class TestSet:
    """The pairs of a test dictionary whose two words are both in a run's vocabularies."""

    pair: Pair
    key: tuple[object, ...]
    gold: Rows  # (2, pairs), sorted by source row
    listed: int  # Distinct source words in the file, known or not.
    notes: list[str]  # What was swapped or left out when the file was read.
    spelled_alike: bool  # The pairs are the words that both vocabularies spell alike.

    @cached_property
    def sources(self) -> Rows:
        """The rows of the distinct source words, in order. Each is one question of the test."""
        return np.unique(self.gold[0])

    @cached_property
    def starts(self) -> Rows:
        """For each source word, the place in `gold` of its first pair."""
        return self.gold[0].searchsorted(self.sources)

    def answers(self, words: np.ndarray) -> list[list[str]]:
        """List each source word's gold translations, given the target language's words."""
        found = words[self.gold[1]].tolist()
        return [found[start:end] for start, end in pairwise([*self.starts.tolist(), len(found)])]

    @property
    def coverage(self) -> float:
        """The percentage of the file's source words that can be scored."""
        return 100 * len(self.sources) / max(self.listed, 1)


def load_test_set(view: View, gold: Gold, source: str, target: str) -> TestSet | None:
    """Read the test words of one pair, or return None if there is no dictionary for it."""
    path = gold.test_file(source, target)
    if not path:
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
    """Read the test words of every pair that has some."""
    found = (load_test_set(view, gold, *pair) for pair in permutations(view.languages, 2))
    return [test for test in found if test and test.gold.size]


def known_pairs(view: View, gold: Gold, pair: Pair) -> Rows:
    """Return the lexicon of both parts of a dictionary. It is for marking words, not for scores."""
    test, part = load_test_set(view, gold, *pair), gold.learning_file(*pair)
    found = [test.gold] if test else [np.zeros((2, 0), np.int64)]
    if part:
        sides = view.vocabulary(pair[0]), view.vocabulary(pair[1])

        def read() -> Arrays:
            return {"gold": find_pairs(read_gold(part, *sides)[0], *sides)}

        key = "learning words", digest(part), *map(view.words_key, pair)
        found.append(on_disk(key, read)["gold"])
    return np.hstack(found)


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
    """Return the rank of each word's best gold translation, or MISSED beyond `depth`."""
    _, found = view.retriever(*test.pair, rule).best(test.sources, depth, test.gold)
    return first_gold_rank(in_lexicon(test.sources[:, None], found, test.gold), MISSED)


def gold_ranks(view: View, test: TestSet, rule: Retrieval) -> np.ndarray:
    """Return the rank of each word's best gold translation, down to DEPTH, from the cache."""
    key = "ranks", view.key, test.key, rule
    return on_disk(key, lambda: {"ranks": ranks_of(view, test, rule, DEPTH)})["ranks"]


def was_learned(view: View, test: TestSet) -> np.ndarray:
    """Tell for each source word whether the map under test saw one of its gold pairs.

    For a retrained run, so did every word that the user had reviewed.
    """
    record, (source, target) = view.record, test.pair
    seen = [np.zeros((2, 0), np.int64)]
    # A run that started from words spelled alike has seen no gold pair, but it has seen those.
    learned = view.seeds if test.spelled_alike else record.learned
    if (source, target) in learned:
        seen.append(view.seeds[source, target])
    if record.config.joint and (target, source) in learned:
        seen.append(view.seeds[target, source][::-1])
    taught = in_lexicon(test.gold[0], test.gold[1], np.hstack(seen))
    return np.isin(test.sources, [*test.gold[0, taught], *_reviewed_rows(view, test.pair)])


def _reviewed_rows(view: View, pair: Pair) -> list[int]:
    """List the source words that were reviewed before a retraining, or given as a correction."""
    stored = stored_entries(view.folder)
    if not stored.reviewed:
        return []
    words = [word for word, _ in reviewed_pairs(stored.entries, pair)]
    words += stored.reviewed.get(pair_name(*pair), [])
    rows = view.vocabulary(pair[0]).rows
    return [rows[word] for word in words if word in rows]


def frequency_bands(ranks: ArrayLike) -> pd.Categorical:
    """Sort frequency ranks into labelled bands, such as 1,001 to 2,000."""
    labels = [f"{a + 1:,.0f}–{b:,.0f}" for a, b in pairwise(BANDS[:-1])]
    return pd.cut(np.asarray(ranks), BANDS, labels=[*labels, f"over {BANDS[-2]:,}"])


def precision(ranks: np.ndarray) -> dict[str, float]:
    """Turn gold ranks into P@1, P@5, P@10 and MRR@10, as percentages."""
    at = {f"p{k}": 100 * float(np.mean(ranks <= k)) for k in (1, 5, 10)}
    return at | {"mrr": 100 * float(np.mean((ranks <= DEPTH) / ranks))}


def score_pairs(view: View, gold: Gold, rule: Retrieval = "csls") -> pd.DataFrame:
    """Return a row of scores for each pair that has words to test on."""

    def score(pair: Pair) -> dict[str, float] | None:
        test = load_test_set(view, gold, *pair)
        if not test or not test.gold.size:
            return None
        ranks = gold_ranks(view, test, rule)[~was_learned(view, test)]
        if not len(ranks):
            return None
        return precision(ranks) | {
            "queries": len(ranks),
            "left_out": len(test.sources) - len(ranks),
            "coverage": test.coverage,
            "aligned": view.aligned(*pair),
        }

    pairs = [(a, b) for a, b in permutations(view.languages, 2) if gold.test_file(a, b)]
    rows = zip(pairs, for_each_pair(score, pairs, view))
    scores = {pair_name(*pair): row for pair, row in rows if row}
    columns = [*MEASURES, "queries", "left_out", "coverage", "aligned"]
    return pd.DataFrame.from_dict(scores, "index", columns=columns).rename_axis("pair")
