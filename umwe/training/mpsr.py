"""Multilingual pseudo-supervised refinement (Algorithm 2), with its loss minimised exactly."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.procrustes import Crosses, Maps, join_metric, mpsr_loss, shared_metric, solve
from umwe.training.contrastive import contrastive_step
from umwe.training.partners import draw_pairs
from umwe.training.shortlists import draw_shortlists, mutual_lexica, score_shortlists
from umwe.training.spaces import Spaces

FIRST_ROUND_WORDS = 4000
WORDS_AT_ALL_CELLS = 16_000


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
    recipe, solution = spaces.recipe, start
    for rounds_left in reversed(range(recipe.rounds)):
        words = recipe.lexicon_words
        if recipe.induce_in_metric:  # Cheap rounds on frequent words lead up to the last.
            words = max(words >> rounds_left, min(words, FIRST_ROUND_WORDS))
        pairs = draw_pairs(list(solution.orthogonal), moving, recipe.partners, random)
        maps = solution.metric if recipe.induce_in_metric else solution.orthogonal
        shared = spaces.mapped(maps, words)
        cells = recipe.cells * min(words, spaces.count(*maps), WORDS_AT_ALL_CELLS)
        shortlists = draw_shortlists(shared, pairs, max(1, cells // WORDS_AT_ALL_CELLS), random)
        lexica = mutual_lexica(shortlists, score_shortlists(shared, shortlists), pairs)
        del shared  # A baseline keeps dozens of these generators waiting.
        crosses = cross_covariances(spaces, lexica)
        solution = fit(spaces, crosses, solution, moving)
        yield summarise(solution, crosses, lexica)

    if recipe.contrastive_steps:
        metric = solution.metric
        for _ in range(recipe.contrastive_steps):
            metric, lexica = contrastive_step(spaces, metric, moving, shortlists, pairs, words)
        crosses = cross_covariances(spaces, lexica)
        orthogonal = solve(crosses, solution.orthogonal, moving)
        yield summarise(Solution(orthogonal, metric), crosses, lexica)


def cross_covariances(spaces: Spaces, lexica: Mapping[Pair, Tensor]) -> Crosses:
    return {pair: spaces.cross(*pair, lexicon) for pair, lexicon in lexica.items()}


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
