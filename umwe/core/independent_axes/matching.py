"""Matching two languages' independent axes, and turning many such matchings into one rotation.

A single matching is mostly wrong, because under half of the axes have a counterpart. But when
dozens vote, the wrong parts cancel, as with the clusters of mini-vec2vec (Dar, 2025).
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from umwe.core.independent_axes.fitting import TINY, Axes, standardised
from umwe.core.linalg import Matrix, polar, unit

# Graduated assignment trusts the relations between axes a little more at each step.
SHARPNESSES = np.geomspace(2.5, 22.5, 15).tolist()
SINKHORN_ROUNDS = 4
# Lower scores would give subnormal numbers, on which processors are very slow.
LOWEST_SCORE = -30


class Weighting(NamedTuple):
    """What a matching pays attention to. Languages differ in which weighting suits them."""

    relations: tuple[float, float, float] = (1, 1.14, 0)
    traits: float = 0.5
    compression: float = 3
    """How much the few strongest relations are damped; near 0 they are left as they are."""
    votes: int = 4
    lean: float = 0.5
    """How far each vote leans towards the result of the one before."""


def vote_for_rotation(
    source: Sequence[Axes], target: Sequence[Axes], bases: Sequence[Matrix], weighting: Weighting
) -> Matrix:
    """Return the rotation that matchings of all equally large fits vote for.

    `bases` has each language's (dim, n) principal axes, and the (n, n) rotation is between those.
    """
    source = [_as_weighted(fit, bases[0], weighting) for fit in source]
    target = [_as_weighted(fit, bases[1], weighting) for fit in target]
    pairs = [(a, b) for a, b in product(source, target) if len(a.traits) == len(b.traits)]
    rotation = np.zeros((bases[0].shape[1], bases[1].shape[1]), np.float32)  # No leaning yet.
    for _ in range(weighting.votes):
        matchings = [_match(a, b, rotation, weighting) for a, b in pairs]
        votes = [a.centres.T @ matching @ b.centres for (a, b), matching in zip(pairs, matchings)]
        rotation = polar(np.sum(votes, axis=0))
    return rotation


def _as_weighted(fit: Axes, basis: Matrix, weighting: Weighting) -> Axes:
    """Return a fit with its centres in the basis, and only the relations that count, weighted."""
    weights = np.array(weighting.relations, np.float32)
    relations = np.arcsinh(weighting.compression * fit.relations[weights > 0])
    relations = standardised(relations, (1, 2)) * weights[weights > 0, None, None]
    return Axes(fit.centres @ basis, fit.traits, relations)


def _match(a: Axes, b: Axes, rotation: Matrix, weighting: Weighting) -> Matrix:
    """Return a soft permutation of axes, found by graduated assignment.

    Two axes match if their traits are alike, and if they relate alike to the other matched axes.
    """
    distances = np.square(a.traits[:, None] - b.traits).sum(2)
    cosines = unit(a.centres @ rotation) @ unit(b.centres).T
    affinity = weighting.lean * standardised(cosines, (0, 1)) - weighting.traits * distances
    matching = _sinkhorn(affinity)
    for sharpness in SHARPNESSES:
        support = (a.relations @ matching @ b.relations).sum(0) / len(matching)
        matching = _sinkhorn(affinity + sharpness * support)
    return matching


def _sinkhorn(scores: Matrix) -> Matrix:
    """Turn scores into positive weights whose rows and columns each add up to about 1."""
    weights = np.exp(np.maximum(scores - scores.max(1, keepdims=True), LOWEST_SCORE))
    row_scales = 1 / weights.sum(1)
    for _ in range(SINKHORN_ROUNDS):
        column_scales = 1 / (row_scales @ weights + TINY)
        row_scales = 1 / (weights @ column_scales)
    return row_scales[:, None] * weights * column_scales
