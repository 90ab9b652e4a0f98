"""Lexicon induction for MPSR, at a twentieth of the cost of comparing all words.

The shared space is cut into cells. A word is compared only with the foreign words that have its
cell among their nearest few, and keeps the best ten. That shortlist can be scored again cheaply
whenever the maps move a little.
"""

import warnings
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize, one_hot

from umwe.core.choices import Pair
from umwe.core.retrieval import NEIGHBOURS, csls
from umwe.training.matching import mutual

NEAREST_CELLS = 6
SAMPLE_PER_CELL = 64

Shared = Mapping[str, Tensor]
Table = dict[Pair, Tensor]
"""For both directions of each pair, a tensor with a row for each source word."""


def draw_shortlists(
    shared: Shared, pairs: Sequence[Pair], cells: int, random: torch.Generator
) -> Table:
    centres = _centres(shared, cells, random)
    homes, visitors = {}, {}
    for language, words in shared.items():
        closeness = words @ centres.T
        home = closeness.argmax(1)
        homes[language] = home.argsort(stable=True).split(home.bincount(minlength=cells).tolist())
        near = closeness >= closeness.topk(min(NEAREST_CELLS, cells)).values[:, -1:]
        near.scatter_(0, closeness.topk(NEIGHBOURS, dim=0).indices, True)  # No cell runs short.
        visitors[language] = near.T.nonzero()[:, 1].split(near.sum(0).tolist())

    shortlists = {}
    directions = [*pairs, *((b, a) for a, b in pairs)]
    for target in dict.fromkeys(b for _, b in directions):
        found: dict[str, list[Tensor]] = {a: [] for a, b in directions if b == target}
        for cell, rows in enumerate(visitors[target]):
            candidates = shared[target].index_select(0, rows).T
            queries = torch.cat([shared[a].index_select(0, homes[a][cell]) for a in found])
            blocks = ((q @ candidates).topk(NEIGHBOURS, sorted=False) for q in queries.split(1024))
            best = rows[torch.cat([block.indices for block in blocks])]
            for source, part in zip(found, best.split([len(homes[a][cell]) for a in found])):
                found[source].append(part)
        for source, parts in found.items():
            in_word_order = torch.cat(parts)[torch.cat(homes[source]).argsort()]
            shortlists[source, target] = in_word_order.sort(1).values  # As sparse tensors need.
    return shortlists


def score_shortlists(shared: Shared, shortlists: Table) -> Table:
    """The CSLS of every word with each of its candidates."""
    cosines = {(a, b): _cosines(shared[a], shared[b], rows) for (a, b), rows in shortlists.items()}
    hubness = {pair: values.mean(1) for pair, values in cosines.items()}
    return {
        (a, b): csls(cosines[a, b], hubness[a, b][:, None], hubness[b, a][rows])
        for (a, b), rows in shortlists.items()
    }


def best_candidates(shortlists: Table, scores: Table) -> Table:
    return {p: rows.gather(1, scores[p].argmax(1, True))[:, 0] for p, rows in shortlists.items()}


def mutual_lexica(best: Table, pairs: Sequence[Pair]) -> dict[Pair, Tensor]:
    return {(a, b): mutual(best[a, b], best[b, a]) for a, b in pairs}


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
    with warnings.catch_warnings(action="ignore"):  # torch announces that CSR is in beta.
        pattern = torch.sparse_csr_tensor(
            starts, rows.flatten(), x.new_zeros(rows.numel()), (len(x), len(y))
        )
    return torch.sparse.sampled_addmm(pattern, x, y.T, beta=0).values().view(rows.shape)
