"""Inducing MPSR's lexica from shortlists: each word's ten nearest words in the other language.

Finding the shortlists is the costly part. Once found, they give every word's hubness and its best
match by CSLS, and can be scored again cheaply whenever the maps move a little.
"""

import warnings
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.core.retrieval.retriever import csls
from umwe.training.matching import mutual, nearest
from umwe.training.refinement.cells import search_nearby_cells
from umwe.training.refinement.solution import Lexica
from umwe.training.runtime.threads import thread_dict

warnings.filterwarnings("ignore", "Sparse (CSR tensor support is in beta|invariant checks)")

Shared = Mapping[str, Tensor]
"""Each language's frequent words, as unit vectors in the shared space."""

ByDirection = dict[Pair, Tensor]
"""For both directions of each pair, a tensor with a row for each source word."""


def draw_shortlists(
    shared: Shared, pairs: Sequence[Pair], cell_words: int, random: torch.Generator
) -> ByDirection:
    """Find each word's shortlist, in both directions of each pair, as sorted target rows."""
    directions = [*pairs, *((b, a) for a, b in pairs)]
    if random.device.type == "cpu":
        found = search_nearby_cells(shared, directions, cell_words, random)
    else:  # A GPU compares all words sooner than it could be told which ones to leave out.
        found = {(a, b): nearest(shared[a], shared[b], NEIGHBOURS)[1] for a, b in directions}
    return thread_dict(lambda direction: found[direction].sort(1).values, found)


def score_shortlists(shared: Shared, shortlists: ByDirection) -> ByDirection:
    """Compute the CSLS of every word with each of its candidates."""
    cosines = thread_dict(lambda p: _cosines(shared[p[0]], shared[p[1]], shortlists[p]), shortlists)
    # A shortlist is a word's nearest neighbours, so their mean cosine is its hubness.
    hubness = {pair: values.mean(1) for pair, values in cosines.items()}
    return {
        (a, b): csls(cosines[a, b], hubness[a, b][:, None], hubness[b, a][rows])
        for (a, b), rows in shortlists.items()
    }


def best_candidates(shortlists: ByDirection, scores: ByDirection) -> ByDirection:
    """Pick the candidate with the highest score from each shortlist."""
    return {p: rows.gather(1, scores[p].argmax(1, True))[:, 0] for p, rows in shortlists.items()}


def mutual_neighbours(shared: Shared, shortlists: ByDirection, pairs: Sequence[Pair]) -> Lexica:
    """Return each pair's lexicon: the words that are each other's best candidate by CSLS."""
    best = best_candidates(shortlists, score_shortlists(shared, shortlists))
    return {(a, b): mutual(best[a, b], best[b, a]) for a, b in pairs}


def _cosines(x: Tensor, y: Tensor, rows: Tensor) -> Tensor:
    """Compute each word's cosines with its own (words, k) rows of y."""
    if x.device.type != "cpu":  # Apple's GPUs have no sparse products.
        return torch.linalg.vecdot(x[:, None], y[rows])
    starts = torch.arange(len(x) + 1) * rows.shape[1]
    zeros = x.new_zeros(rows.numel())
    pattern = torch.sparse_csr_tensor(starts, rows.flatten(), zeros, (len(x), len(y)))
    return torch.sparse.sampled_addmm(pattern, x, y.T, beta=0).values().view(rows.shape)
