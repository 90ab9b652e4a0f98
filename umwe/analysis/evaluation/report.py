"""Holds everything that `evaluate` measured, as tables and as JSON."""

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A run's scores on dictionaries, on similarity and analogy sets, and on sentences."""

    about: dict[str, Any]
    """The run, its finish, the dictionary's name and the retrieval rule."""
    pairs: pd.DataFrame
    similarity: pd.DataFrame
    monolingual: pd.DataFrame
    sentences: dict[str, Any] | None

    @property
    def mean_p1(self) -> float | None:
        """The mean P@1 of the pairs that have a dictionary, failed ones included."""
        return float(self.pairs["p1"].mean()) if len(self.pairs) else None

    def to_dict(self) -> dict[str, Any]:
        """Return it all as plain values, ready to be written as JSON."""
        # Through pandas' own JSON, which turns NumPy's numbers into plain ones and NaN into null.
        return self.about | {
            "mean_p1": self.mean_p1,
            "pairs": json.loads(self.pairs.to_json(orient="index")),
            "similarity": json.loads(self.similarity.to_json(orient="index")),
            "monolingual": json.loads(self.monolingual.to_json(orient="records")),
            "sentences": self.sentences,
        }
