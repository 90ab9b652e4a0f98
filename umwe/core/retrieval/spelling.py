"""Retrieval that reranks CSLS's best candidates by spelling and by frequency rank.

A translation is often spelled like its word, and is about as frequent. This rule is used only when
it is asked for, and never in training, so the maps stay unsupervised.
"""

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.index import Found
from umwe.core.retrieval.penalties import Penalties
from umwe.core.retrieval.retriever import Retriever

RERANKED = 16
SPELLING_WEIGHT, CHANCE_SIMILARITY = 0.5, 0.4
FREQUENCY_WEIGHT = 0.03


class SpellingRetriever(Retriever):
    """A CSLS retriever that reorders each word's first 16 targets. Later ones keep their order."""

    def __init__(self, by_csls: Retriever, source_words: np.ndarray, target_words: np.ndarray):
        super().__init__(by_csls.source, by_csls.target, by_csls.known)
        self.source_words, self.target_words = source_words, target_words

    def best(
        self, rows: Rows, k: int, gold: Rows | None = None, reverse: Penalties | None = None
    ) -> Found:
        """Return the k best targets, with merits that include half of the bonus."""
        merits, targets = super().best(rows, max(k, RERANKED), reverse=reverse)
        head = np.s_[:, :RERANKED]
        merits[head] += self.bonuses(rows, targets[head]) / 2
        order = np.argsort(-merits[head], kind="stable")
        merits[head] = np.take_along_axis(merits, order, 1)
        targets[head] = np.take_along_axis(targets, order, 1)
        return merits[:, :k], targets[:, :k]

    def bonuses(self, rows: Rows, targets: Rows) -> Matrix:
        """Return what the rule adds to the CSLS of each source word with its row of targets."""
        asked = _in_latin_letters(self.source_words, rows.repeat(targets.shape[1]))
        found = _in_latin_letters(self.target_words, targets.ravel())
        similarity = cpdist(asked, found, scorer=Indel.normalized_similarity).reshape(targets.shape)
        rank_gap = np.abs(np.log((targets + 1) / (rows[:, None] + 1)))
        alike = np.maximum(similarity - CHANCE_SIMILARITY, 0)
        return (SPELLING_WEIGHT * alike - FREQUENCY_WEIGHT * rank_gap).astype(np.float32)


def _in_latin_letters(words: np.ndarray, rows: Rows) -> list[str]:
    distinct, places = np.unique(rows, return_inverse=True)
    # A symbol with no Latin form keeps its own, or all such symbols would look alike.
    spelled = [anyascii(word).lower() or word for word in words[distinct]]
    return np.array(spelled, object)[places].tolist()
