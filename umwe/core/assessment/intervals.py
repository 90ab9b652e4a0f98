"""Confidence intervals for a share that was measured on a sample."""

from typing import Any

import numpy as np


def wilson(count: Any, total: Any) -> tuple[Any, Any]:
    """Return Wilson's 95% interval of a share, in percent."""
    # With z = 1.96, these constants are z^2 / 2, z, z^2 / 4 and z^2.
    centre, half = count + 1.92, 1.96 * np.sqrt(count * (1 - count / total) + 0.96)
    scale = 100 / (total + 3.84)
    return np.maximum(scale * (centre - half), 0), np.minimum(scale * (centre + half), 100)
