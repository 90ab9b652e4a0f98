"""A few steps that pull each word towards its translation and away from the runners-up.

The translation is the candidate that most languages vote for. A third language gives half a vote
if the word and the candidate have the same best match in it, and half if the word's best match in
it leads on to the candidate. With two languages, only mutual neighbours have votes enough.
"""

from collections.abc import Collection
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from umwe.core.choices import Pair
from umwe.core.linalg import Matrix
from umwe.core.procrustes import Maps
from umwe.training.refinement.shortlists import Table, best_candidates, score_shortlists
from umwe.training.runtime.threads import by_key
from umwe.training.spaces import Spaces

TEMPERATURE = 0.4
RATE = 0.9
FEWEST_HALF_VOTES = 4


class Lesson(NamedTuple):
    rows: Tensor  # The words that have a translation.
    rivals: Tensor  # (rows, candidates)
    weights: Tensor  # How hard each candidate pulls; negative for a push.


def contrastive_step(
    spaces: Spaces, maps: Maps, moving: Collection[str], shortlists: Table, words: int
) -> tuple[Maps, Table]:
    """Descend on a softmax over each shortlist. Also returns each word's best candidate."""
    shared = spaces.mapped(maps, words)
    scores = score_shortlists(shared, shortlists)
    best = best_candidates(shortlists, scores)
    white = spaces.white(*moving)

    def teach(pair: Pair) -> Lesson:
        votes = _votes(*pair, shortlists[pair], best, spaces.recipe.voting)
        rows = torch.nonzero(votes.amax(1) >= FEWEST_HALF_VOTES)[:, 0]
        merits = scores[pair].index_select(0, rows)
        winners = (votes.index_select(0, rows) + merits / 8).argmax(1, True)  # CSLS breaks ties.
        weights = (merits / TEMPERATURE).softmax(1).neg_()
        weights.scatter_add_(1, winners, torch.ones_like(weights))
        return Lesson(rows, shortlists[pair].index_select(0, rows), weights)

    lessons = by_key(teach, shortlists)

    def move(language: str) -> Matrix:
        own, vectors = shared[language], spaces.unit[language][:words]
        force, count = torch.zeros_like(own), 0
        for other in (b for a, b in lessons if a == language):
            rows, rivals, weights = lessons[language, other]
            pulls = embedding_bag(rivals, shared[other], mode="sum", per_sample_weights=weights)
            force.index_add_(0, rows, pulls)
            force += _reaction(lessons[other, language], shared[other], len(own))
            count += len(rows) + len(lessons[other, language].rows)
        force.addcmul_(own, torch.linalg.vecdot(force, own)[:, None], value=-1)  # Along the sphere.
        gradient = (vectors.T @ force / max(count, 1)).cpu().numpy()
        length = float((vectors[:1000] @ spaces.tensor(maps[language])).norm(dim=1).mean())
        # In whitened coordinates all directions learn equally fast, so a few steps are enough.
        return maps[language] + RATE * length * white[language] @ (white[language] @ gradient)

    return maps | by_key(move, moving), best


def _votes(a: str, b: str, candidates: Tensor, best: Table, third_languages: bool) -> Tensor:
    own = torch.arange(len(candidates), device=candidates.device)[:, None]
    # In half votes, which fit in a byte.
    votes = 3 * (candidates == best[a, b][:, None]).byte()
    votes.add_(best[b, a].take(candidates) == own, alpha=2)
    for source, voter in best if third_languages else ():
        if source == a and (b, voter) in best:
            votes += best[b, voter].take(candidates) == best[a, voter][:, None]
            votes += candidates == best[voter, b].take(best[a, voter])[:, None]
    return votes


def _reaction(lesson: Lesson, words: Tensor, count: int) -> Tensor:
    """The same pulls and pushes as the candidates feel them: a transposed sparse product."""
    rows, rivals, weights = lesson
    targets, order = rivals.flatten().int().sort(stable=True)
    sizes = targets.bincount(minlength=count)
    sources, strengths = rows[order // rivals.shape[1]], weights.flatten()[order]
    return embedding_bag(
        sources, words, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=strengths
    )
