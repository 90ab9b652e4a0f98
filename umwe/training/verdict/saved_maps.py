"""A run's maps as its readers will load them, applied to its words on the training device."""

from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.choices import Finish, Pair
from umwe.core.linalg import Matrix
from umwe.runs.journal import Journal
from umwe.runs.maps import load_alignment
from umwe.training.matching import best_matches
from umwe.training.spaces import Spaces


class SavedMaps:
    """One finish of the maps in a run's folder."""

    def __init__(self, journal: Journal, spaces: Spaces, finish: Finish):
        self.spaces, self.inputs = spaces, journal.record.inputs
        path = journal.folder.maps_file
        self._matrices = cache(load_alignment(path, finish, journal.record, self._whitening).pair)

    def words(self, pair: Pair, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Return the words at these (2, n) rows of the two languages, mapped to unit vectors."""
        x, y = (
            self.spaces.unit[language][own_rows, : len(matrix)] @ self.spaces.tensor(matrix)
            for language, own_rows, matrix in zip(pair, rows, self._matrices(*pair))
        )
        return normalize(x), normalize(y)

    def frequent_words(self, pair: Pair, count: int) -> tuple[Tensor, Tensor]:
        """Return the most frequent words of the two languages, as unit vectors to compare."""
        return self.words(pair, torch.arange(count, device=self.spaces.device).expand(2, -1))

    def share_found(self, pair: Pair, lexicon: Tensor) -> float:
        """Return the share of a lexicon's words that find their partners among its other side."""
        forward, _ = best_matches(*self.words(pair, lexicon))
        return (forward == torch.arange(len(forward), device=forward.device)).float().mean().item()

    def _whitening(self, language: str) -> Matrix:
        size = self.inputs[language].dimensions
        return self.spaces.whitenings(language)[language][:size, :size]
