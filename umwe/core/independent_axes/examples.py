"""Matched axes with their strongest words, to show what axis matching finds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from umwe.core.independent_axes.fitting import MOST_WORDS, fit_axes, usable_sizes
from umwe.core.linalg import Matrix, Rows, unit


class MatchedAxis(NamedTuple):
    """An axis of one language and its counterpart in the other."""

    source_rows: Rows
    """The axis's strongest words, strongest first."""
    target_rows: Rows
    cosine: float
    """How near the two axes lie once the languages are aligned."""


def matched_axes(
    source: Matrix, target: Matrix, words: int, maps: Sequence[Matrix]
) -> list[MatchedAxis]:
    """Fit each language's axes alone, and pair them where a run's two `maps` put them.

    The vectors are prepared ones. The nearest pairs come first, each with its strongest `words`.
    """
    random, size = np.random.default_rng(0), max(usable_sizes(source, target))
    languages = source[:MOST_WORDS], target[:MOST_WORDS]
    source_centres, target_centres = (fit_axes(x, size, random).centres for x in languages)
    cosines = unit(source_centres @ maps[0]) @ unit(target_centres @ maps[1]).T
    source_rows = np.argsort(-source_centres @ languages[0].T)[:, :words]
    target_rows = np.argsort(-target_centres @ languages[1].T)[:, :words]
    matches = [
        MatchedAxis(source_rows[axis], target_rows[counterpart], float(cosines[axis, counterpart]))
        for axis, counterpart in enumerate(cosines.argmax(1))
        if cosines[:, counterpart].argmax() == axis
    ]
    return sorted(matches, key=lambda match: -match.cosine)
