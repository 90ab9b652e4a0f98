"""Multilingual adversarial training (Algorithm 1), for any number of independent games at once.

A player is a language within one game, and has a map into that game's shared space. A judge is
a player that also has a discriminator. In MAT every language is both. A baseline's game has two
players: a source whose map moves, and a target that judges.

Nothing here reads a value back from the device, and all state is updated in place.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from umwe.core.methods import System
from umwe.core.recipe import Recipe
from umwe.training.adversarial.discriminators import Discriminators


class Step(NamedTuple):
    judged: Tensor  # (judges, 2 * batch, 1) logits: real words, then converted ones
    fooled: Tensor  # (judges, batch, 1) logits of the words that the maps learned from


class Batch(NamedTuple):
    rivals: Tensor  # (judges,): the player whose words each judge is shown
    words: Tensor  # (judges, batch, dim), in the rival's own space


def orthogonalize(maps: Tensor, beta: float) -> None:
    maps.copy_(torch.baddbmm(maps, maps @ maps.mT, maps, beta=1 + beta, alpha=-beta))


class Game:
    def __init__(
        self,
        spaces: Mapping[str, Tensor],
        systems: Sequence[System],
        joint: bool,
        recipe: Recipe,
        random: torch.Generator,
    ):
        self.recipe, self.random, device = recipe, random, random.device
        self.players = [(system, language) for system in systems for language in system]
        everyone = torch.arange(len(self.players), device=device)
        if joint:
            # A random shift pairs each language with a uniformly drawn other, and keeps every
            # discriminator busy, so that one batched product serves them all.
            shifts = range(0 if recipe.self_play else 1, len(everyone))
            self.judges, self.pairings = everyone, torch.stack([everyone.roll(s) for s in shifts])
            moving = everyone >= int(recipe.freeze_first)
        else:
            self.judges, self.pairings = everyone[1::2], everyone[None, ::2]
            moving = everyone % 2 == 0
        self.moving = moving[:, None, None]

        self.words = torch.cat(list(spaces.values()))
        counts = torch.tensor([len(space) for space in spaces.values()], device=device)
        spoken = [list(spaces).index(language) for _, language in self.players]
        self.counts, self.offsets = counts[spoken, None], (counts.cumsum(0) - counts)[spoken, None]

        dimensions = self.words.shape[1]
        self.discriminators = Discriminators(len(self.judges), dimensions, recipe, random)
        self.maps = torch.eye(dimensions, device=device).repeat(len(everyone), 1, 1)
        self.average, self.velocity = self.maps.clone(), torch.zeros_like(self.maps)
        self.rate = torch.tensor(recipe.map_rate, device=device)
        labels = torch.tensor([1 - recipe.smoothing, recipe.smoothing], device=device)
        self.labels = labels.repeat_interleave(recipe.batch)[:, None]

    def step(self) -> Step:
        for _ in range(self.recipe.discriminator_steps):
            real, foreign = self.draw_words(self.judges), self.draw_batch()
            judged = self.update_discriminators(real, foreign, self.draw_dropout())
        fooled = self.update_maps(self.draw_batch())
        orthogonalize(self.maps, self.recipe.beta)
        self.average.lerp_(self.maps, 1 - self.recipe.averaging)
        return Step(judged, fooled)

    def update_discriminators(self, real: Tensor, foreign: Batch, dropout: Tensor) -> Tensor:
        converted = foreign.words @ (self.maps[foreign.rivals] @ self.maps[self.judges].mT)
        return self.discriminators.learn(torch.cat([real, converted], 1).mul_(dropout), self.labels)

    def update_maps(self, batch: Batch) -> Tensor:
        encoders, decoders = self.maps[batch.rivals], self.maps[self.judges]
        converted = batch.words @ (encoders @ decoders.mT)
        logits, advice = self.discriminators.advise(converted, 1 - self.recipe.smoothing)
        # Halved, because the authors' loss is a mean over as many real words again.
        for_product = batch.words.mT @ advice / 2
        gradient = torch.zeros_like(self.maps)
        gradient.index_add_(0, batch.rivals, for_product @ decoders)
        gradient.index_add_(0, self.judges, for_product.mT @ encoders)
        change = self.velocity.mul_(self.recipe.momentum).add_(gradient * self.moving) * self.rate
        if self.recipe.longest_step:
            change = change.renorm(2, 0, self.recipe.longest_step)
        self.maps.sub_(change)
        return logits

    def draw_batch(self) -> Batch:
        rivals = self.pairings[self._integers(len(self.pairings), 1)][0]
        return Batch(rivals, self.draw_words(rivals))

    def draw_words(self, players: Tensor) -> Tensor:
        draws = self._integers(2**31, len(players), self.recipe.batch)
        rows = self.offsets[players] + draws % self.counts[players]
        return torch.nn.functional.embedding(rows, self.words)

    def draw_dropout(self) -> Tensor:
        """One mask serves all discriminators: drawing is slower than applying."""
        keep, shape = 1 - self.recipe.input_dropout, (len(self.labels), self.words.shape[1])
        return (torch.rand(shape, generator=self.random, device=self.random.device) < keep) / keep

    def _integers(self, below: int, *shape: int) -> Tensor:
        return torch.randint(below, shape, generator=self.random, device=self.random.device)

    def tensors(self) -> list[Tensor]:
        return [self.maps, self.average, self.velocity, self.rate, *self.discriminators.tensors()]

    def state(self) -> dict[str, Tensor]:
        """All that the next step depends on, ready for safetensors."""
        tensors = {str(index): tensor.clone() for index, tensor in enumerate(self.tensors())}
        return tensors | {"random": self.random.get_state()}

    def restore(self, state: Mapping[str, Tensor]) -> None:
        for index, tensor in enumerate(self.tensors()):
            tensor.copy_(state[str(index)])
        self.random.set_state(state["random"])
