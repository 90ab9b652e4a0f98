"""Finding one language's independent axes, and describing them in ways that no rotation changes."""

from typing import NamedTuple

import numpy as np

from umwe.core.linalg import Matrix, polar, principal_axes, unit

SIZES = (48, 64, 80, 96)
"""How many axes a fit has. No one size is best for all languages, so fits of several vote."""
FEWEST_WORDS, MOST_WORDS = 4000, 12_000
ITERATIONS = 20
# Scores are cut off at this many standard deviations, so that no axis settles on a few outliers.
LONGEST_TAIL = 6
FUNCTION_WORDS = 300
TINY = 1e-9


class Axes(NamedTuple):
    """One fit of independent axes to one language."""

    centres: Matrix  # (axes, dim): the direction of each axis's strongest words
    traits: Matrix  # (axes, 4): what can be said of one axis alone
    relations: Matrix  # (3, axes, axes): nearness; being high together; being extreme together


def usable_sizes(*languages: Matrix) -> list[int]:
    """Return the sizes of fit for these languages, scaled down if one spans too few dimensions."""
    samples = [vectors[:FEWEST_WORDS] for vectors in languages]
    rank = min(np.linalg.matrix_rank(x.T @ x, hermitian=True, rtol=1e-5) for x in samples)
    scale = min(1, rank / max(SIZES))
    return [max(1, int(size * scale)) for size in SIZES]


def fit_axes(vectors: Matrix, size: int, random: np.random.Generator) -> Axes:
    """Fit `size` axes to a random number of the most frequent words, so that fits differ."""
    most = min(len(vectors), MOST_WORDS)
    vectors = vectors[: random.integers(min(FEWEST_WORDS, most * 2 // 3), most)]
    scores = _independent_scores(vectors, size, random)
    high = scores.clip(0)
    weights = high * high * high  # (words, axes): how much each word counts towards an axis
    weights /= weights.sum(0) + TINY
    centres = weights.T @ vectors

    ranks = np.arange(len(vectors), dtype=np.float32)
    rarity = np.log(ranks + 10) @ weights
    function_word_share = np.sqrt(weights[:FUNCTION_WORDS].sum(0))
    skewness = np.log((scores * scores * scores).mean(0).clip(0.05))
    tightness = np.linalg.norm(centres, axis=1)
    traits = np.stack([rarity, function_word_share, skewness, tightness], 1)

    centres = unit(centres)
    spread = unit(centres - centres.mean(0))
    relations = [spread @ spread.T, _correlations(high * high), _correlations(scores * scores)]
    off_diagonal = 1 - np.eye(size, dtype=np.float32)
    return Axes(centres, standardised(traits, 0), standardised(relations * off_diagonal, (1, 2)))


def standardised(values: Matrix, axis: int | tuple[int, ...]) -> Matrix:
    """Shift and scale the values to a mean of 0 and a standard deviation of 1 along an axis."""
    centred = values - values.mean(axis, keepdims=True)
    return centred / (centred.std(axis, keepdims=True) + TINY)


def _independent_scores(vectors: Matrix, size: int, random: np.random.Generator) -> Matrix:
    """Return the (words, axes) scores of FastICA. It seeks long positive tails, which fix signs."""
    white = standardised(vectors @ principal_axes(vectors, size), 0)
    rotation = polar(random.standard_normal((size, size), np.float32))
    for _ in range(ITERATIONS):
        tails = (white @ rotation).clip(0, LONGEST_TAIL)
        rotation = polar(white.T @ (tails * tails) / len(white) - 2 * tails.mean(0) * rotation)
    scores = white @ rotation
    return scores * np.sign((scores * scores * scores).mean(0))


def _correlations(columns: Matrix) -> Matrix:
    columns = standardised(columns, 0)
    return columns.T @ columns / len(columns)
