"""Finding nearest neighbours on a CPU, at a twentieth of the cost of comparing all words.

The shared space is cut into cells by k-means. A word is compared only with the foreign words that
have its cell among their nearest few. The search is approximate, and misses few neighbours.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.kmeans import spherical_kmeans
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.training.matching import CPU_BLOCK, largest_places
from umwe.training.runtime.precision import inner_products, rough_product, rough_type
from umwe.training.runtime.threads import thread_dict, thread_map

# A language with few partners has no others to make up for a neighbour that was missed.
NEAREST_CELLS, NEAREST_CELLS_IF_FEW, FEW_LANGUAGES = 6, 12, 4
SAMPLE_PER_CELL, KMEANS_ROUNDS = 64, 4


class Placement(NamedTuple):
    """Where one language's words lie among the cells."""

    inside: tuple[Tensor, ...]
    """For each cell, the rows of the words that are nearer to it than to any other."""
    nearby: tuple[Tensor, ...]
    """For each cell, the rows of the words that have it among their nearest few."""


def search_nearby_cells(
    shared: Mapping[str, Tensor],
    directions: Sequence[Pair],
    cell_words: int,
    random: torch.Generator,
) -> dict[Pair, Tensor]:
    """For each direction, find every source word's ten nearest targets, in no order."""
    cells = max(1, min(map(len, shared.values())) // cell_words)
    centres = _centres(shared, cells, random)
    reach = min(cells, NEAREST_CELLS if len(shared) > FEW_LANGUAGES else NEAREST_CELLS_IF_FEW)
    rough = thread_dict(lambda language: shared[language].to(rough_type(random.device)), shared)
    placed = thread_dict(lambda language: _place(rough[language], centres, reach), shared)

    def search_into(target: str) -> dict[Pair, Tensor]:
        """Search for all source languages at once, so that a cell's targets are gathered once."""
        inside = {a: placed[a].inside for a, b in directions if b == target}
        found: dict[str, list[Tensor]] = {source: [] for source in inside}
        for cell, rows in enumerate(placed[target].nearby):
            queries = [rough[a].index_select(0, inside[a][cell]) for a in inside]
            candidates = rough[target].index_select(0, rows)
            cosines = (inner_products(q, candidates) for q in torch.cat(queries).split(CPU_BLOCK))
            best = rows.take(torch.cat([largest_places(block, NEIGHBOURS) for block in cosines]))
            for source, part in zip(inside, best.split([len(own) for own in queries])):
                found[source].append(part)
        word_order = {source: torch.cat(rows).argsort() for source, rows in inside.items()}
        return {(a, target): torch.cat(parts)[word_order[a]] for a, parts in found.items()}

    by_target = thread_map(search_into, dict.fromkeys(b for _, b in directions))
    return {direction: rows for found in by_target for direction, rows in found.items()}


def _place(words: Tensor, centres: Tensor, reach: int) -> Placement:
    closeness = rough_product(words, centres.T, words.dtype)
    own_cell = torch.from_numpy(closeness.numpy().argmax(1))
    near = torch.zeros(closeness.shape, dtype=torch.bool)
    by_cell = closeness.T.clone(memory_format=torch.contiguous_format)
    near.scatter_(0, largest_places(by_cell, NEIGHBOURS).T, True)  # No cell runs short.
    near.scatter_(1, largest_places(closeness, reach), True)
    return Placement(
        own_cell.argsort(stable=True).split(own_cell.bincount(minlength=len(centres)).tolist()),
        near.T.nonzero()[:, 1].split(near.sum(0).tolist()),
    )


def _centres(shared: Mapping[str, Tensor], cells: int, random: torch.Generator) -> Tensor:
    """Run spherical k-means on a sample of all the languages."""
    share = cells * SAMPLE_PER_CELL // len(shared) + 1
    drawn = [x[torch.randint(len(x), (share,), generator=random)] for x in shared.values()]
    sample = torch.stack(drawn, 1).flatten(0, 1)
    return spherical_kmeans(sample, cells, KMEANS_ROUNDS, torch)
