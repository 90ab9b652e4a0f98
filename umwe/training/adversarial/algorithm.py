"""Algorithm 1 of the paper: multilingual adversarial training (MAT).

Each language j has a map M_j into a shared space, and a discriminator D_j that learns to tell its
real words from words converted out of another language i. The maps learn to fool them.

Words are rows here, so the paper's M_j^T M_i x is `x @ M_i @ M_j.T`. Its loops over the languages
are the first axis of every tensor. State changes in place and is never read back by the host, so
that a GPU can replay a step as one graph.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from umwe.core.settings.recipe import Recipe
from umwe.training.adversarial.batches import Batches, Foreign
from umwe.training.adversarial.discriminators import Discriminators


class Logits(NamedTuple):
    """What the discriminators said during one step, from which its losses follow."""

    discriminator_update: Tensor  # (discriminators, 2 * batch, 1): real words, then converted ones
    map_update: Tensor  # (discriminators, batch, 1): converted words


class Game:
    """The maps and the discriminators, which are trained against each other."""

    def __init__(self, batches: Batches, recipe: Recipe, dtype: torch.dtype = torch.float32):
        """Start every map at the identity. The discriminators compute in `dtype`."""
        self.batches, self.recipe = batches, recipe
        device, dimensions = batches.random.device, batches.words.shape[1]
        self.discriminators = Discriminators(
            len(batches.targets), dimensions, recipe, batches.random, dtype
        )
        self.maps = torch.eye(dimensions, device=device).repeat(len(batches.owners), 1, 1)
        self.average, self.velocity = self.maps.clone(), torch.zeros_like(self.maps)
        self.rate = torch.tensor(recipe.map_rate, device=device)
        real_then_converted = torch.tensor([1 - recipe.smoothing, recipe.smoothing], device=device)
        self.labels = real_then_converted.repeat_interleave(recipe.batch)[:, None]

    def step(self) -> Logits:
        """Run the body of the paper's outer loop once."""
        for _ in range(self.recipe.discriminator_steps):  # The paper's k.
            real = self.batches.draw_real()  # For every j, a batch x_j.
            foreign = self.batches.draw_foreign()  # For every j, a random i and a batch x_i.
            of_discriminators = self.update_discriminators(real, foreign)
        of_maps = self.update_maps(self.batches.draw_foreign())
        orthogonalize(self.maps, self.recipe.beta)
        # Not in the paper: checkpoints are taken from a moving average of the maps.
        self.average.lerp_(self.maps, 1 - self.recipe.averaging)
        return Logits(of_discriminators, of_maps)

    def convert(self, foreign: Foreign) -> Tensor:
        """Encode each x_i into the shared space by M_i, and decode it into language j by M_j^T."""
        return foreign.words @ (self.maps[foreign.sources] @ self.maps[self.batches.targets].mT)

    def update_discriminators(self, real: Tensor, foreign: Foreign) -> Tensor:
        """Descend on L(1, D_j(real)) + L(0, D_j(converted)), summed over the languages."""
        words = torch.cat([real, self.convert(foreign)], 1)
        return self.discriminators.learn(words.mul_(self.batches.draw_dropout()), self.labels)

    def update_maps(self, foreign: Foreign) -> Tensor:
        """Descend on L(1, D_j(converted)), summed over the languages: pass them off as real."""
        sources, targets, recipe = foreign.sources, self.batches.targets, self.recipe
        logits, for_words = self.discriminators.input_gradient(
            self.convert(foreign), 1 - recipe.smoothing
        )
        # The chain rule, back through x_i M_i M_j^T. The authors' code averages its loss over a
        # batch that is half real words, which give the maps no gradient; hence the 2.
        for_product = foreign.words.mT @ for_words / 2
        gradient = torch.zeros_like(self.maps)
        gradient.index_add_(0, sources, for_product @ self.maps[targets])
        gradient.index_add_(0, targets, for_product.mT @ self.maps[sources])

        # With the paper's settings, no momentum and no longest step, this is plain SGD.
        self.velocity.mul_(recipe.momentum).add_(gradient * self.batches.moving)
        change = self.velocity * self.rate
        self.maps.sub_(change.renorm(2, 0, recipe.longest_step) if recipe.longest_step else change)
        return logits

    def tensors(self) -> list[Tensor]:
        """List every tensor that a step changes. Saved runs depend on this order."""
        return [self.maps, self.average, self.velocity, self.rate, *self.discriminators.tensors()]


def orthogonalize(maps: Tensor, beta: float) -> None:
    """Pull every map towards a rotation, in place: M <- (1 + beta) M - beta M M^T M."""
    maps.copy_(torch.baddbmm(maps, maps @ maps.mT, maps, beta=1 + beta, alpha=-beta))
