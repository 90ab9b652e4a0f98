"""Taking one system from its grouping, through MPSR, to maps for all of its languages."""

from collections.abc import Iterator, Mapping

import torch

from umwe.core.choices import Pair
from umwe.core.linalg import identity, polar
from umwe.core.procrustes import Maps
from umwe.core.verdict import Origin
from umwe.runs.journal import Journal
from umwe.training.matching import best_matches, either_way
from umwe.training.refinement.closed_form import Round, Solution, cross_covariances, finish, refine
from umwe.training.refinement.gradient import refine_by_gradient
from umwe.training.spaces import Spaces
from umwe.training.verdict.grouping import Grouping, spanning, spread
from umwe.training.verdict.trials import Link, Trials

# The share of a trial's lexicon that the final maps must find by themselves.
REPRODUCED = 0.3


def refine_system(
    spaces: Spaces,
    grouping: Grouping,
    base: Solution | None,
    played: Maps | None,
    journal: Journal,
    random: torch.Generator,
) -> Iterator[Round]:
    """`base` holds maps that must not move. `played` are the game's, if it had all dimensions."""
    by_gradient = spaces.recipe.refinement == "gradient"
    # The paper refines every language. Otherwise one that failed is left out, to do no harm.
    members = list(grouping.system) if by_gradient else grouping.members()
    moving = [language for language in members if language not in grouping.settled]
    start = _start(spaces, grouping, members, base)
    if by_gradient and played and not base and not journal.record.config.rescue:
        start = start._replace(orthogonal=played)

    if len(members) == 1 or not moving:
        rounds: Iterator[Round] = iter([Round(start, float("nan"), {})])
    elif by_gradient:
        rounds = refine_by_gradient(spaces, start, moving, random, journal.check_stop)
    else:
        rounds = refine(spaces, start, moving, random)

    outside = spanning(members, grouping.best_first())
    turns = {link.pair: polar(spaces.cross(*link.pair, link.lexicon)) for link in outside}
    for done in rounds:
        solution = Solution(*(_fill(spread(maps, turns), grouping) for maps in done.solution))
        journal.check_stop()
        yield done._replace(solution=solution if base else _in_first_frame(solution, grouping))


def judge_maps(origins: Mapping[Pair, Origin], maps: Maps, trials: Trials) -> list[Link]:
    """The evidence about maps that did not come from the trials' lexica.

    A trial refines what it is given, and may succeed from maps that are themselves useless. So a
    link counts only if the maps already make most of its matches.
    """
    links = []
    for pair, origin in origins.items():
        shared = trials.spaces.mapped({x: maps[x] for x in pair}, trials.fit_words(pair))
        forward, backward = best_matches(shared[pair[0]], shared[pair[1]])
        link = trials.test(pair, either_way(forward, backward), "adversarial")
        reproduced = (forward[link.lexicon[0]] == link.lexicon[1]).float().mean() >= REPRODUCED
        links.append(link._replace(margin=link.margin if reproduced else 0, origin=origin))
    return links


def _start(
    spaces: Spaces, grouping: Grouping, members: list[str], base: Solution | None
) -> Solution:
    """The trials' lexica carry the alignment from a few dimensions to all of them."""
    known = base.orthogonal if base else {members[0]: identity(spaces.dimensions)}
    links = [link for link in grouping.best_first() if set(link.pair) <= set(members)]
    tree = spanning(known, links)
    crosses = cross_covariances(spaces, {link.pair: link.lexicon for link in tree})
    turns = {pair: polar(cross) for pair, cross in crosses.items()}
    orthogonal = _fill(spread(known, turns), grouping, members)
    if base:
        return Solution(orthogonal, _fill(spread(base.metric, turns), grouping, members))
    if len(tree) < len(members) - 1 or not tree:
        return Solution(orthogonal, orthogonal)
    return Solution(orthogonal, finish(spaces, crosses, Solution(orthogonal, {}), members))


def _fill(maps: Maps, grouping: Grouping, languages: list[str] | None = None) -> Maps:
    """In the system's order. A language that no link reaches borrows the first map there is."""
    return {x: maps.get(x, next(iter(maps.values()))) for x in languages or grouping.system}


def _in_first_frame(solution: Solution, grouping: Grouping) -> Solution:
    frame = polar(solution.orthogonal[grouping.system[0]]).T
    return solution._replace(orthogonal={x: m @ frame for x, m in solution.orthogonal.items()})
