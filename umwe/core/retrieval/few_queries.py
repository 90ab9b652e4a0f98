"""A few words' exact best targets, with no groundwork over the whole vocabulary.

The sources near a word are near its candidates too, so they bound those candidates' penalties.
Ever fewer candidates are bounded by ever more sources, and only the last few get an exact penalty.
"""

from collections.abc import Sequence
from math import isqrt

import numpy as np

from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.penalties import NEIGHBOURS, Penalties

# (candidates, sources), in square roots of the number of sources.
STAGES = [(8, 0.5), (0.5, 16)]
# A pass over the sources costs as much for fewer.
SMALLEST_BATCH = 16


def largest(values: Matrix, count: int) -> Rows:
    """Their places, largest first."""
    places = np.argpartition(values, -min(count, len(values)))[-count:]
    return places[np.argsort(-values[places], kind="stable")]


def funnel(queries: Matrix, k: int, penalties: Penalties) -> Rows:
    """(queries, k) targets, best first."""
    known, root = penalties.known, isqrt(len(penalties.source))
    stages = [(int(a * root) + k, int(b * root) + NEIGHBOURS) for a, b in STAGES]
    cosines, found = queries @ penalties.target.T, np.empty((len(queries), k), np.int64)

    def best(query: int, count: int) -> Rows:
        return largest(cosines[query] - known.values / 2, count)

    def unsure(among: Sequence[int]) -> list[int]:
        for query in among:
            found[query] = best(query, k)
        return [query for query in among if not known.exact[found[query]].all()]

    if not (pending := unsure(range(len(queries)))):
        return found
    own = zip(pending, queries[pending] @ penalties.source.T)
    near = {query: largest(row, stages[-1][1]) for query, row in own}
    if not known.tight:
        penalties.loosely_bound_all([rows[:NEIGHBOURS] for rows in near.values()])
    reached, growth = np.zeros(cosines.shape, np.int8), 1
    while pending:
        for query in pending:
            for stage, (candidates, sources) in enumerate(stages, 1):
                rows = best(query, candidates * growth)
                rows = rows[reached[query, rows] < stage]
                penalties.tighten(rows, near[query][:sources])
                reached[query, rows] = stage
        count = max(k, SMALLEST_BATCH // len(pending)) * growth
        penalties.settle(np.concatenate([best(query, count) for query in pending]))
        pending, growth = unsure(pending), 2 * growth
    return found
