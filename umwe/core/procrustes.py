"""MPSR's loss minimised in closed form, and the shared-metric finish.

The squared distance between the two sides of a lexicon depends on orthogonal maps only through
the lexicon's cross-covariance, so these functions never see a word.
"""

from collections.abc import Collection, Mapping

import numpy as np

from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, polar, power
from umwe.core.vocabulary import FREQUENT_WORDS

Maps = dict[str, Matrix]
Crosses = Mapping[Pair, Matrix]
"""For each pair, in one order only, the mean of x^T y over its lexicon."""


def whitening(vectors: Matrix) -> Matrix:
    vectors = vectors[:FREQUENT_WORDS]
    return power(vectors.T @ vectors / len(vectors), -0.5)


def pull(language: str, crosses: Crosses, maps: Maps) -> Matrix:
    """The cross-covariance of a language with its partners' words in the shared space."""
    ahead = [cross @ maps[b] for (a, b), cross in crosses.items() if a == language]
    behind = [cross.T @ maps[a] for (a, b), cross in crosses.items() if b == language]
    return np.sum(ahead + behind, axis=0)


def solve(crosses: Crosses, start: Maps, moving: Collection[str], sweeps: int = 1) -> Maps:
    """Given the others, one SVD gives a language's best map: sweep over the languages."""
    maps = dict(start)
    for _ in range(sweeps):
        for language in moving:
            maps[language] = polar(pull(language, crosses, maps))
    return maps


def mpsr_loss(crosses: Crosses, maps: Maps) -> float:
    """The mean squared distance between lexicon pairs, for unit vectors."""
    cosines = [np.vdot(maps[a], cross @ maps[b]) for (a, b), cross in crosses.items()]
    return float(2 - 2 * np.mean(cosines))


def shared_metric(
    crosses: Crosses, orthogonal: Maps, white: Maps, moving: Collection[str], sweeps: int = 1
) -> Maps:
    """Whiten each language, align again, and weight directions by how well languages agree."""
    crosses = {(a, b): white[a] @ cross @ white[b] for (a, b), cross in crosses.items()}
    turned = solve(crosses, orthogonal, moving, sweeps)
    agreement = np.mean([turned[a].T @ c @ turned[b] for (a, b), c in crosses.items()], axis=0)
    values, directions = np.linalg.eigh((agreement + agreement.T) / 2)
    # More partners make the agreement surer, so that it can be leaned on harder.
    sharpness = min(1 + 0.075 * (len(turned) - 2), 1.3)
    weights = (directions * values.clip(0) ** sharpness)[:, ::-1]  # The weightiest come first.
    return {language: white[language] @ turned[language] @ weights for language in turned}


def join_metric(language: str, crosses: Crosses, finished: Maps, white: Maps) -> Matrix:
    """A newcomer's map into a shared metric that the others keep as it is."""
    partners = {other for pair in crosses for other in pair} - {language}
    weighted = [np.linalg.pinv(white[p], hermitian=True) @ finished[p] for p in sorted(partners)]
    weights = power(np.mean([w.T @ w for w in weighted], axis=0), 0.5)
    return white[language] @ polar(white[language] @ pull(language, crosses, finished)) @ weights
