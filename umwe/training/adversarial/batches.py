"""Drawing the languages and the words that each step of adversarial training looks at.

In a joint run every language has a map and a discriminator. A baseline trains many independent
pairs side by side: in each, the source's map moves, and the target has the discriminator.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from umwe.core.settings.methods import System
from umwe.core.settings.recipe import Recipe


class Foreign(NamedTuple):
    """For each discriminator, a batch of words from another language."""

    sources: Tensor  # (discriminators,): the index of that language's map
    words: Tensor  # (discriminators, batch, dim), in that language's own space


class Batches:
    """A source of random batches, which also says whose each map and each discriminator is."""

    def __init__(
        self,
        words: Mapping[str, Tensor],
        systems: Sequence[System],
        joint: bool,
        recipe: Recipe,
        random: torch.Generator,
    ):
        self.recipe, self.random = recipe, random
        self.owners = [(system, language) for system in systems for language in system]
        maps = torch.arange(len(self.owners), device=random.device)
        if joint:
            # A random shift pairs each language with a uniformly drawn other, and keeps every
            # discriminator busy, so that one batched product serves them all.
            shifts = range(0 if recipe.self_play else 1, len(maps))
            self.targets = maps  # For each discriminator, the index of its language's map.
            self.pairings = torch.stack([maps.roll(shift) for shift in shifts])
            moving = maps >= int(recipe.freeze_first)
        else:
            self.targets = maps[1::2]
            self.pairings = maps[None, ::2]
            moving = maps % 2 == 0
        self.moving = moving[:, None, None]

        # All languages' words in one table, so that one look-up fills every batch.
        self.words = torch.cat(list(words.values()))
        counts = torch.tensor([len(own) for own in words.values()], device=random.device)
        languages = [list(words).index(language) for _, language in self.owners]
        self._counts = counts[languages, None]
        self._offsets = (counts.cumsum(0) - counts)[languages, None]

    def draw_real(self) -> Tensor:
        """Draw a batch of each discriminator's own language."""
        return self._draw_words(self.targets)

    def draw_foreign(self) -> Foreign:
        """Draw another language for each discriminator, and a batch of its words."""
        sources = self.pairings[self._integers(len(self.pairings), 1)][0]
        return Foreign(sources, self._draw_words(sources))

    def draw_dropout(self) -> Tensor:
        """Draw an input dropout mask. All discriminators share it, since drawing is slow."""
        keep = 1 - self.recipe.input_dropout
        shape = (2 * self.recipe.batch, self.words.shape[1])
        return (torch.rand(shape, generator=self.random, device=self.random.device) < keep) / keep

    def _draw_words(self, maps: Tensor) -> Tensor:
        draws = self._integers(2**31, len(maps), self.recipe.batch)
        rows = self._offsets[maps] + draws % self._counts[maps]
        return torch.nn.functional.embedding(rows, self.words)

    def _integers(self, below: int, *shape: int) -> Tensor:
        return torch.randint(below, shape, generator=self.random, device=self.random.device)
