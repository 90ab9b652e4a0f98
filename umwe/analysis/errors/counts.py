"""Counting, grouping and sampling a table of test words."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from umwe.analysis.evaluation.accuracy import frequency_bands
from umwe.core.errors import InputError

GROUPINGS = ["frequency", "translations", "spelling"]


def wilson(count: Any, total: Any) -> tuple[Any, Any]:
    """The 95% interval of a share, in percent."""
    centre, half = count + 1.92, 1.96 * np.sqrt(count * (1 - count / total) + 0.96)
    scale = 100 / (total + 3.84)
    return scale * np.maximum(centre - half, 0), scale * (centre + half)


def group_of(words: pd.DataFrame, by: str) -> pd.Series:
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
    """Commonest first. The examples are the most frequent words."""
    counts = errors[by].value_counts()
    first = errors.sort_values("frequency_rank", kind="stable").groupby(by).head(examples)
    gold = first["gold"].str.split(", ").str[0].astype(str)
    said = first["word"] + " → " + first["prediction"] + " (" + gold + ")"
    low, high = wilson(counts, max(len(errors), 1))
    columns = {"count": counts, "share": 100 * counts / len(errors), "low": low, "high": high}
    return (
        pd.DataFrame(columns)
        .assign(examples=said.groupby(first[by]).agg("; ".join))
        .rename_axis(by)
    )


def sample_of(errors: pd.DataFrame, size: int, seed: int) -> pd.DataFrame:
    """In a random order that filters do not change, so that a larger sample holds a smaller."""
    keys = (
        f"{seed} {pair} {word}".encode()
        for pair, word in zip(errors["pair"].tolist(), errors["word"].tolist())
    )
    lots = np.frombuffer(
        b"".join(hashlib.blake2s(key, digest_size=8).digest() for key in keys), "<u8"
    )
    return errors.iloc[lots.argsort()[:size]]
