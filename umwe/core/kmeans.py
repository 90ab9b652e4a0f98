"""Spherical k-means, which cuts a space of unit vectors into cells of nearby words."""

from types import ModuleType
from typing import Any

import numpy as np


def spherical_kmeans(sample: Any, cells: int, rounds: int, library: ModuleType = np) -> Any:
    """Return the unit centres of `cells` clusters, starting from the sample's first vectors.

    `sample` is a NumPy array, or a tensor if `library` is torch. An empty cluster's centre is zero.
    """
    centres, numbers = sample[:cells], library.arange(cells, device=sample.device)
    for _ in range(rounds):
        members = numbers[:, None] == (sample @ centres.T).argmax(1)  # (cells, sample)
        sums = library.asarray(members, dtype=sample.dtype) @ sample
        centres = sums / library.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)
    return centres
