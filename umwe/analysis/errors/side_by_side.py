"""Sets two runs' errors beside each other, on the test words that both are scored on."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from umwe.analysis.errors.causes import CAUSES
from umwe.core.errors import InputError


class Difference(NamedTuple):
    """Two accuracies in percent, and half the 95% interval of their paired difference."""

    first: float
    second: float
    margin: float

    @property
    def clear(self) -> bool:
        """Whether the difference is more than the choice of test words could explain."""
        return abs(self.first - self.second) > self.margin


class SideBySide:
    """Two runs' predictions and causes. Columns of the second run end in `_other`."""

    def __init__(
        self, first: pd.DataFrame, second: pd.DataFrame, names: Iterable[str], same_candidates: bool
    ):
        """Take the `words` tables of two `Errors`, and the two runs' names."""
        self.names = list(names)
        self.same_candidates = same_candidates
        """Whether both runs choose among the same target words. If not, neither can be ranked."""
        own = ["pair", "word", "prediction", "right", "cause"]
        self.words = first[[*own, "gold"]].merge(
            second[own], on=["pair", "word"], suffixes=("", "_other")
        )
        if self.words.empty:
            raise InputError(f"{' and '.join(self.names)} have no test words in common.")

    def counts(self) -> pd.DataFrame:
        """Count each run's errors by cause, with a column for each run."""
        columns = [self.words[name].value_counts() for name in ("cause", "cause_other")]
        table = pd.concat(columns, axis=1, keys=self.names).reindex(list(CAUSES))
        table = table.dropna(how="all").fillna(0).astype(int).rename_axis("cause")
        return table.iloc[np.argsort(-table.iloc[:, 0].to_numpy(), kind="stable")]

    def differing(self) -> pd.DataFrame:
        """Return the words that one run gets right and the other does not."""
        return self.words[self.words["right"] != self.words["right_other"]]

    def difference(self) -> Difference:
        """Compare the two runs' top-1 accuracy on these words."""
        first, second = (100 * self.words[name].to_numpy() for name in ("right", "right_other"))
        margin = 1.96 * np.std(first - second) / np.sqrt(len(first))
        return Difference(first.mean(), second.mean(), margin)
