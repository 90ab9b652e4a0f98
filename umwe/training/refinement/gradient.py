"""Algorithm 2 of the paper, as published: multilingual pseudo-supervised refinement (MPSR).

Words that are each other's nearest neighbours are taken for translations, and the maps descend on
the distance between them in the shared space. The paper's loop over the languages is the first
axis of every tensor. `closed_form.py` has the fast preset's way to the same minimum.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.procrustes import Maps
from umwe.training.adversarial.algorithm import orthogonalize
from umwe.training.matching import exact_matches, mean_match_cosine, mutual
from umwe.training.partners import draw_pairs
from umwe.training.refinement.last_step import weight_directions
from umwe.training.refinement.lexicon_batches import LexiconBatches
from umwe.training.refinement.solution import Refinement, Solution
from umwe.training.runtime.adam import Adam
from umwe.training.spaces import Spaces

Repeat = Callable[[Callable[[], None], Sequence[Tensor], torch.Generator, int], None]
"""Runs a step many times. It takes the step, the tensors it changes, its generator, a count."""


def refine(
    spaces: Spaces, state: Refinement, random: torch.Generator, repeat: Repeat
) -> Iterator[Refinement]:
    """Run Algorithm 2. After each round it yields the best maps so far, by the paper's measure."""
    recipe, maps, moving = spaces.recipe, state.solution.orthogonal, state.moving
    descent = Descent(spaces, maps, moving, random)
    best, best_score = state.solution, -1.0
    for _ in range(recipe.rounds):
        pairs = draw_pairs(list(maps), moving, recipe.partners, random)
        shared = spaces.mapped(maps, None)
        lexica = {(a, b): induce(shared[a], shared[b], recipe.lexicon_words) for a, b in pairs}
        lexica = {p: rows[:, : recipe.lexicon_words] for p, rows in state.holding(lexica).items()}

        descent.batches.use(lexica)
        repeat(descent.step, descent.tensors(), random, recipe.mpsr_steps)
        maps = descent.result()

        # Not in the paper: the weighted last step, which is stored beside the orthogonal maps.
        crosses = spaces.crosses(lexica)
        metric = weight_directions(spaces, crosses, maps, state.solution.metric, moving)
        solution, score = Solution(maps, metric), _validate(spaces, maps, pairs)
        if score > best_score:
            best, best_score = solution, score
        yield replace(state.after_round(solution, lexica, crosses), solution=best)


def induce(x: Tensor, y: Tensor, words: int) -> Tensor:
    """Return a lexicon: the frequent words that are mutual neighbours in the whole vocabularies."""
    return mutual(exact_matches(x, y, words), exact_matches(y, x, words))


class Descent:
    """The maps under gradient descent. As in Algorithm 1, a step reads nothing back to the host."""

    def __init__(self, spaces: Spaces, maps: Maps, moving: Sequence[str], random: torch.Generator):
        self.recipe, self.languages = spaces.recipe, list(maps)
        self.batches = LexiconBatches(spaces, self.languages, random)
        self.maps = torch.stack([spaces.tensor(matrix) for matrix in maps.values()])
        frozen = self.languages[:1] if self.recipe.freeze_first else []
        may_move = [language in moving and language not in frozen for language in maps]
        self.moving = torch.tensor(may_move, device=spaces.device)[:, None, None]
        self.adam = Adam([self.maps], rate=1e-3, beta1=0.9)

    def step(self) -> None:
        """Run the body of the paper's inner loop once."""
        # For every i, a random j and a batch of pairs (x_i, x_j) from their lexicon.
        x_i, x_j, partners = self.batches.draw()
        self.update_maps(x_i, x_j, partners)
        orthogonalize(self.maps, self.recipe.beta)

    def update_maps(self, x_i: Tensor, x_j: Tensor, partners: Tensor) -> None:
        """Descend on the mean squared distance of x_i M_i from x_j M_j, summed over languages."""
        t_i, t_j = x_i @ self.maps, x_j @ self.maps[partners]
        for_t_i = 2 * (t_i - t_j) / x_i[0].numel()
        # Several languages may have drawn the same j. A one-hot product sums their gradients,
        # since index_add_ would do so in no fixed order on a GPU.
        drawn_by = (self.batches.indices[:, None] == partners).float()
        gradient = x_i.mT @ for_t_i - torch.einsum("ji,iab->jab", drawn_by, x_j.mT @ for_t_i)
        self.adam.step([gradient * self.moving])

    def tensors(self) -> list[Tensor]:
        """List every tensor that a step changes."""
        return [self.maps, *self.adam.tensors()]

    def result(self) -> Maps:
        """Copy the maps as they now are."""
        return dict(zip(self.languages, self.maps.cpu().numpy().copy()))


def _validate(spaces: Spaces, maps: Maps, pairs: Sequence[Pair]) -> float:
    frequent = spaces.mapped(maps, spaces.recipe.validation_words)
    return fmean(mean_match_cosine(frequent[a], frequent[b]) for a, b in pairs)
