"""Estimates how likely each translation is to be right, with no dictionary.

Three logistic models read the same features: one for a word's best candidate, one for its later
ones, and one for the chance that the target vocabulary has no right word at all.
benchmarks/confidence.py fits their weights and measures their calibration.
"""

from collections.abc import Mapping

import numpy as np

PROBABLY = 0.5
HIGH_CSLS = 0.8  # Beyond it, the square of CSLS would go past what it was fitted to.
# A pair that is expected to do better than this gains no more: its words' own scores show it.
GOOD_P1 = 77
WEIGHTS = np.array([
    [-3.26, 2.77, 5.66, 3.28, 0.0, 0.55, -0.75, 4.82,
     -1.47, -0.3, -5.21, -0.19, -0.23, -0.14, 0.12],
    [-0.58, 8.24, 3.45, -2.4, -2.31, 0.63, -1.43, 3.55,
     -1.42, -0.04, -9.3, -0.24, -0.14, -0.12, -0.43],
    [1.41, -2.51, 2.7, -2.66, 0.0, -0.2, 0.89, -4.05,
     0.62, 0.08, 1.03, 0.96, 0.21, -0.06, 0.11],
])  # fmt: skip

# The columns of a ranking that only these models read.
MODEL_INPUTS = [
    "lead",  # The candidate's cosine, less the word's hubness.
    "gap",  # How far its CSLS is below the best candidate's.
    "rival",  # How much better it fits the word that it translates back to.
    "rarity",  # The word's frequency rank, as a share of the target vocabulary's size.
    "target_rarity",  # The same for the candidate.
    "likeness",  # How much the two are spelled alike.
    "expected_p1",  # The quality of the pair of languages.
    "weighted",  # Whether the maps are the shared metric's, whose cosines are higher.
]

Columns = Mapping[str, np.ndarray]


def features(candidates: Columns) -> np.ndarray:
    """Return the models' inputs, with a row for each candidate, in the order of the weights."""
    source_rank = np.log(candidates["source_rank"] + 100)
    rank_shift = np.log(candidates["frequency_rank"] + 100) - source_rank
    expected = np.clip(candidates["expected_p1"], 1, GOOD_P1)
    as_they_are = "csls lead cosine gap comes_back rival likeness target_rarity weighted"
    columns = [
        np.ones(len(source_rank)),
        *(candidates[name] for name in as_they_are.split()),
        np.clip(candidates["csls"], 0, HIGH_CSLS) ** 2,  # Each further gain in CSLS counts less.
        np.log(candidates["rarity"] + 0.02),
        rank_shift,
        np.abs(rank_shift),
        np.log(expected / (100 - expected)),
    ]
    return np.column_stack(columns).astype(float)


def chances(candidates: Columns, weights: np.ndarray = WEIGHTS, shift: float = 0) -> np.ndarray:
    """Return the models' chances, as (3, candidates). `shift` raises a best one's log odds."""
    log_odds = weights @ features(candidates).T
    log_odds[0] += shift
    return 1 / (1 + np.exp(-log_odds))


def calibrating_shift(best_candidates: Columns, accuracy: float) -> float:
    """Find the shift that makes some best candidates' mean confidence a measured accuracy."""
    shifts = np.linspace(-4, 4, 161)
    means = np.array([chances(best_candidates, shift=shift)[0].mean() for shift in shifts])
    return float(shifts[np.abs(means - accuracy).argmin()])


def confidence_columns(candidates: Columns, shift: float = 0) -> dict[str, np.ndarray]:
    """Return the columns `other_form`, `confidence` and `absent` for a ranking's candidates.

    `absent` is given only for a word's best candidate, and neither chance for a failed pair.
    """
    first, later, absent = chances(candidates, shift=shift)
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
