"""Fit the confidence models on MUSE's 0-5000 dictionaries, or measure them on the test ones."""

import argparse
from itertools import permutations

import numpy as np
import pandas as pd
from common import muse, train, workspace

import umwe
from umwe.analysis.translation.confidence import PROBABLY, features
from umwe.analysis.translation.ranking import rank_rows
from umwe.analysis.view import View
from umwe.data.dictionaries.collection import LEARN, TEST, read_gold

WORDS = 600


def candidates(view: View, pairs: list[tuple[str, str]], part: str) -> pd.DataFrame:
    """For source words that the run knows, whether or not it knows their translations."""
    frames = []
    for pair in pairs:
        source, target = map(view.vocabulary, pair)
        listed = read_gold(muse() / f"{'-'.join(pair)}{part}.txt", source, target)[0]
        rows = np.unique([source.rows[a] for a, _ in listed if a in source.rows])
        found = rank_rows(
            view, pair, np.random.default_rng(0).permutation(rows)[:WORDS], 3, "csls", True
        )
        right = pd.MultiIndex.from_frame(found[["word", "translation"]]).isin(listed)
        present = found["word"].isin({a for a, b in listed if b in target.rows})
        frames.append(found.assign(right=right, lacking=~present))
    return pd.concat(frames)


def fit(everything: pd.DataFrame) -> None:
    from sklearn.linear_model import LogisticRegression

    first, later = everything[everything["gap"] == 0], everything[everything["gap"] > 0]
    for name, rows, truth in [
        ("FIRST", first, "right"),
        ("LATER", later, "right"),
        ("ABSENT", first, "lacking"),
    ]:
        model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(
            features(rows), rows[truth]
        )
        print(f"{name} = np.array({model.coef_[0].round(2).tolist()})")


def measure(name: str, found: pd.DataFrame) -> None:
    first = found[found["gap"] == 0]
    bins = first.groupby(pd.cut(first["confidence"], np.linspace(0, 1, 6)), observed=True)
    table = bins.agg(words=("right", "size"), said=("confidence", "mean"), right=("right", "mean"))
    error = np.average((table["said"] - table["right"]).abs(), weights=table["words"])
    flagged = first["absent"] > PROBABLY
    print(f"\n{name}: calibration error {100 * error:.1f} points\n{table.round(2)}")
    print(
        f"No gold in the vocabulary: {first['lacking'].mean():.0%} of all words, "
        f"{first['lacking'][flagged].mean():.0%} of those flagged; "
        f"{flagged[first['lacking']].mean():.0%} of such words are flagged. Flagged words that "
        f"are right: {first['right'][flagged].mean():.0%}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    part = LEARN if parser.parse_args().fit else TEST
    with workspace():
        six = list(permutations(umwe.load_run("demo").languages, 2))
        hard = "mk" if part == LEARN else "lt"
        runs = {
            "demo": (umwe.load_run("demo").view(), six[::2]),
            "demo, orthogonal": (umwe.load_run("demo", "orthogonal").view(), six[1::4]),
            f"en and {hard}": (train(["en", hard]).view(), [("en", hard), (hard, "en")]),
        }
        found = {name: candidates(*run, part) for name, run in runs.items()}
    if part == LEARN:
        fit(pd.concat(found.values()))
    for name, frame in found.items() if part == TEST else ():
        measure(name, frame)


if __name__ == "__main__":
    main()
