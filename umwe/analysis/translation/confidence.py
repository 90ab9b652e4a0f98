"""How likely a translation is to be right, from the spaces alone.

Three logistic models. benchmarks/confidence.py fits their weights and measures their calibration.
"""

from collections.abc import Mapping

import numpy as np

PROBABLY = 0.5
FIRST = np.array([-2.82, 1.72, 7.89, 2.39, 0.0, 0.86, -2.3, -0.21, -0.5])
LATER = np.array([-1.13, 4.5, 2.23, -2.02, -3.51, 0.5, -2.28, -0.55, -0.54])
ABSENT = np.array([2.33, -6.62, 3.57, -2.39, 0.0, -0.72, 0.3, 1.24, -0.12])

Columns = Mapping[str, np.ndarray]


def features(candidates: Columns) -> np.ndarray:
    """`lead` is the cosine above the word's hubness, and `gap` the CSLS below the best candidate's.

    `rival` is how much better the candidate fits the word that it goes back to. `rarity` is the
    word's frequency rank as a share of the target vocabulary's size.
    """
    ratio = np.abs(np.log((candidates["frequency_rank"] + 100) / (candidates["source_rank"] + 100)))
    names = "csls", "lead", "cosine", "gap", "comes_back", "rival"
    columns = [*(candidates[name] for name in names), np.log(candidates["rarity"] + 0.02)]
    return np.column_stack([np.ones(len(ratio)), *columns, ratio]).astype(float)


def other_form(candidates: Columns) -> np.ndarray:
    """Whether a candidate belongs to a longer form of the word, as elefanten does to elephants."""
    pairs = zip(candidates["word"].tolist(), candidates["back"].tolist())
    return np.array([back != word and back.startswith(word) for word, back in pairs], bool)


def judge(candidates: Columns) -> dict[str, np.ndarray]:
    """`absent` is the chance that the target vocabulary has no right word, for a best candidate."""
    logits = np.stack([FIRST, LATER, ABSENT]) @ features(candidates).T
    first, later, absent = 1 / (1 + np.exp(-logits))
    best, aligned = candidates["gap"] == 0, candidates["aligned"]
    return {
        "other_form": other_form(candidates) & aligned,
        "confidence": np.where(aligned, np.where(best, first, later), np.nan),
        "absent": np.where(aligned & best, absent, np.nan),
    }
