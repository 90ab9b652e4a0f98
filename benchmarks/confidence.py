"""Fits the confidence models, and measures their calibration on languages left out of the fit.

It reads the runs that `verdict.py --keep FOLDER` left. The weights are fitted to MUSE's `0-5000`
dictionaries. Each language is then measured on the test dictionaries, with weights that were fitted
without any pair that has it.
"""

import argparse
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
from common import muse, workspace
from sklearn.linear_model import LogisticRegression

import umwe
from umwe.analysis.translation.confidence import PROBABLY, chances, features
from umwe.analysis.translation.ranking import Ranker
from umwe.analysis.view import View
from umwe.core.choices import Pair, pair_name
from umwe.data.dictionaries.collection import LEARN, TEST, read_gold

WORDS, CANDIDATES = 1000, 3
BANDS = np.linspace(0, 1, 11)


def candidates(view: View, pair: Pair, part: str) -> pd.DataFrame:
    """Translate source words that the run knows, whether or not it knows their translations."""
    source, target = map(view.vocabulary, pair)
    listed = read_gold(muse() / f"{pair_name(*pair)}{part}.txt", source, target)[0]
    rows = np.unique([source.rows[word] for word, _ in listed if word in source.rows]).astype(int)
    drawn = np.random.default_rng(0).permutation(rows)[:WORDS]
    found = Ranker(view, pair, CANDIDATES, "csls", details=True).table(drawn)
    translatable = {word for word, answer in listed if answer in target.rows}
    return found.assign(
        right=pd.MultiIndex.from_frame(found[["word", "translation"]]).isin(listed),
        lacking=~found["word"].isin(translatable),
        run=view.folder.name,
        stage=view.stage,
        source=pair[0],
        part=part,
    )


def all_candidates(folder: Path) -> Iterator[pd.DataFrame]:
    """Yield the candidates of aligned pairs. A run of many languages gives every third pair."""
    for path in sorted(folder.glob("*/run.json")):
        for number, stage in enumerate(("shared-metric", "orthogonal")):
            view = umwe.load_run(path.parent, stage).view()  # type: ignore[arg-type]
            pairs = list(permutations(view.languages, 2))
            for pair in pairs[number::3] if len(pairs) > 2 else pairs:
                if view.aligned(*pair) and (muse() / f"{pair_name(*pair)}{TEST}.txt").exists():
                    yield from (candidates(view, pair, part) for part in (LEARN, TEST))


def fit(found: pd.DataFrame) -> np.ndarray:
    """Return the weights of the models of a best candidate, a later one, and a missing word."""
    found = found[found["part"] == LEARN]
    first, later = found[found["gap"] == 0], found[found["gap"] > 0]
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    tasks = [(first, "right"), (later, "right"), (first, "lacking")]
    return np.array([model.fit(features(rows), rows[truth]).coef_[0] for rows, truth in tasks])


def measure(found: pd.DataFrame, weights: np.ndarray) -> dict[str, float]:
    """Compare the confidence of the test words' best candidates with how often they are right."""
    found = found[(found["part"] == TEST) & (found["gap"] == 0)]
    said, _, absent = chances(found, weights)
    bands = (said - found["right"]).groupby(np.digitize(said, BANDS)).sum()
    sure, flagged = said > 0.8, absent > PROBABLY
    shares = {
        "error": bands.abs().sum() / len(found),
        "said, over 0.8": said[sure].mean(),
        "right, over 0.8": found["right"][sure].mean(),
        "flagged and missing": found["lacking"][flagged].mean(),
        "missing and flagged": flagged[found["lacking"]].mean(),
    }
    return {"words": len(found)} | {name: 100 * share for name, share in shares.items()}


def report(found: pd.DataFrame) -> None:
    """Print the weights, and each language's calibration when it is left out of the fit."""
    print("WEIGHTS =", fit(found).round(2).tolist())
    rows = {}
    # Most pairs hold English, so too few would be left without it.
    for language in sorted(set(found["language"]) - {"en"}):
        own = (found["source"] == language) | (found["language"] == language)
        weights = fit(found[~own])
        for stage, some in found[own].groupby("stage"):
            rows[stage, language] = measure(some, weights)
    print(pd.DataFrame.from_dict(rows, "index").sort_index().round(1).to_string())


def main() -> None:
    """Report on the runs in the folder that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    with workspace():
        report(pd.concat(all_candidates(parser.parse_args().folder), ignore_index=True))


if __name__ == "__main__":
    main()
