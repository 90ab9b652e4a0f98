"""Each language's frequent word vectors on the training device, in the forms that phases need."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, Rows, principal_axes, unit
from umwe.core.procrustes import Crosses, Maps, whitening
from umwe.core.settings.recipe import Recipe
from umwe.core.vocabulary import Vocabulary
from umwe.training.runtime.precision import rough_product, rough_type
from umwe.training.runtime.threads import thread_dict, thread_map

AXES_WORDS = 4000
SMALL_DIMENSIONS = 48
# Unit vectors have tiny coordinates, which a freshly initialised discriminator is slow to read.
GAME_SCALE = 5


class Spaces:
    """The vectors of all of a run's languages.

    Languages with fewer dimensions are padded with zeros, so that all maps are square.
    """

    def __init__(self, vocabularies: Mapping[str, Vocabulary], recipe: Recipe, device: str):
        self.device, self.recipe = torch.device(device), recipe
        # The number type of large products. The paper's raw vectors keep full precision.
        self.rough = rough_type(self.device) if recipe.prepare else torch.float32
        self.dimensions = max(vocabulary.dimensions for vocabulary in vocabularies.values())
        self.prepared: dict[str, Tensor] = {}  # Centred, and of unit length.
        self.given: dict[str, Tensor] = {}  # What the maps apply to: prepared, or raw.
        self.unit: dict[str, Tensor] = {}  # The given vectors, at unit length.
        self.axes: Maps = {}  # Each language's own principal axes, as columns.
        self._whitenings: dict[float, Maps] = {}  # By ridge.
        self.rough_unit = cache(self._make_rough)
        self.for_game = cache(self._reduce_for_game)
        loaded = thread_map(self._prepare, vocabularies.values())
        for (language, vocabulary), (prepared, axes) in zip(vocabularies.items(), loaded):
            self.prepared[language], self.axes[language] = prepared, axes
            if recipe.prepare:
                self.given[language] = self.unit[language] = self.prepared[language]
            else:
                self.given[language] = self.tensor(self._padded(vocabulary.vectors))
                self.unit[language] = normalize(self.given[language])

    def tensor(self, matrix: Matrix | Rows) -> Tensor:
        """Put an array on the training device."""
        return torch.from_numpy(np.require(matrix, requirements=["C", "W"])).to(self.device)

    def count(self, *languages: str) -> int:
        """Return how many words the smallest of these languages has."""
        return min(len(self.prepared[language]) for language in languages)

    def small(self, language: str, words: int, dimensions: int = SMALL_DIMENSIONS) -> Tensor:
        """Return the most frequent words on their language's own first principal axes."""
        axes = self.tensor(self.axes[language][:, :dimensions])
        return normalize(self.prepared[language][:words] @ axes)

    def _reduce_for_game(self, language: str, words: int) -> Tensor:
        """Return the most frequent words as adversarial training sees them."""
        if self.recipe.game_dimensions:
            return GAME_SCALE * self.small(language, words, self.recipe.game_dimensions)
        return self.given[language][:words]

    def game_axes(self) -> Maps:
        """Return the axes that adversarial training works on; none if it takes all dimensions."""
        count = self.recipe.game_dimensions
        return {language: axes[:, :count] for language, axes in self.axes.items() if count}

    def mapped(self, maps: Maps, words: int | None) -> dict[str, Tensor]:
        """Return each language's most frequent words under its map, as unit vectors."""

        def map_words(language: str) -> Tensor:
            vectors = self.rough_unit(language)[:words]
            mapped = rough_product(vectors, self.tensor(maps[language]), self.rough)
            return normalize(mapped, out=mapped)

        return thread_dict(map_words, maps)

    def whitenings(self, *languages: str, ridge: float = 0) -> Maps:
        """Return the matrices that whiten these languages. Each is computed once."""
        known = self._whitenings.setdefault(ridge, {})
        missing = [language for language in languages if language not in known]
        known |= thread_dict(lambda x: whitening(unit(self.unit[x].cpu().numpy()), ridge), missing)
        return {language: known[language] for language in languages}

    def cross(self, source: str, target: str, lexicon: Tensor) -> Matrix:
        """Return a (2, pairs) lexicon's cross-covariance: all that MPSR's loss needs of it."""
        x = self.rough_unit(source).index_select(0, lexicon[0])
        y = self.rough_unit(target).index_select(0, lexicon[1])
        return (rough_product(x.T, y, self.rough) / max(len(x), 1)).cpu().numpy()

    def crosses(self, lexica: Mapping[Pair, Tensor]) -> Crosses:
        """Return the cross-covariance of each pair's lexicon."""
        return thread_dict(lambda pair: self.cross(*pair, lexica[pair]), lexica)

    def _make_rough(self, language: str) -> Tensor:
        """Return a language's unit vectors in the number type of large products."""
        return self.unit[language].to(self.rough)

    def _prepare(self, vocabulary: Vocabulary) -> tuple[Tensor, Matrix]:
        prepared = self._padded(vocabulary.preparation(vocabulary.vectors))
        return self.tensor(prepared), principal_axes(prepared[:AXES_WORDS], self.dimensions)

    def _padded(self, vectors: Matrix) -> Matrix:
        missing = self.dimensions - vectors.shape[1]
        return np.pad(vectors, ((0, 0), (0, missing))) if missing else vectors
