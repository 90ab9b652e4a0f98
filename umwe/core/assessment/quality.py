"""The accuracy to expect of an aligned pair of languages, estimated with no dictionary.

The estimate is of P@1 on a dictionary like MUSE's, for the words that the vocabularies hold.
benchmarks/quality.py fits the weights, and measures how often the range holds on other languages.
"""

import math
from typing import Literal, NamedTuple

from umwe.core.assessment.intervals import wilson
from umwe.core.assessment.verdict import ALIGNED_MARGIN

Grade = Literal["strong", "fair", "weak"]
Way = Literal["list", "geometry"]

STRONG, FAIR = 70, 50
"""The least expected P@1 of these grades."""


class Estimator(NamedTuple):
    """A linear model from `features` to the log odds that a translation is right."""

    weights: tuple[float, ...]
    spread: float
    """How far the range reaches to either side, in log odds."""


WITH_AGREEMENT = Estimator((3.61, 1.21, 1.15), 0.5)
FROM_MARGIN_ALONE = Estimator((3.43, 1.47), 0.6)


class Quality(NamedTuple):
    """A pair's grade, its expected P@1 in percent, and the range that P@1 is likely to lie in."""

    grade: Grade
    p1: float
    low: int
    high: int

    def describe(self) -> str:
        """Put the quality in a few words."""
        return f"{self.grade}: expect about {self.low} to {self.high}% right"


class CrossValidation(NamedTuple):
    """How many of a word list's source words were translated right while they were held out."""

    words: int
    right: int
    way: Way
    """What the pair's maps start from: the list, or a link that was found without it."""

    def quality(self) -> Quality:
        """Return this accuracy, with its 95% interval as the range."""
        return _graded(100 * self.right / self.words, *wilson(self.right, self.words))

    def describe(self) -> str:
        """Put the result in a sentence."""
        _, p1, low, high = self.quality()
        start = "the list" if self.way == "list" else "the geometry alone, which did better"
        return (
            f"{p1:.0f}% of the list's {self.words} words were right when held out "
            f"(95% interval {low} to {high}). The maps start from {start}."
        )


def features(margin: float, agreement: float | None) -> list[float]:
    """Return what an estimator weighs, beginning with a constant."""
    measures = [margin] if agreement is None else [margin, agreement]
    # A record may come from anyone, and a logarithm needs a positive number.
    return [1, *(math.log(min(1, max(ALIGNED_MARGIN, measure))) for measure in measures)]


def estimate_quality(
    margin: float, agreement: float | None, estimator: Estimator | None = None
) -> Quality:
    """Estimate a pair's quality from the smallest margin behind it, and from its agreement.

    Agreement is the share of frequent words that are mutual neighbours under the saved maps. Runs
    from before it was stored have none, and get a wider range.
    """
    weights, spread = estimator or (FROM_MARGIN_ALONE if agreement is None else WITH_AGREEMENT)
    log_odds = sum(weight * value for weight, value in zip(weights, features(margin, agreement)))
    low, p1, high = (100 / (1 + math.exp(-log_odds - shift)) for shift in (-spread, 0, spread))
    return _graded(p1, low, high)


def _graded(p1: float, low: float, high: float) -> Quality:
    grade: Grade = "strong" if p1 >= STRONG else "fair" if p1 >= FAIR else "weak"
    return Quality(grade, round(p1, 1), math.floor(low), math.ceil(high))
