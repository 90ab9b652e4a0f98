"""A few steps that pull each word towards its mutual neighbour and away from the runners-up."""

from collections.abc import Collection, Sequence

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from umwe.core.choices import Pair
from umwe.core.procrustes import Maps
from umwe.training.shortlists import Table, mutual_lexica, score_shortlists
from umwe.training.spaces import Spaces

TEMPERATURE = 0.4
RATE = 1.0


def contrastive_step(
    spaces: Spaces,
    maps: Maps,
    moving: Collection[str],
    shortlists: Table,
    pairs: Sequence[Pair],
    words: int,
) -> tuple[Maps, dict[Pair, Tensor]]:
    """Descend on a softmax over each shortlist. Also returns the lexica that the step used."""
    shared = spaces.mapped(maps, words)
    scores = score_shortlists(shared, shortlists)
    lexica = mutual_lexica(shortlists, scores, pairs)
    both_ways = lexica | {(b, a): lexicon.flip(0) for (a, b), lexicon in lexica.items()}
    moved = dict(maps)
    for language, white in spaces.white(*moving).items():
        own = shared[language]
        force, count = torch.zeros_like(own), 0
        for (a, b), (rows, matches) in both_ways.items():
            if a == language:
                rivals, chances = (
                    shortlists[a, b][rows],
                    (scores[a, b][rows] / TEMPERATURE).softmax(1),
                )
                weights = (rivals == matches[:, None]).float() - chances
                pulls = embedding_bag(rivals, shared[b], mode="sum", per_sample_weights=weights)
                force.index_add_(0, rows, pulls)
                count += len(rows)
        force.addcmul_(own, torch.linalg.vecdot(force, own)[:, None], value=-1)  # Along the sphere.
        vectors = spaces.unit[language][:words]
        gradient = (vectors.T @ force / max(count, 1)).cpu().numpy()
        length = float((vectors[:1000] @ spaces.tensor(maps[language])).norm(dim=1).mean())
        # In whitened coordinates all directions learn equally fast, so a few steps are enough.
        moved[language] = maps[language] + RATE * length * white @ (white @ gradient)
    return moved, lexica
