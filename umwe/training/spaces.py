"""Each language's frequent words on the device, in the forms that the phases need."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.linalg import Matrix, Rows, principal_axes, unit
from umwe.core.procrustes import Maps, whitening
from umwe.core.recipe import Recipe
from umwe.core.vocabulary import Vocabulary
from umwe.training.runtime.threads import by_key, each

AXES_WORDS = 4000
SMALL_DIMENSIONS = 48
# Unit vectors have tiny coordinates, which a freshly initialised discriminator is slow to read.
GAME_SCALE = 5


class Spaces:
    """Languages with fewer dimensions are padded with zeros, so that all maps are square."""

    def __init__(self, vocabularies: Mapping[str, Vocabulary], recipe: Recipe, device: str):
        self.device, self.recipe = torch.device(device), recipe
        self.dimensions = max(vocabulary.dimensions for vocabulary in vocabularies.values())
        self.prepared: dict[str, Tensor] = {}
        self.given: dict[str, Tensor] = {}  # What the maps apply to: prepared, or raw.
        self.unit: dict[str, Tensor] = {}
        self.axes: Maps = {}
        self._white: Maps = {}
        loaded = each(self._prepare, vocabularies.values())
        for (language, vocabulary), (prepared, axes) in zip(vocabularies.items(), loaded):
            self.prepared[language], self.axes[language] = prepared, axes
            if recipe.prepare:
                self.given[language] = self.unit[language] = self.prepared[language]
            else:
                self.given[language] = self.tensor(self._padded(vocabulary.vectors))
                self.unit[language] = normalize(self.given[language])

    def tensor(self, matrix: Matrix | Rows) -> Tensor:
        return torch.from_numpy(np.require(matrix, requirements=["C", "W"])).to(self.device)

    def count(self, *languages: str) -> int:
        return min(len(self.prepared[language]) for language in languages)

    def small(self, language: str, words: int, dimensions: int = SMALL_DIMENSIONS) -> Tensor:
        """The most frequent words on their language's own first principal axes."""
        axes = self.tensor(self.axes[language][:, :dimensions])
        return normalize(self.prepared[language][:words] @ axes)

    def for_game(self, language: str, words: int) -> Tensor:
        if self.recipe.game_dimensions:
            return GAME_SCALE * self.small(language, words, self.recipe.game_dimensions)
        return self.given[language][:words]

    def game_axes(self) -> Maps:
        count = self.recipe.game_dimensions
        return {language: axes[:, :count] for language, axes in self.axes.items() if count}

    def mapped(self, maps: Maps, words: int | None) -> dict[str, Tensor]:
        return by_key(lambda x: normalize(self.unit[x][:words] @ self.tensor(maps[x])), maps)

    def white(self, *languages: str) -> Maps:
        missing = [language for language in languages if language not in self._white]
        self._white |= by_key(lambda x: whitening(unit(self.unit[x].cpu().numpy())), missing)
        return {language: self._white[language] for language in languages}

    def cross(self, source: str, target: str, lexicon: Tensor) -> Matrix:
        """(dim, dim): all that MPSR's loss needs of a (2, pairs) lexicon."""
        x = self.unit[source].index_select(0, lexicon[0])
        y = self.unit[target].index_select(0, lexicon[1])
        return (x.T @ y / max(len(x), 1)).cpu().numpy()

    def _prepare(self, vocabulary: Vocabulary) -> tuple[Tensor, Matrix]:
        prepared = self._padded(vocabulary.preparation(vocabulary.vectors))
        return self.tensor(prepared), principal_axes(prepared[:AXES_WORDS], self.dimensions)

    def _padded(self, vectors: Matrix) -> Matrix:
        missing = self.dimensions - vectors.shape[1]
        return np.pad(vectors, ((0, 0), (0, missing))) if missing else vectors
