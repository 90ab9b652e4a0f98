"""A run's errors, with the user's labels, and the summaries that are drawn from them."""

from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from umwe.analysis import sheets
from umwe.analysis.cache import in_memory
from umwe.analysis.errors.counts import accuracy_by, sample_of, shares, wilson
from umwe.analysis.errors.predictions import prediction_table, unknown_words
from umwe.analysis.evaluation.accuracy import load_test_set, load_test_sets
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import Pair, pair_name, split_pair
from umwe.core.errors import InputError
from umwe.data.dictionaries.collection import Gold
from umwe.runs.labels import KEY, Label, Labels, SavedLabels
from umwe.runs.status import caption

UNLABELLED = {"category": "", "note": "", "in_fact_right": False}


class Estimate(NamedTuple):
    labelled: int
    p1: float
    low: float
    high: float


class Errors:
    def __init__(self, view: View, gold: Gold, pair: Pair | None, store: Labels | SavedLabels):
        """For one pair, or for all that have a dictionary."""
        view.check(*pair or ())
        self.view, self.gold, self.store = view, gold, store
        found = [load_test_set(view, gold, *pair)] if pair else load_test_sets(view, gold)
        self.tests = [test for test in found if test and test.gold.size]

        def gather() -> pd.DataFrame:
            tables = [prediction_table(view, test) for test in progress.steps(self.tests)]
            return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()

        key = "all predictions", view.key, *(test.key for test in self.tests)
        self._words = in_memory(key, gather, lambda table: 150 * len(table))
        if self._words.empty:
            where = pair_name(*pair) if pair else "these languages"
            raise InputError(
                f"{gold.name} has no test words for {where}. Errors need a dictionary."
            )

    @cached_property
    def words(self) -> pd.DataFrame:
        """Every test word, right or wrong, with its label if it has one."""
        labels, words = self.labels().set_index(KEY), self._words.assign(**UNLABELLED)
        some = words[words["word"].isin(labels.index.get_level_values("word"))]
        found = some[KEY].join(labels, on=KEY, how="inner")
        for name in UNLABELLED if len(found) else ():
            words.loc[found.index, name] = found[name]
        return words

    @property
    def wrong(self) -> pd.DataFrame:
        return self.words[~self.words["right"]]

    def unknown(self) -> pd.DataFrame:
        """The test words that are out of vocabulary."""
        return pd.concat(
            [unknown_words(self.view, self.gold, test) for test in self.tests], ignore_index=True
        )

    def scores(self) -> dict[str, float]:
        """Means over pairs. The adjusted one counts the predictions marked as in fact right."""
        words = self.words
        right = pd.DataFrame(
            {"p1": words["right"], "adjusted_p1": words["right"] | words["in_fact_right"]}
        )
        return (100 * right.groupby(words["pair"]).mean().mean()).to_dict()

    def summary(self, by: str = "cause") -> pd.DataFrame:
        """By the rules' `cause`, or by the user's `category` among the errors that have one."""
        return shares(self.wrong[self.wrong[by] != ""], by)

    def accuracy(self, by: str = "frequency") -> pd.DataFrame:
        """P@1 by `frequency`, by number of gold `translations`, or by identical `spelling`."""
        return accuracy_by(self.words, by)

    def hubs(self, count: int = 20) -> pd.DataFrame:
        """The wrong predictions that the most source words have as their first choice."""
        worst = self.wrong.nlargest(100 * count, "attracts").groupby(
            ["pair", "prediction"], as_index=False
        )
        table = worst.agg(
            attracts=("attracts", "max"), errors=("word", "size"), words=("word", ", ".join)
        )
        return (
            table.sort_values(["attracts", "errors"], ascending=False)
            .head(count)
            .reset_index(drop=True)
        )

    def everywhere(self) -> pd.DataFrame:
        """The words that fail into every language in which they were tested, two at least."""
        ends = pd.DataFrame(map(split_pair, self.words["pair"]), self.words.index)
        words = self.words.assign(language=ends[0], said=ends[1] + ": " + self.words["prediction"])
        groups = words.groupby(["language", "word"])["right"]
        failing = words[(groups.transform("size") > 1) & ~groups.transform("any")]
        table = failing.groupby(["language", "word"], as_index=False).agg(
            tested_in=("right", "size"),
            frequency_rank=("frequency_rank", "first"),
            predictions=("said", ", ".join),
        )
        return table.sort_values(
            ["tested_in", "frequency_rank"], ascending=[False, True], ignore_index=True
        )

    def sample(self, size: int = 100, seed: int = 0) -> pd.DataFrame:
        return sample_of(self.wrong, size, seed)

    def estimate(self, size: int = 100, seed: int = 0) -> Estimate | None:
        """P@1 over all test words, if every error were labelled as the sample's first ones are.

        Only an unbroken run of labels counts, since skipping the hard cases would bias it.
        """
        sample = self.sample(size, seed)
        seen = (sample["category"] != "") | (sample["note"] != "") | sample["in_fact_right"]
        if not (count := int(seen.cummin().sum())):
            return None
        right, raw = int(sample["in_fact_right"][:count].sum()), self.words["right"].mean()
        return Estimate(
            count,
            *(100 * raw + (1 - raw) * x for x in (100 * right / count, *wilson(right, count))),
        )

    def label(self, word: str, pair: str | None = None, **fields: Any) -> None:
        """Set the `category`, `note` or `in_fact_right` of an error. It is saved at once."""
        if stray := set(fields) - set(UNLABELLED):
            raise InputError(f"A label has {', '.join(UNLABELLED)}, and no {stray.pop()}.")
        found = self.wrong[
            (self.wrong["word"] == word) & (self.wrong["pair"] == pair if pair else True)
        ]
        if len(found) != 1:
            raise InputError(
                f"{word!r} is an error in {len(found)} of these pairs, and not in one."
            )
        self.store.change(*found.iloc[0][KEY], **fields)
        del self.words

    def labels(self) -> pd.DataFrame:
        """All of the run's, whatever the pair or dictionary."""
        return pd.DataFrame(list(map(dict, self.store.read())), columns=list(Label.model_fields))

    def notes(self, by: str = "cause") -> list[str]:
        pairs = (
            pair_name(*self.tests[0].pair) if len(self.tests) == 1 else f"{len(self.tests)} pairs"
        )
        failed = [pair_name(*test.pair) for test in self.tests if not self.view.aligned(*test.pair)]
        return [
            f"{len(self.wrong):,} errors among {len(self.words):,} test words of "
            f"{self.gold.name}, {pairs}.",
            f"{self.view.folder.name}: {caption(self.view.record, self.view.stage)}.",
            "Causes are assigned by rule."
            if by == "cause"
            else "Shares are of the errors that were given a category.",
            "Shares in percent, with 95% Wilson intervals. Examples are word → prediction (gold).",
            *([f"Did not align: {', '.join(failed)}."] if failed else []),
        ]

    def to_csv(self, by: str = "cause") -> str:
        return sheets.to_csv(self.summary(by).round(1), self.notes(by))

    def to_latex(self, by: str = "cause") -> str:
        return sheets.to_latex(self.summary(by).round(1), self.notes(by))
