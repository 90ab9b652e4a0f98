"""Chooses a few example sentences for each word of a text."""

from collections.abc import Sequence

import numpy as np

EXAMPLES_PER_WORD = 3
BEST_LENGTH = 12  # In words: long enough to show a meaning, and short enough to read at a glance.
LONGEST_EXAMPLE = 500  # In characters.


class ExampleCollector:
    """Takes a text piece by piece, and keeps sentences until each word has enough."""

    def __init__(self, words: int):
        self.examples: list[list[str]] = [[] for _ in range(words)]
        self._needs_more = np.ones(words + 1, bool)
        self._needs_more[words] = False  # This stands for every word outside the vocabulary.

    @property
    def is_complete(self) -> bool:
        """Whether every word has all its examples."""
        return not self._needs_more.any()

    def add(self, sentences: Sequence[str], lengths: np.ndarray, tokens: np.ndarray) -> None:
        """Look through some sentences, given their lengths in words and their tokens' ranks."""
        wanted = self._needs_more[tokens]
        words, places = tokens[wanted], np.repeat(np.arange(len(sentences)), lengths)[wanted]
        best_first = np.argsort(np.abs(lengths[places] - BEST_LENGTH), kind="stable")
        for word, place in zip(words[best_first].tolist(), places[best_first].tolist()):
            kept, sentence = self.examples[word], sentences[place]
            if len(kept) == EXAMPLES_PER_WORD or sentence in kept:
                continue
            if len(sentence) <= LONGEST_EXAMPLE:
                kept.append(sentence)
                self._needs_more[word] = len(kept) < EXAMPLES_PER_WORD
