"""One language's words, in frequency order, with their vectors."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, Rows, unit

# Statistics of a space come from its frequent words, so they ignore how much of a file was read.
FREQUENT_WORDS = 20_000


@dataclass(frozen=True)
class Spelling:
    """How a language's words are compared. Files, queries and dictionaries all follow it."""

    language: str
    keep_case: bool = False

    def __call__(self, word: str) -> str:
        word = unicodedata.normalize("NFC", word)
        if self.keep_case:
            return word
        if self.language.partition("_")[0] in ("tr", "az"):
            word = word.replace("İ", "i").replace("I", "ı")
        return unicodedata.normalize("NFC", word.lower())


@dataclass(frozen=True, eq=False)
class Preparation:
    """Unit length and centring in turn. It keeps the means, so new vectors can go the same way."""

    means: Matrix  # (rounds, dim)

    @classmethod
    def fit(cls, vectors: Matrix, rounds: int = 5) -> "Preparation":
        vectors, means = vectors[:FREQUENT_WORDS], []
        for _ in range(rounds):
            vectors = unit(vectors)
            means.append(vectors.mean(0))
            vectors -= means[-1]
        return cls(np.stack(means))

    def __call__(self, vectors: Matrix) -> Matrix:
        prepared = np.empty(vectors.shape, np.float32)
        for start in range(0, len(vectors), 512):  # A block stays in the cache for all rounds.
            block = vectors[start : start + 512]
            for mean in self.means:
                block = unit(block)
                block -= mean
            prepared[start : start + 512] = unit(block)
        return prepared


@dataclass(frozen=True, eq=False)
class Vocabulary:
    spelling: Spelling
    words: Sequence[str]
    vectors: Matrix  # (words, dim), as they were read
    preparation: Preparation

    @classmethod
    def build(cls, spelling: Spelling, words: Sequence[str], vectors: Matrix) -> "Vocabulary":
        return cls(spelling, tuple(words), vectors, Preparation.fit(vectors))

    def __post_init__(self) -> None:
        self.vectors.flags.writeable = False

    def __len__(self) -> int:
        return len(self.words)

    @property
    def dimensions(self) -> int:
        return self.vectors.shape[1]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def find(self, word: str) -> int | None:
        return self.rows.get(self.spelling(word))

    def top(self, count: int) -> "Vocabulary":
        return Vocabulary.build(self.spelling, self.words[:count], self.vectors[:count])


def find_pairs(pairs: Iterable[Pair], source: Vocabulary, target: Vocabulary) -> Rows:
    """(2, pairs) rows, sorted, of the word pairs whose two words are both known."""
    a, b = source.rows, target.rows
    rows = sorted((a[x], b[y]) for x, y in pairs if x in a and y in b)
    return np.array(rows, np.int64).reshape(-1, 2).T.copy()
