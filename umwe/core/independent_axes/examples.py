"""Matched axes with their strongest words, to show what axis matching finds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from umwe.core.independent_axes.fitting import MOST_WORDS, fit_axes, usable_sizes
from umwe.core.independent_axes.matching import Weighting, vote_for_rotation
from umwe.core.linalg import Matrix, Rows, principal_axes, unit

FITS_PER_SIZE = 4
DIMENSIONS = 64


class MatchedAxis(NamedTuple):
    """An axis of one language and its counterpart in the other."""

    source_rows: Rows
    """The axis's strongest words, strongest first."""
    target_rows: Rows
    cosine: float
    """How near the two axes lie once the languages are aligned."""


def matched_axes(
    source: Matrix,
    target: Matrix,
    words: int = 8,
    seed: int = 0,
    maps: Sequence[Matrix] | None = None,
) -> list[MatchedAxis]:
    """Match the axes of two languages' prepared vectors, and list the pairs, nearest first.

    With a run's two `maps`, axes are paired where those put them. Without, this is the fallback's
    first vote alone, which between distant languages gets most pairs wrong.
    """
    random, sizes = np.random.default_rng(seed), usable_sizes(source, target)
    sizes = sizes[-1:] if maps else sizes * FITS_PER_SIZE
    languages = source[:MOST_WORDS], target[:MOST_WORDS]
    source_fits, target_fits = ([fit_axes(x, size, random) for size in sizes] for x in languages)
    if not maps:
        bases = [principal_axes(x, min(DIMENSIONS, max(sizes))) for x in languages]
        rotation = vote_for_rotation(source_fits, target_fits, bases, Weighting())
        maps = bases[0] @ rotation, bases[1]

    source_centres, target_centres = source_fits[-1].centres, target_fits[-1].centres
    cosines = unit(source_centres @ maps[0]) @ unit(target_centres @ maps[1]).T
    source_rows = np.argsort(-source_centres @ languages[0].T)[:, :words]
    target_rows = np.argsort(-target_centres @ languages[1].T)[:, :words]
    matches = [
        MatchedAxis(source_rows[axis], target_rows[counterpart], float(cosines[axis, counterpart]))
        for axis, counterpart in enumerate(cosines.argmax(1))
        if cosines[:, counterpart].argmax() == axis
    ]
    return sorted(matches, key=lambda match: -match.cosine)
