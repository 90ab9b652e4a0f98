"""Matching two sets of unit vectors by CSLS. A lexicon is a (2, pairs) tensor of rows."""

import torch
from torch import Tensor

from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.core.retrieval.retriever import Retriever

GROUPS = 16
BLOCK = 256


def hubness(cosines: Tensor) -> tuple[Tensor, Tensor]:
    """Of rows and of columns. Taking group maxima first is far faster, and nearly exact."""
    rows, columns = (size // GROUPS * GROUPS for size in cosines.shape)
    if min(rows, columns) < 2 * GROUPS * NEIGHBOURS:
        across, down = cosines, cosines.T
    else:
        across = cosines[:, :columns].unflatten(1, (GROUPS, -1)).amax(1)
        down = cosines[:rows].unflatten(0, (GROUPS, -1)).amax(0).T.contiguous()
    first, second = (part.topk(NEIGHBOURS, sorted=False).values.mean(1) for part in (across, down))
    return first, second


def best_matches(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """Each word's best match on the other side, for a few thousand words."""
    cosines = x @ y.T
    of_rows, of_columns = hubness(cosines)
    merits = cosines.sub_(of_rows[:, None] / 2).sub_(of_columns / 2)  # Half of CSLS, in place.
    return merits.max(1).indices, merits.max(0).indices


def mutual(forward: Tensor, backward: Tensor) -> Tensor:
    rows = torch.nonzero(backward[forward] == torch.arange(len(forward), device=forward.device))
    return torch.stack([rows[:, 0], forward[rows[:, 0]]])


def either_way(forward: Tensor, backward: Tensor) -> Tensor:
    rows, columns = (torch.arange(len(side), device=side.device) for side in (forward, backward))
    return torch.stack([torch.cat([rows, backward]), torch.cat([forward, columns])])


def rotation(x: Tensor, y: Tensor, lexicon: Tensor) -> Tensor:
    """Procrustes, on the device."""
    left, _, right = torch.linalg.svd(x[lexicon[0]].T @ y[lexicon[1]])
    return left @ right


def exact_matches(x: Tensor, y: Tensor, words: int) -> Tensor:
    """The best match in all of y for the first `words` of x, at any size."""
    if x.device.type != "cpu":
        return matches_from_all_cosines(x, y, words)
    retriever = Retriever(x.numpy(), y.numpy(), _search)
    return torch.from_numpy(retriever.best(retriever.source[:words], 1)[1][:, 0])


def matches_from_all_cosines(x: Tensor, y: Tensor, words: int) -> Tensor:
    """A GPU computes them all sooner than it could be told which to leave out."""
    hubs = _nearest(y, x, min(NEIGHBOURS, len(x)))[0].mean(1)
    return torch.cat([(part @ y.T - hubs / 2).argmax(1) for part in x[:words].split(BLOCK)])


def _nearest(queries: Tensor, base: Tensor, k: int) -> tuple[Tensor, Tensor]:
    cosines, rows = zip(*((part @ base.T).topk(k) for part in queries.split(BLOCK)))
    return torch.cat(cosines), torch.cat(rows)


def _search(queries: Matrix, base: Matrix, k: int) -> tuple[Matrix, Rows]:
    cosines, rows = _nearest(torch.from_numpy(queries), torch.from_numpy(base), k)
    return cosines.numpy(), rows.numpy()
