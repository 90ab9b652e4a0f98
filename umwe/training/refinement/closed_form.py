"""Multilingual pseudo-supervised refinement (Algorithm 2), with its loss minimised exactly."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.procrustes import Crosses, Maps, join_metric, mpsr_loss, shared_metric, solve
from umwe.training.partners import draw_pairs
from umwe.training.refinement.contrastive import contrastive_step
from umwe.training.refinement.shortlists import (
    Shared,
    Table,
    best_candidates,
    draw_shortlists,
    mutual_lexica,
    score_shortlists,
)
from umwe.training.runtime.threads import by_key
from umwe.training.spaces import Spaces

FIRST_ROUND_WORDS = 4000
EARLY_PARTNERS = 3
LEADING_DIRECTIONS = 128


class Solution(NamedTuple):
    orthogonal: Maps
    metric: Maps


class Round(NamedTuple):
    solution: Solution
    loss: float
    lexicon_sizes: dict[Pair, int]


def refine(
    spaces: Spaces, start: Solution, moving: Sequence[str], random: torch.Generator
) -> Iterator[Round]:
    """Yields after each round, and once more after the contrastive steps."""
    recipe, solution, languages = spaces.recipe, start, list(start.orthogonal)
    # The shared metric's last directions weigh so little that searching can do without them.
    # BLAS is a quarter faster on a multiple of 16.
    leading = max(LEADING_DIRECTIONS, spaces.dimensions * 3 // 64 * 16)
    for rounds_left in reversed(range(recipe.rounds)):
        words, partners, maps = recipe.lexicon_words, recipe.partners, solution.orthogonal
        if recipe.induce_in_metric:  # Cheap rounds, on frequent words, lead up to the last.
            words = max(words >> rounds_left, min(words, FIRST_ROUND_WORDS))
            partners = min(partners, EARLY_PARTNERS) if rounds_left else partners
            maps = {language: m[:, :leading] for language, m in solution.metric.items()}
        pairs = draw_pairs(languages, moving, partners, random)
        shortlists, lexica = induce(spaces.mapped(maps, words), pairs, recipe.cell_words, random)
        crosses = cross_covariances(spaces, lexica)
        solution = fit(spaces, crosses, solution, moving)
        yield summarise(solution, crosses, lexica)

    if recipe.contrastive_steps:
        maps = {language: m[:, :leading] for language, m in solution.metric.items()}
        for _ in range(recipe.contrastive_steps):
            maps, best = contrastive_step(spaces, maps, moving, shortlists, words)
        metric = {x: np.hstack([maps[x], m[:, leading:]]) for x, m in solution.metric.items()}
        lexica = mutual_lexica(best, pairs)
        crosses = cross_covariances(spaces, lexica)
        orthogonal = solve(crosses, solution.orthogonal, moving)
        yield summarise(Solution(orthogonal, metric), crosses, lexica)


def induce(
    shared: Shared, pairs: Sequence[Pair], cell_words: int, random: torch.Generator
) -> tuple[Table, dict[Pair, Tensor]]:
    """Each word's shortlist, and each pair's mutual neighbours."""
    cells = max(1, min(map(len, shared.values())) // cell_words)
    shortlists = draw_shortlists(shared, pairs, cells, random)
    best = best_candidates(shortlists, score_shortlists(shared, shortlists))
    return shortlists, mutual_lexica(best, pairs)


def cross_covariances(spaces: Spaces, lexica: Mapping[Pair, Tensor]) -> Crosses:
    return by_key(lambda pair: spaces.cross(*pair, lexica[pair]), lexica)


def fit(spaces: Spaces, crosses: Crosses, start: Solution, moving: Sequence[str]) -> Solution:
    orthogonal = solve(crosses, start.orthogonal, moving)
    return Solution(orthogonal, finish(spaces, crosses, Solution(orthogonal, start.metric), moving))


def finish(spaces: Spaces, crosses: Crosses, start: Solution, moving: Sequence[str]) -> Maps:
    white = spaces.white(*start.orthogonal)
    if len(moving) == len(start.orthogonal):
        return shared_metric(crosses, start.orthogonal, white, moving, sweeps=1 + (len(moving) > 2))
    return start.metric | {x: join_metric(x, crosses, start.metric, white) for x in moving}


def summarise(solution: Solution, crosses: Crosses, lexica: Mapping[Pair, Tensor]) -> Round:
    sizes = {pair: lexicon.shape[1] for pair, lexicon in lexica.items()}
    return Round(solution, mpsr_loss(crosses, solution.orthogonal), sizes)
