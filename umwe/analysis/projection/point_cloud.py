"""Gathers several languages' frequent words in one space, which is what a map draws."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory
from umwe.analysis.view import View
from umwe.core.linalg import Matrix, Rows


class PointCloud:
    """The first words of some languages. A point is a word's number, language after language."""

    def __init__(self, view: View, languages: Sequence[str], words: int, before: bool = False):
        """Take `words` of each language, under the run's maps or as they were `before` training."""
        view.check(*languages)
        self.view, self.languages, self.before = view, list(languages), before
        self.sizes = {language: min(words, view.size(language)) for language in languages}
        self.starts = dict(zip(languages, np.cumsum([0, *self.sizes.values()]).tolist()))
        origin = tuple(map(view.space_key, languages)) if before else view.key
        self.key = origin, tuple(self.sizes.items())

    def __len__(self) -> int:
        return sum(self.sizes.values())

    @property
    def space_name(self) -> str:
        """What to call the space that the points are in."""
        return self._common[1]

    def span(self, language: str) -> slice:
        """Return the points of one language."""
        return slice(self.starts[language], self.starts[language] + self.sizes[language])

    def vectors_of(self, language: str, rows: Rows | slice) -> Matrix:
        """Return any of a language's words as unit vectors of this space."""
        vectors = self.view.unit_vectors(language, rows, self._common[0][language])
        widest = max(self.view.record.inputs[name].dimensions for name in self.languages)
        return np.pad(vectors, [(0, 0), (0, widest - vectors.shape[1])]) if self.before else vectors

    def vectors(self) -> Matrix:
        """Return every point's unit vector."""
        return np.concatenate([self.vectors_of(x, slice(size)) for x, size in self.sizes.items()])

    @cached_property
    def points(self) -> pd.DataFrame:
        """Every point's word, language and frequency rank."""
        sizes = self.sizes
        return pd.DataFrame(
            {
                "word": np.concatenate([self.view.words(x)[:size] for x, size in sizes.items()]),
                "language": np.repeat(self.languages, list(sizes.values())),
                "frequency_rank": np.concatenate([np.arange(size) + 1 for size in sizes.values()]),
            }
        )

    @cached_property
    def _common(self) -> tuple[dict[str, Matrix | None], str]:
        """Each language's map into the space, and the space's name."""
        if self.before:
            return dict.fromkeys(self.languages), "each language's own space, laid over the others"
        view = self.view
        return in_memory(
            ("common space", view.key, *self.languages),
            lambda: view.alignment.common(self.languages, view.record.pivot),
            lambda _: 2**22,
        )
