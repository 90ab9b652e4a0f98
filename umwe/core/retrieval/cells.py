"""Cheap lower bounds on hubness, from a source language that is cut into cells of nearby words.

A target's mean cosine to any ten source words is at most its hubness. It is nearly that if the ten
are the best of the few cells nearest to the target.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np

from umwe.core.kmeans import spherical_kmeans
from umwe.core.linalg import Matrix, Rows, blocks, unit
from umwe.core.retrieval.index import Index
from umwe.core.retrieval.rounding import LOWEST, cosine_error, group_maxima, products, round_queries
from umwe.core.threads import parallel_map

SAMPLE_PER_CELL, KMEANS_ROUNDS = 16, 3
TRIED_MEANS = 16
# More probes make tighter bounds, and so save exact penalties. With few cells those are cheap, and
# with very many the probes of all the targets cost more than the few penalties that are needed.
PROBES, MORE_PROBES, CELLS_THAT_REPAY_MORE = 4, 6, range(200, 1000)
GROUPS = 32
# Of a crowded cell only the most frequent words count, so that no cell makes the bounds slow.
MOST_WORDS_VISITED = 2048
BLOCK, VISITORS_AT_ONCE = 1024, 384


class Cells(NamedTuple):
    """A language cut into cells. The vectors are 8-bit codes, as in its index."""

    centres: np.ndarray  # (cells, padded dimensions)
    homes: np.ndarray  # (words,): the cell of each word
    means: np.ndarray  # Of the words of each cell that is large enough to bound a penalty.


def find_cells(index: Index, fewest_words: int) -> Cells:
    """Cut a language into about as many cells as each of them has words."""
    count, codes = isqrt(len(index)), index.rounded.codes
    drawn = np.random.default_rng(0).permutation(len(index))[: SAMPLE_PER_CELL * count]

    def assign(centres: np.ndarray) -> np.ndarray:
        nearest = parallel_map(
            lambda words: products(codes[words], centres).argmax(1), blocks(len(index), BLOCK)
        )
        return np.concatenate(nearest).astype(np.uint16)

    # K-means on a sample, and then one round on the codes of all the words.
    homes = assign(round_queries(spherical_kmeans(index[drawn], count, KMEANS_ROUNDS)).codes)
    sums = [codes[rows].sum(0, np.int32) for rows in _places_by_cell(homes, count)]
    directions = unit(np.array(sums, np.float32))
    centres = np.rint(directions * (127 / max(np.abs(directions).max(), 0.01))).astype(np.int8)
    homes = assign(centres)
    large = [rows for rows in _places_by_cell(homes, count) if len(rows) >= fewest_words]
    means = [codes[rows].sum(0, np.int32) / len(rows) for rows in large]
    return Cells(centres, homes, np.rint(means).astype(np.int8).reshape(-1, codes.shape[1]))


def cosines_to_best_mean(source: Index, target: Index, means: np.ndarray, cells: Cells) -> Matrix:
    """For every target, bound from below its mean cosine to the words of a large source cell.

    `means` are the source's, and `cells` the target's. The words of one cell try the same means.
    """
    best = np.full(len(target), LOWEST, np.int32)
    if len(means):
        tried = np.argsort(products(cells.centres, means))[:, -TRIED_MEANS:]
        for rows, places in zip(_places_by_cell(cells.homes, len(tried)), tried):
            if len(rows):
                best[rows] = products(means[places], target.rounded.codes[rows]).max(0)
    return _as_cosines(best, source, target, roundings=2)  # The means were rounded twice.


def cosines_to_near_words(source: Index, target: Index, cells: Cells, rows: Rows, k: int) -> Matrix:
    """For each of some targets, bound from below its cosines to k different source words."""
    count, codes = len(cells.centres), target.rounded.codes
    probes = min(MORE_PROBES if count in CELLS_THAT_REPAY_MORE else PROBES, count)

    def nearest_cells(some: slice) -> np.ndarray:
        closeness = products(codes[rows[some]], cells.centres)
        return np.argpartition(closeness, -probes)[:, -probes:].astype(np.uint16)

    probed = np.concatenate(parallel_map(nearest_cells, blocks(len(rows), BLOCK)))
    members, visitors = _places_by_cell(cells.homes, count), _places_by_cell(probed.ravel(), count)
    # If two threads raise one target's maxima at once, one rise is lost. The bound still holds.
    maxima = np.full((len(rows), GROUPS), LOWEST, np.int32)

    def visit(cell: int) -> None:
        sources = source.rounded.codes[members[cell][:MOST_WORDS_VISITED]]
        for some in blocks(len(visitors[cell]), VISITORS_AT_ONCE):
            places = visitors[cell][some] // probes
            found = group_maxima(products(sources, codes[rows[places]]), GROUPS)
            maxima[places] = np.maximum(maxima[places], found.T)

    parallel_map(visit, [c for c in range(count) if len(members[c]) and len(visitors[c])])
    maxima.sort()
    return _as_cosines(maxima[:, -k:], source, target)


def _as_cosines(scores: np.ndarray, source: Index, target: Index, roundings: int = 1) -> Matrix:
    """Turn products of codes into the lowest cosines that they could stand for."""
    cosines = scores.astype(np.float32) * (source.rounded.scale * target.rounded.scale)
    return np.maximum(cosines - roundings * cosine_error(source.rounded, target.rounded), -1)


def _places_by_cell(cell_numbers: np.ndarray, cells: int) -> list[Rows]:
    """For each cell, list the places at which its number occurs."""
    ends = np.bincount(cell_numbers, minlength=cells).cumsum()
    return np.split(cell_numbers.argsort(kind="stable"), ends[:-1])
