"""Working with a lexicon: word pairs as a (2, pairs) array of source rows and target rows."""

from types import ModuleType
from typing import Any

import numpy as np

from umwe.core.linalg import Rows


def mutual_neighbours(forward: Any, backward: Any, library: ModuleType = np) -> Any:
    """Return the lexicon of the words that are each other's best match.

    `forward` holds each source's best target, and `backward` each target's best source. They are
    NumPy arrays, or tensors if `library` is torch. `backward` may stop short of some targets that
    `forward` names, and those are not mutual.
    """
    sources = library.arange(len(forward), device=forward.device)
    returns = backward[forward.clip(0, len(backward) - 1)]
    sources = sources[(returns == sources) & (forward < len(backward))]
    return library.stack([sources, forward[sources]])


def in_lexicon(sources: Rows, targets: Rows, lexicon: Rows) -> np.ndarray:
    """Say for each source and target, broadcast together, whether the lexicon has that pair."""
    known = np.sort(np.append(lexicon[0] << 32 | lexicon[1], -1))
    asked = sources << 32 | targets
    return known[known.searchsorted(asked, "right") - 1] == asked


def first_gold_rank(is_gold: np.ndarray, missed: int) -> np.ndarray:
    """Given which of each word's candidates are gold, return the first one's rank, or `missed`."""
    return np.where(is_gold.any(1), is_gold.argmax(1) + 1, missed).astype(np.int8)
