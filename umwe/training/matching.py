"""Matching the words of two languages by CSLS, on the training device.

Words are unit vectors in one space. A lexicon is a (2, pairs) tensor of their rows.
"""

import numpy as np
import torch
from torch import Tensor

from umwe.core.linalg import polar
from umwe.core.retrieval.lexicon import mutual_neighbours
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.core.retrieval.retriever import Retriever
from umwe.training.runtime.precision import rough_product, rough_type

GROUPS = 16
# Queries that are compared at once: few enough for a CPU's cache, and enough to keep a GPU busy.
CPU_BLOCK, GPU_BLOCK = 1024, 4096


def hubness(cosines: Tensor) -> tuple[Tensor, Tensor]:
    """Return each row's and each column's mean cosine to its nearest neighbours.

    Only the largest of each group of cosines is looked at, which is far faster and nearly exact.
    """
    rows, columns = (size // GROUPS * GROUPS for size in cosines.shape)
    if min(rows, columns) < 2 * GROUPS * NEIGHBOURS:
        across, down = cosines, cosines.T
    else:
        across = cosines[:, :columns].unflatten(1, (GROUPS, -1)).amax(1)
        down = cosines[:rows].unflatten(0, (GROUPS, -1)).amax(0).T.contiguous()
    return _mean_of_nearest(across), _mean_of_nearest(down)


def best_matches(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """Find each word's best match on the other side. It suits a few thousand words."""
    cosines = rough_product(x, y.T, rough_type(x.device))
    of_rows, of_columns = hubness(cosines)
    merits = cosines.sub_(of_rows[:, None] / 2).sub_(of_columns / 2)  # Half of CSLS, in place.
    if x.device.type != "cpu":
        return merits.argmax(1), merits.argmax(0)
    forward = torch.from_numpy(merits.numpy().argmax(1))  # Ten times faster than torch's.
    keys, mask = _with_places(merits.add_(1).clamp_min_(0), torch.arange(len(x))[:, None])
    return forward, (keys.amax(0) & mask).long()


def largest_places(cosines: Tensor, k: int) -> Tensor:
    """Find each row's k largest cosines on a CPU, in no order. It overwrites the cosines."""
    keys, mask = _with_places(cosines.add_(1), torch.arange(cosines.shape[1]))
    keys.numpy().partition(-k)
    return (keys[:, -k:] & mask).long()


def mutual(forward: Tensor, backward: Tensor) -> Tensor:
    """Return the lexicon of the words that are each other's best match."""
    return mutual_neighbours(forward, backward, torch)


def look_up(values: Tensor, rows: Tensor) -> Tensor:
    """Return `values[rows]` for a vector of values, three times sooner than indexing does."""
    return values.index_select(0, rows.flatten()).view(rows.shape)


def either_way(forward: Tensor, backward: Tensor) -> Tensor:
    """Return the lexicon of every word with its best match, from both sides."""
    rows, columns = (torch.arange(len(side), device=side.device) for side in (forward, backward))
    return torch.stack([torch.cat([rows, backward]), torch.cat([forward, columns])])


def rotation(x: Tensor, y: Tensor, lexicon: Tensor) -> Tensor:
    """Solve Procrustes: return the rotation that brings a lexicon's x words nearest to its y."""
    # A GPU gains nothing on so small an SVD, and Apple's have none.
    cross = (x[lexicon[0]].T @ y[lexicon[1]]).cpu().numpy()
    return torch.from_numpy(polar(cross, torch)).to(x.device)


def nearest(queries: Tensor, base: Tensor, k: int) -> Tensor:
    """Return the rows of each query's k nearest words in the base, by comparing it with all."""
    return torch.cat([(block @ base.T).topk(k).indices for block in queries.split(GPU_BLOCK)])


def exact_matches(x: Tensor, y: Tensor, words: int) -> Tensor:
    """Find the best match in all of y for the first `words` of x, at any size."""
    if x.device.type != "cpu":
        return matches_from_all_cosines(x, y, words)
    retriever = Retriever.between(x.numpy(), y.numpy())
    return torch.from_numpy(retriever.best_target(np.arange(min(words, len(x)))))


def matches_from_all_cosines(x: Tensor, y: Tensor, words: int) -> Tensor:
    """Do as `exact_matches` does, by comparing all words, which is the quickest way on a GPU."""
    hubs = torch.cat([_mean_of_nearest(block @ x.T) for block in y.split(GPU_BLOCK)])
    return torch.cat([(block @ y.T - hubs / 2).argmax(1) for block in x[:words].split(GPU_BLOCK)])


def mean_match_cosine(x: Tensor, y: Tensor) -> float:
    """Return the paper's validation measure: the mean cosine of words to their best matches."""
    return torch.linalg.vecdot(x, y[exact_matches(x, y, len(x))]).mean().item()


def _mean_of_nearest(cosines: Tensor) -> Tensor:
    """Return each row's hubness: the mean of its ten largest cosines."""
    if cosines.device.type == "cpu":  # NumPy's partition is several times faster than topk.
        largest = torch.from_numpy(np.partition(cosines.numpy(), -NEIGHBOURS)[:, -NEIGHBOURS:])
    else:
        largest = cosines.topk(NEIGHBOURS, sorted=False).values
    return largest.mean(1)


def _with_places(positive: Tensor, places: Tensor) -> tuple[Tensor, int]:
    """Write each value's place into its last bits. Returns those keys, and the bits' mask.

    Positive floats sort as their bits do. So plain maxima and partitions of the keys tell places
    too, and they are several times faster than torch's argmax and topk.
    """
    mask = 2 ** len(places).bit_length() - 1
    return positive.view(torch.int32).bitwise_and_(~mask).bitwise_or_(places.int()), mask
