"""Lists what a reviewer can choose from for a word: the run's candidates, and the gold ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from umwe.analysis.cache import in_memory
from umwe.analysis.evaluation.accuracy import TestSet
from umwe.analysis.view import View
from umwe.core.choices import Pair

CANDIDATES = 4


class Candidate(NamedTuple):
    """A target word that the run, or the dictionary, offers for a source word."""

    word: str
    behind: float
    """How far its CSLS is below that of the run's first choice."""
    in_gold: bool


def candidates_of(
    view: View, pair: Pair, words: Sequence[str], test: TestSet | None
) -> list[list[Candidate]]:
    """List each word's four best candidates and all its gold translations, the closest first."""

    def find() -> list[list[Candidate]]:
        retriever, known = view.retriever(*pair), view.vocabulary(pair[0]).rows
        rows = np.array([known[word] for word in words], np.int64)
        gold = test.gold if test else np.zeros((2, 0), np.int64)
        answers = [gold[1, gold[0] == row] for row in rows]
        offered = list(map(np.union1d, retriever.best(rows, CANDIDATES)[1], answers))
        counts, targets = list(map(len, offered)), np.concatenate(offered)[:, None]
        scores = 2 * retriever.cosines(rows.repeat(counts), targets) - retriever.penalties(targets)
        found, spelled = [], view.words(pair[1])
        for own, score, right in zip(offered, np.split(scores[:, 0], np.cumsum(counts)), answers):
            behind = (score.max() - score).tolist()
            listed = map(Candidate, spelled[own], behind, np.isin(own, right).tolist())
            found.append(sorted(listed, key=lambda candidate: candidate.behind))
        return found

    key = "rivals", view.key, pair, tuple(words), test and test.key
    return in_memory(key, find, lambda found: 1000 * len(found)) if len(words) else []
