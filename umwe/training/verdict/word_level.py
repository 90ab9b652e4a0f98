"""A trial's second test: do single words match, or only the clusters that they lie in?

Two unrelated spaces can beat a random start by a wide margin, if both have clusters of very unequal
sizes: big clusters pair with big clusters, and held-out words lie in the same clusters. Languages
also agree on what sets a word apart from its neighbours, and on how frequent it is.
"""

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from umwe.training.matching import best_matches, mutual, nearest

NEIGHBOURS = 5
RIDGE = 1e-3
# In standard errors. Clustered noise stays near the first, and true alignments mostly pass the
# second. Between them, frequency decides.
SOME_AGREEMENT, CLEAR_AGREEMENT = 4, 8
FREQUENCY_CORRELATION = 0.12


def holds_word_for_word(x: Tensor, y: Tensor, lexicon: Tensor) -> bool:
    """Say whether an alignment goes deeper than clusters.

    x is rotated onto y. Their first halves gave the lexicon, and their second halves are held out.
    """
    agreement = residual_agreement(x, y)
    if agreement >= CLEAR_AGREEMENT:
        return True
    return agreement >= SOME_AGREEMENT and frequency_correlation(lexicon) >= FREQUENCY_CORRELATION


def residual_agreement(x: Tensor, y: Tensor) -> float:
    """Return by how many standard errors the residuals of matched held-out words are alike.

    A best match is always somewhat like its word, since that is how it was chosen. So matches are
    chosen on half of the dimensions, and their residuals are compared on the other half.
    """
    (seen_x, held_out_x), (seen_y, held_out_y) = x.chunk(2), y.chunk(2)
    residuals_x, residuals_y = _residuals(held_out_x, seen_x), _residuals(held_out_y, seen_y)
    even, odd = slice(0, None, 2), slice(1, None, 2)
    halves = []
    for choosing, comparing in [(even, odd), (odd, even)]:
        rows, columns = mutual(*best_matches(held_out_x[:, choosing], held_out_y[:, choosing]))
        pairs = residuals_x[rows, comparing], residuals_y[columns, comparing]
        halves.append(cosine_similarity(*pairs))
    cosines = torch.cat(halves)
    return (cosines.mean() / cosines.std().clamp_min(1e-9)).item() * len(cosines) ** 0.5


def frequency_correlation(lexicon: Tensor) -> float:
    """Return the correlation between the log frequency ranks of a lexicon's two sides."""
    return torch.corrcoef((lexicon.cpu() + 10).log())[0, 1].item()


def _residuals(words: Tensor, seen: Tensor) -> Tensor:
    """Return what is left of each word once its nearest `seen` words explain all that they can."""
    neighbours = seen[nearest(words, seen, NEIGHBOURS)]  # (words, neighbours, dim)
    gram, overlaps = neighbours @ neighbours.mT, neighbours @ words[:, :, None]
    # Apple's GPUs cannot be relied on for batched solves, and these are tiny.
    weights = torch.linalg.solve(gram.cpu() + RIDGE * torch.eye(NEIGHBOURS), overlaps.cpu())
    return words - (weights.to(words.device) * neighbours).sum(1)
