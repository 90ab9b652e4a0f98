"""Random word vectors of several shapes. No two of them may ever be called aligned."""

from typing import NamedTuple

import numpy as np

from umwe.core.linalg import Matrix

WORDS = 4000


class Shape(NamedTuple):
    """Gaussian noise around random centres, in clusters whose sizes follow Zipf's law."""

    dimensions: int = 300
    clusters: int = 300
    noise: float = 0.3
    exponent: float = 1
    decay: float = 0
    """The variance along the nth dimension is n to the power of minus this."""
    families: int = 0
    """If there are any, the clusters themselves lie in this many larger clusters."""
    elongation: float = 0
    """How far each cluster is stretched along a direction of its own."""
    by_size: bool = False
    """Whether the words of larger clusters tend to come first, as if they were more frequent."""


SHAPES = {
    "Zipf clusters": Shape(),
    "in 50 dimensions": Shape(dimensions=50),
    "many and tight": Shape(100, clusters=1000, noise=0.1),
    "few and steep": Shape(100, clusters=50, exponent=1.5),
    "loose": Shape(noise=0.8),
    "decaying variance": Shape(100, decay=1),
    "nested": Shape(100, families=12),
    "elongated": Shape(100, clusters=100, elongation=0.5),
    "large ones first": Shape(100, by_size=True),
    "no clusters": Shape(100, clusters=1, decay=1),
}


def draw(shape: Shape, seed: int) -> tuple[list[str], Matrix]:
    """Return made-up words, which no other seed shares, and their vectors."""
    random = np.random.default_rng(seed)

    def zipf(count: int, size: int) -> np.ndarray:
        shares = np.arange(1.0, count + 1) ** -shape.exponent
        return random.choice(count, size, p=shares / shares.sum())

    def normal(count: int) -> np.ndarray:
        return random.normal(size=(count, shape.dimensions))

    cluster, centres = zipf(shape.clusters, WORDS), normal(shape.clusters)
    if shape.by_size:
        cluster = cluster[np.argsort(np.log1p(cluster) + 1.5 * random.normal(size=WORDS))]
    if shape.families:
        centres = 0.7 * centres + normal(shape.families)[zipf(shape.families, shape.clusters)]
    stretch = shape.elongation * random.normal(size=(WORDS, 1)) * normal(shape.clusters)[cluster]
    vectors = centres[cluster] + stretch + shape.noise * normal(WORDS)
    vectors *= np.arange(1.0, shape.dimensions + 1) ** (-shape.decay / 2)
    return [f"{number}-{seed}" for number in random.permutation(WORDS)], vectors.astype(np.float32)
