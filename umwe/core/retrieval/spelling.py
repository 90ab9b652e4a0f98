"""Retrieval that reranks CSLS's best candidates by spelling and by frequency rank.

A translation is often spelled like its word, and is about as frequent. This rule is used only when
it is asked for, and never in training, so the maps stay unsupervised.
"""

import unicodedata
from statistics import mode

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.index import Found
from umwe.core.retrieval.retriever import Retriever

RERANKED = 16
SPELLING_WEIGHT, CHANCE_SIMILARITY = 0.8, 0.4
FREQUENCY_WEIGHT = 0.015


class SpellingRetriever(Retriever):
    """A CSLS retriever that reorders each word's first 16 targets. Later ones keep their order."""

    def __init__(self, by_csls: Retriever, source_words: np.ndarray, target_words: np.ndarray):
        super().__init__(by_csls.source, by_csls.target, by_csls.known)
        self.by_csls = by_csls
        self.source_words, self.target_words = source_words, target_words
        # Across scripts, words are split so differently that their ranks tell nothing.
        same_script = _script(source_words) == _script(target_words)
        self.frequency_weight = FREQUENCY_WEIGHT if same_script else 0

    def best(self, rows: Rows, k: int, gold: Rows | None = None) -> Found:
        """Return the k best targets, with merits that include half of the bonus."""
        merits, targets = self.by_csls.best(rows, max(k, RERANKED))
        head = np.s_[:, :RERANKED]
        merits[head] += self.bonuses(rows, targets[head]) / 2
        order = np.argsort(-merits[head], kind="stable")
        merits[head] = np.take_along_axis(merits, order, 1)
        targets[head] = np.take_along_axis(targets, order, 1)
        return merits[:, :k], targets[:, :k]

    def bonuses(self, rows: Rows, targets: Rows) -> Matrix:
        """Return what the rule adds to the CSLS of each source word with its row of targets."""
        alike = spelling_likeness(self.source_words[rows], self.target_words[targets])
        rank_gap = np.abs(np.log((targets + 1) / (rows[:, None] + 1)))
        return (SPELLING_WEIGHT * alike - self.frequency_weight * rank_gap).astype(np.float32)


def spelling_likeness(words: np.ndarray, candidates: np.ndarray) -> Matrix:
    """Say how much more than by chance each word is spelled like each of its row of candidates."""
    asked = np.array(_in_latin_letters(words), object).repeat(candidates.shape[1]).tolist()
    found = _in_latin_letters(candidates.ravel())
    similarity = cpdist(asked, found, scorer=Indel.normalized_similarity)
    return np.maximum(similarity - CHANCE_SIMILARITY, 0).reshape(candidates.shape)


def _script(words: np.ndarray) -> str:
    """Name the script that most of a language's frequent words begin in, such as LATIN or CJK."""
    return mode(unicodedata.name(word[0], "NONE").split()[0] for word in words[:1000])


def _in_latin_letters(words: np.ndarray) -> list[str]:
    # A symbol with no Latin form keeps its own, or all such symbols would look alike.
    return [anyascii(word).lower() or word for word in words.tolist()]
