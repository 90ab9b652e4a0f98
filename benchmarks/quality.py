"""Fits the estimate of a pair's accuracy, and tests its range on languages that it has not seen.

It reads the runs that `verdict.py --keep FOLDER` left. The weights are fitted to MUSE's frequent
words. The range is tested on MUSE's test words, with each language left out of the fit in turn.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import workspace
from verdict import accuracy

import umwe
from umwe.core.assessment.quality import (
    FROM_MARGIN_ALONE,
    WITH_AGREEMENT,
    Estimator,
    estimate_quality,
    features,
)
from umwe.core.choices import Pair, split_pair


class Outcome(NamedTuple):
    """One direction of an aligned pair: the evidence about it, and its true P@1."""

    pair: Pair
    margin: float
    agreement: float | None
    tuning_p1: float
    test_p1: float


def read_outcomes(folder: Path) -> list[Outcome]:
    """Score every aligned pair of the runs in a folder."""
    outcomes = []
    for run in (umwe.load_run(path.parent) for path in sorted(folder.glob("*/run.json"))):
        record = run.folder.record()
        if not run.status()["pairs"]:
            continue
        tuning, test = accuracy(run, tuning=True), accuracy(run)
        for name, p1 in test.items():
            pair = split_pair(name)
            if record.aligned(*pair):
                outcomes.append(Outcome(pair, *record.evidence(*pair), tuning[name], p1))
    return outcomes


def fit(outcomes: list[Outcome], spread: float) -> Estimator:
    """Fit the log odds of P@1 by least squares."""
    inputs = np.array([features(x.margin, x.agreement) for x in outcomes])
    log_odds = np.log([x.tuning_p1 / (100 - x.tuning_p1) for x in outcomes])
    return Estimator(tuple(np.linalg.lstsq(inputs, log_odds)[0].round(2).tolist()), spread)


def report(outcomes: list[Outcome], spread: float) -> None:
    """Print the fitted estimator, and how it does on each language when fitted without it."""
    print(fit(outcomes, spread))
    held, errors = [], []
    # Most pairs hold English, so that too few would be left without it.
    for language in sorted({x for outcome in outcomes for x in outcome.pair} - {"en"}):
        estimator = fit([x for x in outcomes if language not in x.pair], spread)
        own = [x for x in outcomes if language in x.pair]
        estimates = [estimate_quality(x.margin, x.agreement, estimator) for x in own]
        inside = [q.low <= x.test_p1 <= q.high for x, q in zip(own, estimates)]
        print(f"  {language}: {sum(inside)} of {len(own)}")
        held += inside
        errors += [abs(x.test_p1 - q.p1) for x, q in zip(own, estimates)]
    print(f"The range held {sum(held)} times of {len(held)}. Mean error: {np.mean(errors):.1f}.")


def main() -> None:
    """Report on both estimators."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    with workspace():
        outcomes = read_outcomes(parser.parse_args().folder)
    report(outcomes, WITH_AGREEMENT.spread)
    report([x._replace(agreement=None) for x in outcomes], FROM_MARGIN_ALONE.spread)


if __name__ == "__main__":
    main()
