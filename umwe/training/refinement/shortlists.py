"""Inducing MPSR's lexica from shortlists: each word's ten nearest words in the other language.

Finding the shortlists is the costly part. Once found, they give every word's hubness and its best
match by CSLS, and can be scored again cheaply whenever the maps move a little.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.core.retrieval.retriever import csls
from umwe.training.matching import look_up, mutual, nearest
from umwe.training.refinement.cells import search_nearby_cells
from umwe.training.refinement.solution import Lexica
from umwe.training.runtime.threads import thread_dict

warnings.filterwarnings("ignore", "Sparse (CSR tensor support is in beta|invariant checks)")

Shared = Mapping[str, Tensor]
"""Each language's frequent words, as unit vectors in the shared space."""

ByDirection = dict[Pair, Tensor]
"""For both directions of each pair, a tensor with a row for each source word."""


class Induced(NamedTuple):
    """The lexica of some pairs, and the scored shortlists that they came from."""

    lexica: Lexica
    shortlists: ByDirection
    scores: ByDirection


def induce_lexica(
    shared: Shared,
    pairs: Sequence[Pair],
    cell_words: int,
    random: torch.Generator,
    shortlists: ByDirection | None = None,
) -> Induced:
    """Find each pair's mutual nearest neighbours by CSLS, among `shortlists` if they are given."""
    shortlists = shortlists or draw_shortlists(shared, pairs, cell_words, random)
    scores = score_shortlists(shared, shortlists)
    lexica = mutual_neighbours(best_candidates(shortlists, scores), pairs)
    return Induced(lexica, shortlists, scores)


def draw_shortlists(
    shared: Shared, pairs: Sequence[Pair], cell_words: int, random: torch.Generator
) -> ByDirection:
    """Find each word's shortlist, in both directions of each pair, as sorted target rows."""
    directions = [*pairs, *((b, a) for a, b in pairs)]
    if random.device.type == "cpu":
        found = search_nearby_cells(shared, directions, cell_words, random)
    else:  # A GPU compares all words sooner than it could be told which ones to leave out.
        found = {(a, b): nearest(shared[a], shared[b], NEIGHBOURS) for a, b in directions}
    return thread_dict(lambda direction: found[direction].sort(1).values, found)


def score_shortlists(shared: Shared, shortlists: ByDirection) -> ByDirection:
    """Compute the CSLS of every word with each of its candidates."""
    cosines = thread_dict(lambda p: _cosines(shared[p[0]], shared[p[1]], shortlists[p]), shortlists)
    # A shortlist is a word's nearest neighbours, so their mean cosine is its hubness.
    hubness = {pair: values.mean(1) for pair, values in cosines.items()}

    def score(direction: Pair) -> Tensor:
        of_targets = look_up(hubness[direction[1], direction[0]], shortlists[direction])
        return csls(cosines[direction], hubness[direction][:, None], of_targets)

    return thread_dict(score, shortlists)


def best_candidates(shortlists: ByDirection, scores: ByDirection) -> ByDirection:
    """Pick the candidate with the highest score from each shortlist."""
    return thread_dict(
        lambda p: shortlists[p].gather(1, scores[p].max(1, True).indices)[:, 0], shortlists
    )


def shorten(shortlists: ByDirection, scores: ByDirection, length: int) -> ByDirection:
    """Keep only the best candidates of each shortlist, still in the order of their rows."""

    def keep_best(direction: Pair) -> Tensor:
        places = scores[direction].topk(length, sorted=False).indices
        return shortlists[direction].gather(1, places).sort(1).values

    return thread_dict(keep_best, shortlists)


def mutual_neighbours(best: ByDirection, pairs: Iterable[Pair]) -> Lexica:
    """Return each pair's lexicon: the words that are each other's best candidate by CSLS."""
    return {(a, b): mutual(best[a, b], best[b, a]) for a, b in pairs}


def _cosines(x: Tensor, y: Tensor, rows: Tensor) -> Tensor:
    """Compute each word's cosines with its own (words, k) rows of y."""
    if x.device.type != "cpu":  # Apple's GPUs have no sparse products.
        return torch.linalg.vecdot(x[:, None], y[rows])
    starts = torch.arange(len(x) + 1) * rows.shape[1]
    zeros = x.new_zeros(rows.numel())
    pattern = torch.sparse_csr_tensor(starts, rows.flatten(), zeros, (len(x), len(y)))
    return torch.sparse.sampled_addmm(pattern, x, y.T, beta=0).values().view(rows.shape)
