"""The maps that refinement starts from, and maps for the languages that it leaves out.

Both come from the lexica that the verdict's trials found. Those carry an alignment from the few
dimensions of adversarial training into all of them.
"""

import torch

from umwe.core.assessment.verdict import connect
from umwe.core.linalg import identity, polar
from umwe.core.procrustes import Maps
from umwe.core.settings.methods import pivot_of
from umwe.training.refinement.last_step import weight_directions
from umwe.training.refinement.solution import Refinement, Solution
from umwe.training.spaces import Spaces
from umwe.training.verdict.grouping import Grouping, spanning, spread
from umwe.training.verdict.trials import Link

# Languages that link by the CLOSE margin lead. Distant ones' noisy lexica would blur their maps.
CLOSE, FEWEST_LEADERS = 0.2, 3


def start_refinement(
    spaces: Spaces, grouping: Grouping, languages: list[str], base: Solution | None
) -> Refinement:
    """Chain Procrustes along the best links among `languages`, from the `base` maps if any."""
    known = base.orthogonal if base else {languages[0]: identity(spaces.dimensions)}
    links = [link for link in grouping.best_first() if set(link.pair) <= set(languages)]
    tree = spanning(known, links)
    crosses = spaces.crosses({link.pair: link.lexicon for link in tree})
    rotations = {pair: polar(cross, torch) for pair, cross in crosses.items()}
    orthogonal = _one_for_each(languages, spread(known, rotations))
    if base:
        metric = _one_for_each(languages, spread(base.metric, rotations))
    elif tree and len(tree) == len(languages) - 1:
        metric = weight_directions(spaces, crosses, orthogonal, {}, languages)
    else:
        metric = orthogonal
    moving = [language for language in languages if language not in grouping.settled]
    distant = any(link.distant for link in tree)
    followers = _followers(languages, tree) if distant and not base else []
    return Refinement(Solution(orthogonal, metric), moving, distant, followers)


def _followers(languages: list[str], tree: list[Link]) -> list[str]:
    """List the languages outside the largest close group, if that is large enough to lead."""
    close = connect(languages, [link.pair for link in tree if link.margin >= CLOSE])
    leaders = max(close.values(), key=len)
    return [x for x in languages if x not in leaders] if len(leaders) >= FEWEST_LEADERS else []


def complete(spaces: Spaces, grouping: Grouping, refined: Solution) -> Solution:
    """Give the languages that were left out a map too, by their best links, however poor."""
    links = spanning(refined.orthogonal, grouping.best_first())
    rotations = {link.pair: polar(spaces.cross(*link.pair, link.lexicon), torch) for link in links}
    languages = list(grouping.system)
    orthogonal, metric = (_one_for_each(languages, spread(maps, rotations)) for maps in refined)
    if not grouping.settled:  # As in the paper, the shared space is the first language's own.
        first = orthogonal[pivot_of(languages)]
        nearly_orthogonal = spaces.recipe.refinement == "gradient"
        frame = (polar(first, torch) if nearly_orthogonal else first).T
        orthogonal = {language: matrix @ frame for language, matrix in orthogonal.items()}
    return Solution(orthogonal, metric)


def _one_for_each(languages: list[str], maps: Maps) -> Maps:
    """Order the maps as the languages are. One that no link reaches borrows the first map."""
    first = next(iter(maps.values()))
    return {language: maps.get(language, first) for language in languages}
