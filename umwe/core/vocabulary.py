"""One language's words, in frequency order, with their vectors."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from umwe.core.choices import Normalisation, Pair
from umwe.core.linalg import Matrix, Rows, blocks, lengths, unit

# Statistics of a space come from its frequent words, so they ignore how much of a file was read.
FREQUENT_WORDS = 20_000
BLOCK = 512  # Rows that stay in the processor's cache.


@dataclass(frozen=True)
class Spelling:
    """Normalises a language's words, so that files, queries and dictionaries spell them alike."""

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
    """Scales vectors to unit length and centres them, in several rounds, before any map.

    It keeps each round's mean, so that new vectors can be prepared in the same way.
    """

    means: Matrix  # (rounds, dim)
    offset: Matrix | None = None  # Subtracted before the first round.

    @classmethod
    def fit(cls, vectors: Matrix, rounds: int = 5) -> "Preparation":
        """Measure each round's mean on the frequent words."""
        vectors, means = vectors[:FREQUENT_WORDS], []
        for _ in range(rounds):
            vectors = unit(vectors)
            means.append(vectors.mean(0))
            vectors -= means[-1]
        return cls(np.stack(means))

    @classmethod
    def following(cls, vectors: Matrix, steps: Sequence[Normalisation]) -> "Preparation":
        """Reproduce the normalisation steps of a MUSE or UMWE experiment.

        They take one mean over all the words, and subtract it at every centring step.
        """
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
        """Prepare raw vectors, apply the map `then` if it is given, and return unit vectors."""
        width = vectors.shape[1] if then is None else then.shape[1]
        result = np.empty((len(vectors), width), np.float32)
        for rows in blocks(len(vectors), BLOCK):
            block = vectors[rows] - (0 if self.offset is None else self.offset)
            for mean in self.means:
                block *= 1 / lengths(block)
                block -= mean
            mapped = block if then is None else block @ then
            np.multiply(mapped, 1 / lengths(mapped), out=result[rows])
        return result


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A language's words, most frequent first, and their vectors. It cannot be changed."""

    spelling: Spelling
    words: Sequence[str]
    vectors: Matrix  # (words, dim), as they were read
    preparation: Preparation

    @classmethod
    def build(cls, spelling: Spelling, words: Sequence[str], vectors: Matrix) -> "Vocabulary":
        """Make a vocabulary from raw vectors, and fit its preparation."""
        return cls(spelling, tuple(words), vectors, Preparation.fit(vectors))

    def __post_init__(self) -> None:
        self.vectors.flags.writeable = False

    def __len__(self) -> int:
        return len(self.words)

    @property
    def dimensions(self) -> int:
        """The number of components of each vector."""
        return self.vectors.shape[1]

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each word, by its normalised spelling."""
        return {word: row for row, word in enumerate(self.words)}

    def find(self, word: str) -> int | None:
        """Return the row of a word as a user typed it, or None if it is unknown."""
        return self.rows.get(self.spelling(word))


def find_pairs(pairs: Iterable[Pair], source: Vocabulary, target: Vocabulary) -> Rows:
    """Return the rows of the pairs whose two words are both known, as a sorted (2, pairs) array."""
    a, b = source.rows, target.rows
    rows = sorted((a[x], b[y]) for x, y in pairs if x in a and y in b)
    return np.array(rows, np.int64).reshape(-1, 2).T.copy()
