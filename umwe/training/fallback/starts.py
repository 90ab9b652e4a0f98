"""Rough first rotations between two languages, which self-learning then improves.

They come from each language's geometry and frequency order, and never from spelling.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.choices import Pair
from umwe.core.independent_axes.fitting import MOST_WORDS, Axes, fit_axes, usable_sizes
from umwe.core.independent_axes.matching import Weighting, vote_for_rotation
from umwe.core.linalg import Matrix, principal_axes
from umwe.training.matching import best_matches, either_way, rotation
from umwe.training.runtime.threads import thread_dict
from umwe.training.spaces import Spaces

BASIS_WORDS = 8000
# A little whitening keeps the first few principal axes from deciding every match.
WHITENING = 0.2
PROFILE_WORDS, PROFILE_LENGTH = 2000, 256


class AxisStart(NamedTuple):
    """A start by matching independent axes."""

    weighting: Weighting
    fits: range
    """Which of each language's fits of every size take part."""


class ProfileStart(NamedTuple):
    """A start by matching words' similarity profiles, after Artetxe, Labaka and Agirre (2018)."""

    whitening: float
    """How far the space is whitened before words are described, from 0 to 1."""


class Fit(NamedTuple):
    """Names one of a language's fits of independent axes."""

    language: str
    size: int
    number: int


class Starts:
    """Makes starts for any of a run's pairs. What concerns one language is computed only once."""

    def __init__(self, spaces: Spaces, seed: int):
        self.spaces, self.seed = spaces, seed
        self._vectors = cache(self._copy_to_host)
        self._basis = cache(self._find_basis)
        self._fit = cache(self._make_fit)

    def words(self, language: str, count: int, dimensions: int) -> Tensor:
        """Return the most frequent words on their principal axes, between which starts rotate."""
        basis = self.spaces.tensor(self._basis(language)[:, :dimensions])
        along = self.spaces.prepared[language][:count] @ basis
        return normalize(along / along.std(0).clamp_min(1e-6) ** WHITENING)

    def rotation(self, pair: Pair, start: AxisStart | ProfileStart, dimensions: int) -> Tensor:
        """Return a rough rotation of the first language's `words` onto the second's."""
        if isinstance(start, AxisStart):
            return self._match_axes(pair, start, dimensions)
        count = min(PROFILE_WORDS, self.spaces.count(*pair))
        x, y = (self.words(language, count, dimensions) for language in pair)
        profiles = (self._profiles(language, count, start.whitening) for language in pair)
        return rotation(x, y, either_way(*best_matches(*profiles)))

    def fit_axes(self, pairs: Iterable[Pair], start: AxisStart) -> dict[Fit, Axes]:
        """Return the fits that these pairs need for a start. Each is made only once."""
        needed = [
            Fit(language, size, number)
            for pair in set(pairs)
            for size in usable_sizes(*map(self._vectors, pair))
            for language, number in product(pair, start.fits)
        ]
        return thread_dict(self._fit, dict.fromkeys(needed))

    def _match_axes(self, pair: Pair, start: AxisStart, dimensions: int) -> Tensor:
        fits = self.fit_axes([pair], start)
        source, target = ([fits[fit] for fit in fits if fit.language == x] for x in pair)
        bases = [self._basis(language)[:, :dimensions] for language in pair]
        return self.spaces.tensor(vote_for_rotation(source, target, bases, start.weighting))

    def _profiles(self, language: str, count: int, whitening: float) -> Tensor:
        """Return each word's sorted similarities within its language, which no rotation changes."""
        along = self.spaces.small(language, count, self.spaces.dimensions)
        spread = along.std(0)
        used = spread > 1e-3 * spread.max()
        along = normalize(along * used / spread.clamp_min(1e-9) ** whitening)
        similarities = (along @ along.T).sort(1).values[:, :: max(1, count // PROFILE_LENGTH)]
        profiles = normalize(similarities)
        return normalize(profiles - profiles.mean(0))

    def _copy_to_host(self, language: str) -> Matrix:
        return self.spaces.prepared[language][:MOST_WORDS].cpu().numpy()

    def _find_basis(self, language: str) -> Matrix:
        return principal_axes(self._vectors(language)[:BASIS_WORDS], self.spaces.dimensions)

    def _make_fit(self, fit: Fit) -> Axes:
        language, size, number = fit
        # Each fit has its own stream, so it is the same whichever pair asks for it first.
        random = np.random.default_rng([self.seed, size, number, *language.encode()])
        return fit_axes(self._vectors(language), size, random)
