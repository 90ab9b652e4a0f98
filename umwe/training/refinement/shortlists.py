"""Lexicon induction for MPSR, at a twentieth of the cost of comparing all words.

The shared space is cut into cells. A word is compared only with the foreign words that have its
cell among their nearest few, and keeps the best ten. That shortlist can be scored again cheaply
whenever the maps move a little.
"""

import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize, one_hot

from umwe.core.choices import Pair
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.core.retrieval.retriever import csls
from umwe.training.matching import mutual
from umwe.training.runtime.threads import by_key, each

# A language with few partners has no others to make up for a neighbour that was missed.
NEAREST_CELLS, NEAREST_CELLS_IF_FEW = 6, 12
SAMPLE_PER_CELL = 64

warnings.filterwarnings("ignore", "Sparse (CSR tensor support is in beta|invariant checks)")

Shared = Mapping[str, Tensor]
Table = dict[Pair, Tensor]
"""For both directions of each pair, a tensor with a row for each source word."""


class Placement(NamedTuple):
    """For each cell, the rows of a language whose nearest it is, and of those it is near to."""

    homes: tuple[Tensor, ...]
    visitors: tuple[Tensor, ...]


def draw_shortlists(
    shared: Shared, pairs: Sequence[Pair], cells: int, random: torch.Generator
) -> Table:
    centres = _centres(shared, cells, random)
    nearest = min(cells, NEAREST_CELLS if len(shared) > 4 else NEAREST_CELLS_IF_FEW)
    placed = by_key(lambda language: _place(shared[language], centres, nearest), shared)
    directions = [*pairs, *((b, a) for a, b in pairs)]

    def into(target: str) -> Table:
        homes = {a: placed[a].homes for a, b in directions if b == target}
        found: dict[str, list[Tensor]] = {source: [] for source in homes}
        for cell, rows in enumerate(placed[target].visitors):
            candidates = shared[target].index_select(0, rows).T
            queries = torch.cat([shared[a].index_select(0, homes[a][cell]) for a in homes])
            blocks = ((q @ candidates).topk(NEIGHBOURS, sorted=False) for q in queries.split(1024))
            best = rows[torch.cat([block.indices for block in blocks])]
            for source, part in zip(homes, best.split([len(homes[a][cell]) for a in homes])):
                found[source].append(part)
        # Back in word order, with each row sorted, as sparse tensors need.
        return {
            (a, target): torch.cat(parts)[torch.cat(homes[a]).argsort()].sort(1).values
            for a, parts in found.items()
        }

    tables = each(into, dict.fromkeys(b for _, b in directions))
    return {pair: rows for table in tables for pair, rows in table.items()}


def score_shortlists(shared: Shared, shortlists: Table) -> Table:
    """The CSLS of every word with each of its candidates."""
    cosines = by_key(lambda p: _cosines(shared[p[0]], shared[p[1]], shortlists[p]), shortlists)
    hubness = {pair: values.mean(1) for pair, values in cosines.items()}
    return {
        (a, b): csls(cosines[a, b], hubness[a, b][:, None], hubness[b, a].take(rows))
        for (a, b), rows in shortlists.items()
    }


def best_candidates(shortlists: Table, scores: Table) -> Table:
    return {p: rows.gather(1, scores[p].argmax(1, True))[:, 0] for p, rows in shortlists.items()}


def mutual_lexica(best: Table, pairs: Sequence[Pair]) -> dict[Pair, Tensor]:
    return {(a, b): mutual(best[a, b], best[b, a]) for a, b in pairs}


def _place(words: Tensor, centres: Tensor, nearest: int) -> Placement:
    closeness = words @ centres.T
    home = closeness.argmax(1)
    near = closeness >= closeness.topk(nearest).values[:, -1:]
    near.scatter_(0, closeness.topk(NEIGHBOURS, dim=0).indices, True)  # No cell runs short.
    return Placement(
        home.argsort(stable=True).split(home.bincount(minlength=len(centres)).tolist()),
        near.T.nonzero()[:, 1].split(near.sum(0).tolist()),
    )


def _centres(shared: Shared, cells: int, random: torch.Generator) -> Tensor:
    """Spherical k-means on a sample of all the languages."""
    share = cells * SAMPLE_PER_CELL // len(shared) + 1
    drawn = [
        words[torch.randint(len(words), (share,), generator=random, device=words.device)]
        for words in shared.values()
    ]
    sample = torch.stack(drawn, 1).flatten(0, 1)
    centres = sample[:cells]
    for _ in range(6):
        centres = normalize(one_hot((sample @ centres.T).argmax(1), cells).T.float() @ sample)
    return centres


def _cosines(x: Tensor, y: Tensor, rows: Tensor) -> Tensor:
    starts = torch.arange(len(x) + 1, device=x.device) * rows.shape[1]
    zeros = x.new_zeros(rows.numel())
    pattern = torch.sparse_csr_tensor(starts, rows.flatten(), zeros, (len(x), len(y)))
    return torch.sparse.sampled_addmm(pattern, x, y.T, beta=0).values().view(rows.shape)
