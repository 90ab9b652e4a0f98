"""The weighted last step, or shared metric, which every method gets on top of its rotations.

The mathematics is in `core/procrustes.py`. This module applies it to a system's languages.
"""

from collections.abc import Sequence

import torch

from umwe.core.procrustes import Crosses, Maps, join_metric, shared_metric
from umwe.training.spaces import Spaces

FEWEST_LEADING_DIRECTIONS = 128
USUAL_DIMENSIONS, ENOUGH_WORDS_PER_DIMENSION = 300, 40


def weight_directions(
    spaces: Spaces, crosses: Crosses, orthogonal: Maps, earlier: Maps, moving: Sequence[str]
) -> Maps:
    """Return the shared metric's maps. Languages that may not move keep their `earlier` ones."""
    white = spaces.whitenings(*orthogonal, ridge=_ridge(spaces, list(orthogonal)))
    if len(moving) < len(orthogonal):
        return earlier | {x: join_metric(x, crosses, earlier, white) for x in moving}
    return shared_metric(crosses, orthogonal, white, moving, torch)


def leading_directions(metric: Maps) -> Maps:
    """Cut the maps to their heaviest three quarters. A search can do without the rest."""
    dimensions = next(iter(metric.values())).shape[1]
    count = dimensions * 3 // 4 // 16 * 16  # BLAS is a quarter faster on a multiple of 16.
    return {x: matrix[:, : max(count, FEWEST_LEADING_DIRECTIONS)] for x, matrix in metric.items()}


def _ridge(spaces: Spaces, languages: Sequence[str]) -> float:
    """Return how far to hold back the whitening, which for ordinary word vectors is not at all.

    A model's embeddings have many dimensions for few words. Fully whitened, their weak directions
    let the maps learn a lexicon's mistakes by heart.
    """
    has_few_words = spaces.count(*languages) < ENOUGH_WORDS_PER_DIMENSION * spaces.dimensions
    return 1.0 if spaces.dimensions > USUAL_DIMENSIONS and has_few_words else 0.0
