"""One pair's wrong translations, with the evidence that the rules in `causes.py` look at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.index import Index

COMMON_RANK, OWN_NEIGHBOURS = 2500, 10
MOST_VOTERS, MOST_OTHER_LANGUAGES = 4, 12


@dataclass(frozen=True, eq=False)
class Mistakes:
    """Every array and list here, given or computed, has one entry for each wrong translation."""

    view: View
    pair: Pair
    sources: Rows
    predicted: Rows
    gold: list[Rows]
    gold_rank: np.ndarray
    csls: Matrix
    attracts: np.ndarray
    """How many source words have the prediction as their first choice."""

    @cached_property
    def words(self) -> np.ndarray:
        """The words that were translated."""
        return self.view.words(self.pair[0])[self.sources]

    @cached_property
    def predictions(self) -> np.ndarray:
        """The words that they were wrongly translated as."""
        return self.view.words(self.pair[1])[self.predicted]

    @cached_property
    def answers(self) -> list[np.ndarray]:
        """Each word's gold translations."""
        targets = self.view.words(self.pair[1])
        return [targets[rows] for rows in self.gold]

    @cached_property
    def voters(self) -> list[str]:
        """A few of the run's other languages, which aligned with both of the pair's."""
        others = [language for language in self.view.languages if language not in self.pair]
        aligned = [x for x in others if all(self.view.aligned(own, x) for own in self.pair)]
        return aligned[:MOST_VOTERS]

    @cached_property
    def votes(self) -> np.ndarray:
        """How many of the voters translate the word and the prediction as the same word."""
        votes = np.zeros(len(self.sources), int)
        for voter in self.voters:
            of_word = self._nearest_in(voter, self.pair[0], self.sources)
            votes += of_word == self._nearest_in(voter, self.pair[1], self.predicted)
        return votes

    def cosines_to_gold(self) -> np.ndarray:
        """Return each prediction's greatest cosine to a gold translation, before any map."""
        counts = [len(rows) for rows in self.gold]
        answers = self.view.unit_vectors(self.pair[1], np.concatenate(self.gold))
        predictions = self.view.unit_vectors(self.pair[1], self.predicted).repeat(counts, axis=0)
        return np.maximum.reduceat(np.vecdot(answers, predictions), np.cumsum([0, *counts[:-1]]))

    def are_foreign(self, language: str, rows: Rows) -> np.ndarray:
        """Tell which of a language's words seem to belong to another of the run's languages.

        Such a word, and most of its neighbours, are common there and far rarer here.
        """
        foreign = np.zeros(len(rows), bool)
        for other in self.view.languages[:MOST_OTHER_LANGUAGES]:
            if other == language:
                continue
            suspects = np.flatnonzero(self._are_commoner_in(other, language, rows))
            if len(suspects):
                index = self._index_for_neighbours(language)
                around = index.nearest(index[rows[suspects]], OWN_NEIGHBOURS + 1)[1]
                foreign[suspects] |= self._are_commoner_in(other, language, around).mean(1) > 0.5
        return foreign

    def _index_for_neighbours(self, language: str) -> Index:
        """Return a language's index in its own space or, if it is large, the one already made."""
        if not self.view.is_large(language):
            return self.view.index(language)
        return self.view.index(*self.view.spaces(*self.pair)[self.pair.index(language)])

    def _are_commoner_in(self, other: str, language: str, rows: Rows) -> np.ndarray:
        other_rows = self.view.frequent().vocabulary(other).rows
        ranks = [other_rows.get(word, np.inf) for word in self.view.words(language)[rows.ravel()]]
        return np.reshape(ranks, rows.shape) < np.minimum(rows / 3, COMMON_RANK)

    def _nearest_in(self, voter: str, language: str, rows: Rows) -> Rows:
        forward, backward = self.view.pair(language, voter)
        candidates = self.view.frequent().mapped(voter, backward)
        return faiss_search(self.view.unit_vectors(language, rows, forward), candidates, 1)[1][:, 0]
