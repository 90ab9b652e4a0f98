"""One language's words, in frequency order, with their vectors."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from umwe.core.choices import Normalisation, Pair
from umwe.core.linalg import Matrix, Rows, lengths, unit

# Statistics of a space come from its frequent words, so they ignore how much of a file was read.
FREQUENT_WORDS = 20_000
BLOCK = 4096  # Rows that stay in the processor's cache.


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
    offset: Matrix | None = None  # Taken away first.

    @classmethod
    def fit(cls, vectors: Matrix, rounds: int = 5) -> "Preparation":
        vectors, means = vectors[:FREQUENT_WORDS], []
        for _ in range(rounds):
            vectors = unit(vectors)
            means.append(vectors.mean(0))
            vectors -= means[-1]
        return cls(np.stack(means))

    @classmethod
    def following(cls, vectors: Matrix, steps: Sequence[Normalisation]) -> "Preparation":
        """As MUSE and UMWE do: over all words, and with one mean however often they centre."""
        shifts = [np.zeros(vectors.shape[1], np.float32)]
        if "center" in steps:
            mean = (vectors if steps[0] == "center" else unit(vectors)).mean(0, dtype=float)
            for step in steps:
                if step == "renorm":
                    shifts.append(np.zeros_like(shifts[0]))
                else:
                    shifts[-1] += mean
        return cls(np.array(shifts)[1:], shifts[0])

    def __call__(self, vectors: Matrix, then: Matrix | None = None) -> Matrix:
        """Unit vectors: prepared, and mapped too if a matrix is given."""
        means = self.means if then is None else self.means @ then
        result = np.empty((len(vectors), means.shape[1]), np.float32)
        for start in range(0, len(vectors), BLOCK):
            block, out = vectors[start : start + BLOCK], result[start : start + BLOCK]
            block = block if self.offset is None else block - self.offset
            shifts = self._shifts(block) @ means
            np.add(block if then is None else np.matmul(block, then, out=out), shifts, out=out)
            out *= 1 / lengths(out)
        return result

    def _shifts(self, block: Matrix) -> Matrix:
        """(rows, rounds): how much of each mean to add to a vector, to get its final direction.

        A round takes away its mean, times the length that the vector then has. Those lengths follow
        from inner products, so the rounds need not touch the vectors.
        """
        along = (block @ self.means.T).T.astype(float)
        gram, squares = self.means @ self.means.T, lengths(block)[:, 0].astype(float) ** 2
        shifts = np.zeros_like(along)
        for number, shift in enumerate(shifts):
            shift -= np.sqrt(np.maximum(squares, 0))
            squares += shift * (2 * along[number] + shift * gram[number, number])
            along += gram[:, number, None] * shift
        return shifts.T.astype(np.float32)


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


def find_pairs(pairs: Iterable[Pair], source: Vocabulary, target: Vocabulary) -> Rows:
    """(2, pairs) rows, sorted, of the word pairs whose two words are both known."""
    a, b = source.rows, target.rows
    rows = sorted((a[x], b[y]) for x, y in pairs if x in a and y in b)
    return np.array(rows, np.int64).reshape(-1, 2).T.copy()
