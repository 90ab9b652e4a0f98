"""A few steps that pull each word towards its translation and away from the runners-up.

The translation is the candidate that most languages vote for. A third language gives half a vote
if the word and the candidate have the same best match in it, and half if the word's best match in
it leads on to the candidate. With two languages, only mutual neighbours have votes enough.
"""

from collections.abc import Collection

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from umwe.core.procrustes import Maps
from umwe.training.shortlists import Table, best_candidates, score_shortlists
from umwe.training.spaces import Spaces

TEMPERATURE = 0.4
RATE = 1.0
FEWEST_HALF_VOTES = 4


def contrastive_step(
    spaces: Spaces, maps: Maps, moving: Collection[str], shortlists: Table, words: int
) -> tuple[Maps, Table]:
    """Descend on a softmax over each shortlist. Also returns each word's best candidate."""
    shared = spaces.mapped(maps, words)
    scores = score_shortlists(shared, shortlists)
    best = best_candidates(shortlists, scores)
    forces = {language: torch.zeros_like(shared[language]) for language in moving}
    counts = dict.fromkeys(maps, 0)
    for (a, b), candidates in shortlists.items():
        votes = _votes(a, b, candidates, best, spaces.recipe.voting)
        rows = torch.nonzero(votes.amax(1) >= FEWEST_HALF_VOTES)[:, 0]
        rivals, merits = candidates[rows], scores[a, b][rows]
        winners = (votes[rows] + merits / 8).argmax(1, keepdim=True)  # CSLS breaks ties.
        weights = (merits / TEMPERATURE).softmax(1).neg_()
        weights.scatter_add_(1, winners, torch.ones_like(weights))
        if a in moving:
            pulls = embedding_bag(rivals, shared[b], mode="sum", per_sample_weights=weights)
            forces[a].index_add_(0, rows, pulls)
        if b in moving:
            forces[b] += _reaction(rows, rivals, weights, shared[a], len(shared[b]))
        counts[a], counts[b] = counts[a] + len(rows), counts[b] + len(rows)

    moved = dict(maps)
    for language, white in spaces.white(*moving).items():
        own, force, vectors = shared[language], forces[language], spaces.unit[language][:words]
        force.addcmul_(own, torch.linalg.vecdot(force, own)[:, None], value=-1)  # Along the sphere.
        gradient = (vectors.T @ force / max(counts[language], 1)).cpu().numpy()
        length = float((vectors[:1000] @ spaces.tensor(maps[language])).norm(dim=1).mean())
        # In whitened coordinates all directions learn equally fast, so a few steps are enough.
        moved[language] = maps[language] + RATE * length * white @ (white @ gradient)
    return moved, best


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


def _reaction(rows: Tensor, rivals: Tensor, weights: Tensor, words: Tensor, count: int) -> Tensor:
    """The same pulls and pushes as the candidates feel them: a transposed sparse product."""
    targets, order = rivals.flatten().int().sort(stable=True)
    sizes = targets.bincount(minlength=count)
    sources, strengths = rows[order // rivals.shape[1]], weights.flatten()[order]
    return embedding_bag(sources, words, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=strengths)
