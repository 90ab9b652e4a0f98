"""MPSR's loss minimised in closed form, and the weighted last step that follows it.

The loss is the squared distance between the two sides of each lexicon. For orthogonal maps it
depends only on the lexicon's cross-covariance, so these functions never see a word. Their
`library` takes the SVDs, as in `linalg.polar`.
"""

from collections.abc import Collection, Mapping
from types import ModuleType

import numpy as np

from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, polar, power
from umwe.core.vocabulary import FREQUENT_WORDS

Maps = dict[str, Matrix]
"""A matrix for each language."""

Crosses = Mapping[Pair, Matrix]
"""Cross-covariances: for each pair, in one order only, the mean of x^T y over its lexicon."""


def whitening(vectors: Matrix, ridge: float = 0) -> Matrix:
    """Return the matrix that gives a language's frequent words equal variance in all directions.

    A `ridge` first adds that many times the mean variance, so that weak directions grow less.
    """
    vectors = vectors[:FREQUENT_WORDS]
    covariance = vectors.T @ vectors / len(vectors)
    covariance[np.diag_indices_from(covariance)] += ridge * covariance.diagonal().mean()
    return power(covariance, -0.5)


def mpsr_loss(crosses: Crosses, maps: Maps) -> float:
    """Return the mean squared distance between the two sides of the lexica, for unit vectors."""
    cosines = [np.vdot(maps[a], cross @ maps[b]) for (a, b), cross in crosses.items()]
    return float(2 - 2 * np.mean(cosines))


def solve(crosses: Crosses, start: Maps, moving: Collection[str], library: ModuleType = np) -> Maps:
    """Minimise MPSR's loss over the `moving` languages' orthogonal maps, one map at a time.

    With the other maps held still, a language's best map is Procrustes' solution: one SVD. From a
    good `start`, one turn each is enough. Of two languages, only one needs to move at all.
    """
    maps = dict(start)
    for language in list(moving)[-1:] if len(maps) == 2 else moving:
        maps[language] = polar(_cross_with_partners(language, crosses, maps), library)
    return maps


def shared_metric(
    crosses: Crosses,
    orthogonal: Maps,
    white: Maps,
    moving: Collection[str],
    library: ModuleType = np,
) -> Maps:
    """Whiten each language, align again, and weight directions by how well the languages agree.

    `white` holds each language's whitening. The heaviest directions come first in the result.
    """
    crosses = {(a, b): white[a] @ cross @ white[b] for (a, b), cross in crosses.items()}
    rotations = solve(crosses, orthogonal, moving, library)
    shared = [rotations[a].T @ cross @ rotations[b] for (a, b), cross in crosses.items()]
    agreement = np.mean(shared, axis=0)
    values, directions = np.linalg.eigh((agreement + agreement.T) / 2)
    # More partners make the agreement surer, so that it can be leaned on harder.
    sharpness = min(1 + 0.075 * (len(rotations) - 2), 1.3)
    weights = (directions * values.clip(0) ** sharpness)[:, ::-1]
    return {language: white[language] @ rotations[language] @ weights for language in rotations}


def join_metric(language: str, crosses: Crosses, finished: Maps, white: Maps) -> Matrix:
    """Map a new language into a shared metric, leaving the `finished` maps as they are."""
    partners = {other for pair in crosses for other in pair} - {language}
    weighted = [np.linalg.pinv(white[p], hermitian=True) @ finished[p] for p in sorted(partners)]
    weights = power(np.mean([w.T @ w for w in weighted], axis=0), 0.5)
    rotation = polar(white[language] @ _cross_with_partners(language, crosses, finished))
    return white[language] @ rotation @ weights


def _cross_with_partners(language: str, crosses: Crosses, maps: Maps) -> Matrix:
    """Sum a language's cross-covariances with its partners' words, taken in the shared space."""
    as_source = [cross @ maps[b] for (a, b), cross in crosses.items() if a == language]
    as_target = [cross.T @ maps[a] for (a, b), cross in crosses.items() if b == language]
    return np.sum(as_source + as_target, axis=0)
