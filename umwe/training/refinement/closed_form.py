"""Algorithm 2 of the paper, MPSR, as the fast preset runs it: with its loss minimised exactly.

The paper induces a lexicon for each pair of languages, and then takes 30,000 gradient steps on the
distance between the lexica's two sides. Here a few SVDs take the place of those steps.
`gradient.py` has the algorithm as published.
"""

from dataclasses import replace
from typing import NamedTuple

import torch

from umwe.core.choices import Pair
from umwe.core.procrustes import Crosses, Maps
from umwe.core.settings.recipe import Recipe
from umwe.training.partners import draw_pairs
from umwe.training.refinement.last_step import leading_directions, weight_directions
from umwe.training.refinement.shortlists import ByDirection, induce_lexica
from umwe.training.refinement.solution import Refinement, Solution
from umwe.training.spaces import Spaces

FIRST_ROUND_WORDS = 4000
EARLY_PARTNERS = 3


class Round(NamedTuple):
    """How many words a round's lexica come from, and how many partners each language has."""

    words: int
    partners: int


def refine_once(
    spaces: Spaces,
    state: Refinement,
    size: Round,
    random: torch.Generator,
    shortlists: ByDirection | None = None,
) -> Refinement:
    """Run one round of Algorithm 2. With `shortlists`, it needs no search for neighbours."""
    recipe, solution = spaces.recipe, state.solution

    # For each pair, the lexicon is the mutual nearest neighbours among the frequent words.
    pairs = _draw_pairs(state, size.partners, random)
    shared = spaces.mapped(_maps_to_search_by(solution, recipe), size.words)
    induced = induce_lexica(shared, pairs, recipe.cell_words, random, shortlists)
    lexica = state.holding(induced.lexica)

    # Minimise the distance between the lexica's two sides, over orthogonal maps.
    crosses = spaces.crosses(lexica)
    orthogonal = state.solve(crosses, solution.orthogonal)

    # Not in the paper: the weighted last step.
    metric = _weight_directions(spaces, state, crosses, Solution(orthogonal, solution.metric))
    refined = state.after_round(Solution(orthogonal, metric), lexica, crosses)
    return replace(refined, shortlists=induced.shortlists, scores=induced.scores)


def plan_rounds(recipe: Recipe, distant: bool) -> list[Round]:
    """Lead up to the last round by cheaper ones, each with half the words of the next.

    Distant languages keep all their words: a map would learn a small lexicon's mistakes by heart.
    """
    last = Round(recipe.lexicon_words, recipe.partners)
    if not recipe.induce_in_metric:
        return [last] * recipe.rounds
    fewest = last.words if distant else min(last.words, FIRST_ROUND_WORDS)
    partners = min(last.partners, EARLY_PARTNERS)
    halvings = range(recipe.rounds - 1, 0, -1)
    return [*(Round(max(last.words // 2**times, fewest), partners) for times in halvings), last]


def _draw_pairs(state: Refinement, partners: int, random: torch.Generator) -> list[Pair]:
    """Draw pairs among the leaders, and give each follower some of those as its partners.

    Followers are distant languages. They are fitted to the others, and do not move them.
    """
    languages = list(state.solution.orthogonal)
    leading = [language for language in languages if language not in state.followers]
    pairs = draw_pairs(leading, state.leaders, partners, random)
    for follower in state.followers:
        drawn = torch.randperm(len(leading), generator=random, device=random.device)[:partners]
        for index in drawn.tolist():
            first, second = sorted((leading[index], follower), key=languages.index)
            pairs.append((first, second))
    return pairs


def _weight_directions(spaces: Spaces, state: Refinement, crosses: Crosses, now: Solution) -> Maps:
    """Find the leaders' shared metric, and then let each follower join it."""
    leading = {x: matrix for x, matrix in now.orthogonal.items() if x not in state.followers}
    own = state.among_leaders(crosses)
    metric = weight_directions(spaces, own, leading, now.metric, state.leaders)
    for follower in state.followers:
        own = {pair: cross for pair, cross in crosses.items() if follower in pair}
        metric = weight_directions(spaces, own, now.orthogonal, metric, [follower])
    return {language: metric[language] for language in now.orthogonal}


def _maps_to_search_by(solution: Solution, recipe: Recipe) -> Maps:
    """Return the maps under which the next round's lexica are induced."""
    return leading_directions(solution.metric) if recipe.induce_in_metric else solution.orthogonal
