"""The retrieval rules in plain float64, which the fast search is tested against."""

import numpy as np

RULES = ["csls", "cosine", "invsoftmax"]


def plain_scores(x, y, rule):
    cosines = x.astype(float) @ y.T.astype(float)
    if rule == "invsoftmax":
        return 30 * cosines - np.log(np.exp(30 * cosines).sum(0))
    if rule == "cosine":
        return cosines
    return (
        2 * cosines - np.sort(cosines)[:, -10:].mean(1)[:, None] - np.sort(cosines, 0)[-10:].mean(0)
    )
