"""Contrastive steps, which pull each word towards its translation and away from the runners-up.

They are not in the paper. They move the weighted maps only, by gradient descent on a softmax over
each word's shortlist. The translation is the candidate that the most languages vote for.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from umwe.core.choices import Pair
from umwe.core.linalg import Matrix
from umwe.core.procrustes import Maps
from umwe.training.matching import look_up
from umwe.training.refinement.last_step import leading_directions
from umwe.training.refinement.shortlists import (
    ByDirection,
    Shared,
    best_candidates,
    mutual_neighbours,
    score_shortlists,
    shorten,
)
from umwe.training.refinement.solution import Refinement, Solution
from umwe.training.runtime.precision import rough_product
from umwe.training.runtime.threads import thread_dict
from umwe.training.spaces import Spaces

TEMPERATURE = 0.4
RATE = 1.4
# Of a word's ten neighbours, the rest have too little of the softmax to be worth their cost.
CANDIDATES = 6
# With no third language to vote its mistakes down, further steps only strengthen them.
STEPS_FOR_A_DISTANT_PAIR, RATE_FOR_A_DISTANT_PAIR = 2, 0.9

# The votes that a candidate gets, and needs. With two languages only a mutual neighbour has enough.
FOR_BEST_MATCH, FOR_MATCHING_BACK, FEWEST_VOTES = 3, 2, 4


class Pulls(NamedTuple):
    """For one direction, how hard each candidate pulls the words that have a translation."""

    words: Tensor  # (words,) source rows
    candidates: Tensor  # (words, shortlist) target rows
    strengths: Tensor  # (words, shortlist); negative for a push


def refine(spaces: Spaces, state: Refinement) -> Refinement:
    """Take the contrastive steps, then fit the rotations to the lexica that those leave."""
    solution, maps = state.solution, leading_directions(state.solution.metric)
    steps, rate = spaces.recipe.contrastive_steps, RATE
    if state.distant and len(maps) == 2:
        steps, rate = min(steps, STEPS_FOR_A_DISTANT_PAIR), RATE_FOR_A_DISTANT_PAIR
    shortlists = state.shortlists
    if not state.distant:
        shortlists = shorten(shortlists, state.scores, CANDIDATES)
    for _ in range(steps):
        maps, best = contrastive_step(spaces, maps, state, shortlists, rate)
    metric = {x: np.hstack([m, solution.metric[x][:, m.shape[1] :]]) for x, m in maps.items()}
    lexica = state.holding(mutual_neighbours(best, state.lexicon_sizes))
    crosses = spaces.crosses(lexica)
    orthogonal = state.solve(crosses, solution.orthogonal)
    return state.after_round(Solution(orthogonal, metric), lexica, crosses)


def contrastive_step(
    spaces: Spaces, maps: Maps, state: Refinement, shortlists: ByDirection, rate: float
) -> tuple[Maps, ByDirection]:
    """Take one step. Returns the new maps, and each word's best candidate under the old ones."""
    shared = spaces.mapped(maps, spaces.recipe.lexicon_words)
    scores = score_shortlists(shared, shortlists)
    best = best_candidates(shortlists, scores)
    whitenings = spaces.whitenings(*state.moving)

    def pulls_for(pair: Pair) -> Pulls:
        votes = count_votes(pair, shortlists[pair], best, spaces.recipe.voting)
        return softmax_pulls(shortlists[pair], scores[pair], votes)

    pulls = thread_dict(pulls_for, shortlists)

    def move(language: str) -> Matrix:
        felt = pulls if language in state.followers else state.among_leaders(pulls)
        force = mean_force(language, shared, felt)
        vectors = spaces.rough_unit(language)[: len(force)]
        direction = rough_product(vectors.T, force, spaces.rough).cpu().numpy()
        sample = spaces.unit[language][:1000] @ spaces.tensor(maps[language])
        length = float(sample.norm(dim=1).mean())
        # In whitened coordinates all directions learn equally fast, so a few steps are enough.
        white = whitenings[language]
        return maps[language] + rate * length * white @ (white @ direction)

    return maps | thread_dict(move, state.moving), best


def count_votes(pair: Pair, candidates: Tensor, best: ByDirection, third_languages: bool) -> Tensor:
    """Count the votes for each of each word's candidates.

    A third language gives one if the word and the candidate have the same best match in it, and
    one if the word's best match in it leads on to the candidate.
    """
    a, b = pair
    words = torch.arange(len(candidates), device=candidates.device)[:, None]
    votes = FOR_BEST_MATCH * (candidates == best[a, b][:, None]).byte()
    votes.add_(look_up(best[b, a], candidates) == words, alpha=FOR_MATCHING_BACK)
    voters = [c for source, c in best if source == a and (b, c) in best] if third_languages else []
    for voter in voters:
        votes += look_up(best[b, voter], candidates) == best[a, voter][:, None]
        votes += candidates == best[voter, b][best[a, voter]][:, None]
    return votes


def softmax_pulls(candidates: Tensor, scores: Tensor, votes: Tensor) -> Pulls:
    """Return the negative gradient of the scores' cross-entropy against the vote's winner."""
    words = torch.nonzero(votes.amax(1) >= FEWEST_VOTES)[:, 0]
    scores = scores.index_select(0, words)
    winners = (votes.index_select(0, words) + scores / 8).argmax(1, True)  # CSLS breaks ties.
    strengths = (scores / TEMPERATURE).softmax(1).neg_()
    strengths.scatter_add_(1, winners, torch.ones_like(strengths))
    return Pulls(words, candidates.index_select(0, words), strengths)


def mean_force(language: str, shared: Shared, pulls: dict[Pair, Pulls]) -> Tensor:
    """Sum the pulls on a language's unit vectors, as words and as other languages' candidates."""
    own = shared[language]
    force, count = torch.zeros_like(own), 0
    for other in (b for a, b in pulls if a == language):
        words, candidates, strengths = pulls[language, other]
        as_words = embedding_bag(
            candidates, shared[other], mode="sum", per_sample_weights=strengths
        )
        force.index_add_(0, words, as_words)
        force += _force_on_candidates(pulls[other, language], shared[other], len(own))
        count += len(words) + len(pulls[other, language].words)
    force.addcmul_(own, torch.linalg.vecdot(force, own)[:, None], value=-1)  # Along the sphere.
    return force.div_(max(count, 1))


def _force_on_candidates(pulls: Pulls, sources: Tensor, targets: int) -> Tensor:
    """Return the same pulls as each of the targets feels them: a transposed sparse product."""
    candidates, order = pulls.candidates.flatten().int().sort(stable=True)
    every_target = torch.arange(targets, dtype=torch.int32, device=sources.device)
    return embedding_bag(
        pulls.words[order // pulls.candidates.shape[1]],
        sources,
        offsets=torch.searchsorted(candidates, every_target),
        mode="sum",
        per_sample_weights=pulls.strengths.flatten()[order],
    )
