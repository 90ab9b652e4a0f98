"""Works out how much of a score is chance: the luck of the test words, and that of the seeds."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 2000


def resampled_means(values: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Bootstrap the mean of one value for each test word.

    There are few distinct values, so it is enough to draw how often each of them occurs.
    """
    distinct, counts = np.unique(values, return_counts=True)
    return random.multinomial(len(values), counts / len(values), RESAMPLES) @ distinct / len(values)


def seed_margin(settings: Sequence[np.ndarray], runs_a: int, runs_b: int) -> float:
    """Return the difference between two entries' means that their seeds alone could explain.

    `settings` has the scores of each setting's seeds. The margin is that of a 95% t interval with
    their pooled standard deviation, and at least that deviation. With one seed of each it is 0.
    """
    freedom = sum(len(scores) - 1 for scores in settings)
    if not freedom:
        return 0.0
    from scipy.special import stdtrit  # Slow to import, and only groups need it.

    squares = sum(((scores - scores.mean()) ** 2).sum() for scores in settings)
    factor = stdtrit(freedom, 0.975) * np.sqrt(1 / runs_a + 1 / runs_b)
    return float(np.sqrt(squares / freedom) * max(factor, 1))


def interval(observed: float, resampled: np.ndarray, margin: float) -> tuple[float, float]:
    """Return the 95% bootstrap interval, widened by the independent `margin` for seeds."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return observed - np.hypot(observed - low, margin), observed + np.hypot(high - observed, margin)
