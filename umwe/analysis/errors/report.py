"""Gathers a run's errors with the user's labels, and summarises them for a page or a paper."""

from functools import cached_property
from typing import Any

import pandas as pd

from umwe.analysis import sheets
from umwe.analysis.cache import in_memory
from umwe.analysis.comparison.entries import same_candidates
from umwe.analysis.errors.counts import accuracy_by, sample_of, shares
from umwe.analysis.errors.predictions import prediction_table, unknown_words
from umwe.analysis.errors.review import Estimate, label_table, save_label, share_right, with_labels
from umwe.analysis.errors.side_by_side import SideBySide
from umwe.analysis.evaluation.accuracy import load_test_set, load_test_sets
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import Pair, pair_name, split_pair
from umwe.core.errors import InputError
from umwe.data.dictionaries.collection import Gold
from umwe.runs.review.labels import LabelStore
from umwe.runs.status import caption


class Errors:
    """A run's test words, right and wrong, with each error's likely cause and the user's labels."""

    def __init__(self, view: View, gold: Gold, pair: Pair | None, store: LabelStore):
        """Examine one pair or, for None, all that have a dictionary."""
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
        return with_labels(self._words, self.store)

    @property
    def wrong(self) -> pd.DataFrame:
        """The test words whose prediction the dictionary does not list."""
        return self.words[~self.words["right"]]

    def unknown(self) -> pd.DataFrame:
        """List the test words that are out of vocabulary."""
        return pd.concat(
            [unknown_words(self.view, self.gold, test) for test in self.tests], ignore_index=True
        )

    def scores(self) -> dict[str, float]:
        """Return the mean P@1 over pairs, raw and with the predictions that were judged right."""
        words = self.words
        right = pd.DataFrame(
            {"p1": words["right"], "adjusted_p1": words["right"] | words["in_fact_right"]}
        )
        return (100 * right.groupby(words["pair"]).mean().mean()).to_dict()

    def summary(self, by: str = "cause") -> pd.DataFrame:
        """Count the errors by the rules' `cause`, or those that have one by their `category`."""
        return shares(self.wrong[self.wrong[by] != ""], by)

    def accuracy(self, by: str = "frequency") -> pd.DataFrame:
        """Return P@1 by `frequency`, number of gold `translations`, or identical `spelling`."""
        return accuracy_by(self.words, by)

    def hubs(self, count: int = 20) -> pd.DataFrame:
        """List the wrong predictions that the most source words have as their first choice."""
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
        """List the words that fail into every language in which they were tested, two at least."""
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

    def beside(self, other: "Errors") -> SideBySide:
        """Set another run's errors beside these, on the words that both are scored on."""
        names = self.view.folder.name, other.view.folder.name
        if names[0] == names[1]:
            names = f"{names[0]} (first)", f"{names[1]} (second)"
        targets = {test.pair[1] for test in self.tests} & set(other.view.languages)
        same = same_candidates(self.view, other.view, list(targets))
        return SideBySide(self.words, other.words, names, same)

    def sample(self, size: int = 100, seed: int = 0) -> pd.DataFrame:
        """Return errors in a random order. A larger sample begins with a smaller one."""
        return sample_of(self.wrong, size, seed)

    def estimate(self, size: int = 100, seed: int = 0) -> Estimate | None:
        """Estimate the true P@1 of all test words, from the decisions that begin the sample."""
        judged, raw = share_right(self.sample(size, seed)), float(self.words["right"].mean())
        if not judged:
            return None
        return Estimate(judged.labelled, *(100 * raw + (1 - raw) * x for x in judged[1:]))

    def label(self, word: str, pair: str | None = None, **fields: Any) -> None:
        """Save an error's `in_fact_right` or `verdict`, `correction`, `category` or `note`.

        An error that is labelled, and not said to be right, counts as checked and wrong.
        """
        found = self.wrong[
            (self.wrong["word"] == word) & (self.wrong["pair"] == pair if pair else True)
        ]
        if len(found) != 1:
            raise InputError(
                f"{word!r} is an error in {len(found)} of these pairs, and not in one."
            )
        save_label(self.view, self.store, found.iloc[0], fields)
        del self.words

    def labels(self) -> pd.DataFrame:
        """Return all of the run's labels, whatever their pair or dictionary."""
        return label_table(self.store)

    def notes(self, by: str = "cause", seed: int = 0) -> list[str]:
        """Return the sentences that must go with a summary, with the scores among them."""
        names = [pair_name(*test.pair) for test in self.tests]
        failed = [name for name in names if not self.view.aligned(*split_pair(name))]
        pairs = names[0] if len(names) == 1 else f"{len(names)} pairs"
        notes = [
            f"{len(self.wrong):,} errors among {len(self.words):,} test words of "
            f"{self.gold.name}, {pairs}.",
            self._describe_scores(seed),
            f"{self.view.folder.name}: {caption(self.view.record, self.view.stage)}.",
            "Causes are assigned by rule."
            if by == "cause"
            else "Shares are of the errors that were given a category.",
            "Shares in percent, with 95% Wilson intervals. Examples are word → prediction (gold).",
        ]
        if self.view.limit:
            notes.append(f"Provisional: only the {self.view.limit:,} most frequent words count.")
        return notes + ([f"Did not align: {', '.join(failed)}."] if failed else [])

    def to_csv(self, by: str = "cause", seed: int = 0) -> str:
        """Write the summary as CSV, with the raw and adjusted scores in its notes."""
        return sheets.to_csv(self.summary(by).round(1), self.notes(by, seed))

    def to_latex(self, by: str = "cause", seed: int = 0) -> str:
        """Write the summary as a LaTeX table, with the raw and adjusted scores in its caption."""
        return sheets.to_latex(self.summary(by).round(1), self.notes(by, seed))

    def _describe_scores(self, seed: int) -> str:
        scores, marked = self.scores(), self.wrong["in_fact_right"].sum()
        said = (
            f"Raw P@1 {scores['p1']:.1f}; adjusted {scores['adjusted_p1']:.1f}, "
            f"with the {marked:,} errors that were judged right."
        )
        if found := self.estimate(len(self.words), seed):
            said += (
                f" Estimated from {found.labelled:,} randomly sampled errors: {found.p1:.1f} "
                f"(95% interval {found.low:.1f} to {found.high:.1f})."
            )
        return said
