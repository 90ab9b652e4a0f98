"""Estimates how likely each translation is to be right, with no dictionary.

Three logistic models read the same features: one for a word's best candidate, one for its later
ones, and one for the chance that the target vocabulary has no right word at all.
benchmarks/confidence.py fits their weights and measures their calibration.
"""

from collections.abc import Mapping

import numpy as np

PROBABLY = 0.5
FIRST = np.array([-2.82, 1.72, 7.89, 2.39, 0.0, 0.86, -2.3, -0.21, -0.5])
LATER = np.array([-1.13, 4.5, 2.23, -2.02, -3.51, 0.5, -2.28, -0.55, -0.54])
ABSENT = np.array([2.33, -6.62, 3.57, -2.39, 0.0, -0.72, 0.3, 1.24, -0.12])

# The columns of a ranking that only these models read.
MODEL_INPUTS = [
    "lead",  # The candidate's cosine, less the word's hubness.
    "gap",  # How far its CSLS is below the best candidate's.
    "rival",  # How much better it fits the word that it translates back to.
    "rarity",  # The word's frequency rank, as a share of the target vocabulary's size.
]

Columns = Mapping[str, np.ndarray]


def features(candidates: Columns) -> np.ndarray:
    """Return the models' inputs, with a row for each candidate."""
    ratio = (candidates["frequency_rank"] + 100) / (candidates["source_rank"] + 100)
    columns = [
        np.ones(len(ratio)),
        *(candidates[name] for name in ("csls", "lead", "cosine", "gap", "comes_back", "rival")),
        np.log(candidates["rarity"] + 0.02),
        np.abs(np.log(ratio)),
    ]
    return np.column_stack(columns).astype(float)


def confidence_columns(candidates: Columns) -> dict[str, np.ndarray]:
    """Return the columns `other_form`, `confidence` and `absent` for a ranking's candidates.

    `absent` is given only for a word's best candidate, and neither chance for a failed pair.
    """
    logits = np.stack([FIRST, LATER, ABSENT]) @ features(candidates).T
    first, later, absent = 1 / (1 + np.exp(-logits))
    is_best, aligned = candidates["gap"] == 0, candidates["aligned"]
    return {
        "other_form": _belongs_to_longer_form(candidates) & aligned,
        "confidence": np.where(aligned, np.where(is_best, first, later), np.nan),
        "absent": np.where(aligned & is_best, absent, np.nan),
    }


def _belongs_to_longer_form(candidates: Columns) -> np.ndarray:
    """Tell which candidates translate back to a longer form of the word, as elephants is."""
    pairs = zip(candidates["word"].tolist(), candidates["back"].tolist())
    return np.array([back != word and back.startswith(word) for word, back in pairs], bool)
