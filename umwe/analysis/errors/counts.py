"""Counts, groups and samples a table of test words."""

import hashlib
from itertools import starmap
from typing import Any

import numpy as np
import pandas as pd

from umwe.analysis.evaluation.accuracy import frequency_bands
from umwe.core.assessment.intervals import wilson
from umwe.core.choices import split_pair
from umwe.core.errors import InputError
from umwe.data.display import is_content_word, usual_capitals

GROUPINGS = ["frequency", "translations", "spelling"]


def group_of(words: pd.DataFrame, by: str) -> pd.Series:
    """Put each test word into a group, by one of the GROUPINGS."""
    if by == "frequency":
        return pd.Series(frequency_bands(words["frequency_rank"]), words.index)
    if by == "translations":
        return pd.cut(
            words["gold_count"], [0, 1, 2, 3, np.inf], labels=["1", "2", "3", "4 or more"]
        )
    if by == "spelling":
        return pd.cut(words["identical"].astype(int), [-1, 0, 1], labels=["different", "identical"])
    raise InputError(f"Group by {', '.join(GROUPINGS)}, not {by!r}.")


def accuracy_by(words: pd.DataFrame, by: str) -> pd.DataFrame:
    """Return each group's P@1, with its 95% interval."""
    table = words["right"].groupby(group_of(words, by), observed=True).agg(["size", "sum"])
    low, high = wilson(table["sum"], table["size"])
    columns = {
        "words": table["size"],
        "p1": 100 * table["sum"] / table["size"],
        "low": low,
        "high": high,
    }
    return pd.DataFrame(columns).rename_axis(by)


def shares(errors: pd.DataFrame, by: str = "cause", examples: int = 3) -> pd.DataFrame:
    """Count errors by a column, the commonest value first, with frequent content words to show."""
    counts = errors[by].value_counts()
    frequent = errors.sort_values("frequency_rank", kind="stable").groupby(by).head(20 * examples)
    said = pd.Series(map(_as_example, frequent.itertuples()), frequent.index, object).dropna()
    groups = said.groupby(frequent[by]).agg(lambda texts: "; ".join(texts.head(examples)))
    low, high = wilson(counts, max(len(errors), 1))
    columns = {"count": counts, "share": 100 * counts / len(errors), "low": low, "high": high}
    return pd.DataFrame(columns).assign(examples=groups).fillna({"examples": ""}).rename_axis(by)


def _as_example(error: Any) -> str | None:
    """Write an error as "word → prediction (gold)", unless one of them makes a poor example."""
    source, target = split_pair(error.pair)
    # Only the source word's frequency rank is at hand, so it stands in for its translations'.
    rank = error.frequency_rank - 1
    answers = [word for word in error.gold.split(", ") if is_content_word(word, target, rank)]
    shown = [(error.word, source), (error.prediction, target)]
    if not answers or not all(is_content_word(*word, rank) for word in shown):
        return None
    return "{} → {} ({})".format(*starmap(usual_capitals, [*shown, (answers[0], target)]))


def sample_of(errors: pd.DataFrame, size: int, seed: int) -> pd.DataFrame:
    """Draw rows in a random order that filters do not change. A larger sample holds a smaller."""
    keys = (
        f"{seed} {pair} {word}".encode()
        for pair, word in zip(errors["pair"].tolist(), errors["word"].tolist())
    )
    lots = np.frombuffer(
        b"".join(hashlib.blake2s(key, digest_size=8).digest() for key in keys), "<u8"
    )
    return errors.iloc[lots.argsort()[:size]]
