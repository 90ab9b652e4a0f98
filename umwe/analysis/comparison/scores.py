"""Scores several runs on the same test words, none of which any of them learned from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from umwe.analysis.comparison.entries import (
    distinct_label,
    gather_entries,
    same_candidates,
    setting_of,
    with_stage,
)
from umwe.analysis.comparison.intervals import interval, resampled_means, seed_margin
from umwe.analysis.evaluation.accuracy import (
    TestSet,
    dictionary_notes,
    frequency_bands,
    gold_ranks,
    load_test_sets,
    precision,
    was_learned,
)
from umwe.analysis.view import View, for_each_pair
from umwe.core import progress
from umwe.core.choices import Pair, Retrieval, pair_name
from umwe.core.errors import InputError
from umwe.data.dictionaries.collection import Gold
from umwe.runs.status import describe


class NothingToScore(InputError):
    """The dictionaries have no test words for any pair of languages that the runs share."""


@dataclass(frozen=True, eq=False)
class SharedWords:
    """One pair's test words, with each run's row and gold rank for each of them."""

    words: np.ndarray
    rows: dict[str, np.ndarray]
    ranks: dict[str, np.ndarray]
    tests: dict[str, TestSet]


def label_views(views: Sequence[View]) -> dict[str, View]:
    """Name each view after its run, with its stage where that is not the run's own last step."""
    if not views:
        raise InputError("Name at least one run to compare.")
    labelled: dict[str, View] = {}
    for view in {view.key: view for view in views}.values():
        label = with_stage(view.folder.name, view)
        labelled[distinct_label(label, view, labelled)] = view
    return labelled


class Comparison:
    """The scores of some entries. An entry is a run, or the seeds of one setting of a group."""

    def __init__(self, views: Mapping[str, View], gold: Gold, rule: Retrieval = "csls"):
        """`views` has each run at some stage, under the label to show it by."""
        self.views, self.gold, self.rule = dict(views), gold, rule
        self.entries = gather_entries(views)
        self._bootstraps: dict[tuple[str, str], tuple[np.ndarray, np.ndarray]] = {}
        progress.report(0)
        tests = {name: {t.pair: t for t in load_test_sets(v, gold)} for name, v in views.items()}
        first = next(iter(tests.values()))
        common = [pair for pair in first if all(pair in others for others in tests.values())]

        def score(pair: Pair) -> SharedWords:
            return self._score_shared_words({name: tests[name][pair] for name in views})

        scored = zip(common, for_each_pair(score, common, *views.values()))
        self.shared = {pair: shared for pair, shared in scored if len(shared.words)}
        if not self.shared:
            raise NothingToScore(
                f"These runs share no language pair with test words in {gold.name}."
            )

    @property
    def pivot(self) -> str:
        """A pivot run's first language, or else the first run's."""
        by_method = sorted(self.views.values(), key=lambda v: v.record.config.topology != "pivot")
        return by_method[0].record.pivot

    @property
    def languages(self) -> list[str]:
        """The languages of the pairs that are scored."""
        return list(dict.fromkeys(language for pair in self.shared for language in pair))

    def runs_of(self, entry: str) -> list[str]:
        """Return the labels of an entry's runs. One run of a group may be named too."""
        if entry not in self.entries and entry not in self.views:
            raise InputError(f"There is no entry {entry!r}. They are: {', '.join(self.entries)}.")
        return self.entries.get(entry, [entry])

    def view_of(self, entry: str) -> View:
        """Return the first of an entry's runs."""
        return self.views[self.runs_of(entry)[0]]

    def can_rank(self, *entries: str) -> bool:
        """Tell whether these entries, or else all, pick translations from the same candidates."""
        first, *others = map(self.view_of, entries or self.entries)
        targets = list({target for _, target in self.shared})
        return all(same_candidates(first, other, targets) for other in others)

    def run_scores(self, measure: str = "p1") -> pd.DataFrame:
        """Return a row for each pair, and a column for each run."""
        rows = [
            {name: precision(ranks)[measure] for name, ranks in shared.ranks.items()}
            for shared in self.shared.values()
        ]
        pairs = pd.MultiIndex.from_tuples(self.shared, names=["source", "target"])
        return pd.DataFrame(rows, pairs)

    def by_entry(self, table: pd.DataFrame, spread: bool = True) -> pd.DataFrame:
        """Turn a column for each run into one for each entry, with "NAME SD" after a group's."""
        columns = {}
        for entry, runs in self.entries.items():
            columns[entry] = table[runs].mean(axis=1)
            if spread and len(runs) > 1:
                columns[f"{entry} SD"] = table[runs].std(axis=1)
        return pd.DataFrame(columns).join(table.drop(columns=list(self.views)))

    def scores(self, measure: str = "p1") -> pd.DataFrame:
        """Return a row for each pair, and a column for each entry."""
        return self.by_entry(self.run_scores(measure), spread=False)

    def table(self, measure: str = "p1") -> pd.DataFrame:
        """Make the paper's Table 1: the mean, the cost, the means by language, and every pair."""
        scores = self.run_scores(measure)
        pairs = scores.set_axis([pair_name(*pair) for pair in scores.index])
        pairs["words"] = [len(shared.words) for shared in self.shared.values()]
        pairs["coverage"] = [
            min(test.coverage for test in shared.tests.values()) for shared in self.shared.values()
        ]
        parts = [
            scores.mean().to_frame("overall").T,
            self._run_costs,
            scores.groupby("source", sort=False).mean().rename("{}-xx".format),
            scores.groupby("target", sort=False).mean().rename("xx-{}".format),
            pairs,
        ]
        return self.by_entry(pd.concat(parts).rename_axis("pair"))

    @property
    def costs(self) -> pd.DataFrame:
        """Each entry's number of maps, and its seconds of training."""
        return self.by_entry(self._run_costs, spread=False).T

    def failures(self) -> pd.DataFrame:
        """Return, for each pair and entry, whether a run of the entry failed to align the pair."""
        failed = {
            entry: [not all(self.views[run].aligned(*pair) for run in runs) for pair in self.shared]
            for entry, runs in self.entries.items()
        }
        return pd.DataFrame(failed, [pair_name(*pair) for pair in self.shared])

    def difference(self, a: str, b: str) -> pd.DataFrame:
        """Return A's P@1 less B's for each pair, with a 95% interval and whether it is clear."""
        alone = np.eye(len(self.shared), dtype=bool)
        return self._differences(a, b, list(alone)).set_axis(self._p1.index)

    def summary(self, a: str, b: str) -> pd.DataFrame:
        """Return the same for the mean of all pairs, and of those with and without the pivot."""
        through = np.array([self.pivot in pair for pair in self.shared])
        sets = {
            "all pairs": np.ones_like(through),
            f"with {self.pivot}": through,
            f"without {self.pivot}": ~through,
        }
        sets = {name: chosen for name, chosen in sets.items() if chosen.any()}
        table = self._differences(a, b, list(sets.values())).set_axis(list(sets))
        table.insert(0, "pairs", [chosen.sum() for chosen in sets.values()])
        return table

    def standings(self) -> pd.DataFrame:
        """Return each entry's mean P@1, its SD over seeds, its cost, and a 95% interval.

        The interval is that of the entry's difference from the first one, moved to the entry's
        score. It holds the first entry's score exactly when the two cannot be told apart.
        """
        first, overall, rows = next(iter(self.entries)), self._p1.mean(), {}
        for entry, runs in self.entries.items():
            rows[entry] = {"p1": overall[runs].mean(), "sd": overall[runs].std(), "runs": len(runs)}
            if entry != first and self.can_rank(first, entry):
                lead, score = self.summary(first, entry).iloc[0], rows[first]["p1"]
                rows[entry] |= {"low": score - lead["high"], "high": score - lead["low"]}
        columns = ["p1", "low", "high", "sd", "runs"]
        return pd.DataFrame(list(rows.values()), list(rows), columns, float).join(self.costs)

    def by_frequency(self) -> pd.DataFrame:
        """Return P@1 by the source word's frequency rank in the first run's vocabulary."""
        first, everything = next(iter(self.views)), self.shared.values()
        right = {n: np.concatenate([s.ranks[n] == 1 for s in everything]) for n in self.views}
        rank = np.concatenate([shared.rows[first] + 1 for shared in everything])
        grouped = (100 * pd.DataFrame(right)).groupby(frequency_bands(rank), observed=True)
        return self.by_entry(grouped.mean().assign(words=grouped.size()))

    def caveats(self) -> list[str]:
        """Say how the entries differ, other than in method and seed, and what was left out."""

        def vectors(view: View) -> str:
            used = (view.record.inputs[language] for language in self.languages)
            return ", ".join(f"{x.name} ({x.words:,} words, {x.sha256[:6]})" for x in used)

        def settings(view: View) -> str:
            changed = view.record.config.changed_settings().items()
            return ", ".join(f"{name}={value}" for name, value in changed) or "default"

        aspects: dict[str, Callable[[View], object]] = {
            "vectors": vectors,
            "finish or stage": lambda view: view.stage,
            "preset": lambda view: describe(view.record)["preset"],
            "settings": settings,
            "supervision": lambda view: view.record.supervision,
            "languages": lambda view: ", ".join(view.languages),
            "device": lambda view: view.record.device,
        }
        notes = []
        if not self.can_rank():
            notes.append(
                "These runs cannot be ranked: they pick translations from different words, and "
                "fewer candidates make an easier test. Train them on the same vocabularies."
            )
        for aspect, read in aspects.items():
            groups: dict[str, list[str]] = {}
            for entry in self.entries:
                groups.setdefault(str(read(self.view_of(entry))), []).append(entry)
            if len(groups) > 1:
                sides = "; ".join(f"{', '.join(names)}: {value}" for value, names in groups.items())
                notes.append(f"Different {aspect}. {sides}.")
        notes += dictionary_notes(next(iter(self.views.values())), self.gold)
        kept = sum(len(shared.words) for shared in self.shared.values())
        most = sum(max(len(t.sources) for t in s.tests.values()) for s in self.shared.values())
        if kept < most:
            notes.append(
                f"All are scored on the same {kept:,} test words. Another {most - kept:,} are left "
                "out, because one of the runs learned from them or does not know them."
            )
        return notes

    def knows_seed_spread(self, a: str, b: str) -> bool:
        """Tell whether either entry's setting is here with several seeds."""
        return any(len(self._seeds_like(self.runs_of(entry)[0])) > 1 for entry in (a, b))

    @cached_property
    def _p1(self) -> pd.DataFrame:
        return self.run_scores()

    @cached_property
    def _run_costs(self) -> pd.DataFrame:
        costs = {}
        for name, view in self.views.items():
            config, seconds = view.record.config, view.record.seconds
            if view.stage == "mat":
                seconds = max(e.seconds for e in view.folder.events() if e.phase == "mat")
            costs[name] = {"maps": config.map_count(len(view.languages)), "seconds": seconds}
        return pd.DataFrame(costs, dtype=float)

    @cached_property
    def _settings(self) -> dict[str, object]:
        return {name: setting_of(view) for name, view in self.views.items()}

    def _seeds_like(self, run: str) -> list[str]:
        """List the runs that differ from this one at most in their seed."""
        return [name for name, setting in self._settings.items() if setting == self._settings[run]]

    def _score_shared_words(self, tests: dict[str, TestSet]) -> SharedWords:
        """Score one pair, on the test words that every run knows and none learned from."""
        place_of_word = {}
        for name, test in tests.items():
            view = self.views[name]
            places = np.flatnonzero(~was_learned(view, test))
            unlearned = view.words(test.pair[0])[test.sources[places]]
            place_of_word[name] = dict(zip(unlearned, places.tolist()))
        first, *others = place_of_word.values()
        words = [word for word in first if all(word in other for other in others)]
        rows, ranks = {}, {}
        for name in progress.steps(list(tests)):
            places = np.array([place_of_word[name][word] for word in words], int)
            rows[name] = tests[name].sources[places]
            ranks[name] = gold_ranks(self.views[name], tests[name], self.rule)[places]
        return SharedWords(np.array(words, object), rows, ranks, tests)

    def _differences(self, a: str, b: str, sets_of_pairs: list[np.ndarray]) -> pd.DataFrame:
        """Compare two entries on the mean of each set of pairs, which is given as a mask."""
        runs_a, runs_b = self.runs_of(a), self.runs_of(b)
        if (a, b) not in self._bootstraps:
            self._bootstraps[a, b] = self._bootstrap(runs_a, runs_b)
        observed, resampled = self._bootstraps[a, b]
        settings = {tuple(self._seeds_like(runs[0])) for runs in (runs_a, runs_b)}
        by_seed = [self._p1[list(seeds)].to_numpy() for seeds in settings]
        rows = []
        for chosen in sets_of_pairs:
            margin = seed_margin([x[chosen].mean(0) for x in by_seed], len(runs_a), len(runs_b))
            mean = observed[chosen].mean()
            rows.append((mean, *interval(mean, resampled[chosen].mean(0), margin)))
        table = pd.DataFrame(rows, columns=["difference", "low", "high"])
        could_differ = len(settings) > 1 and self.can_rank(a, b)
        return table.assign(clear=could_differ & ((table["low"] > 0) | (table["high"] < 0)))

    def _bootstrap(self, runs_a: list[str], runs_b: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return A's lead over B on each pair: as observed, and in resamples of the test words."""

        def right(shared: SharedWords, runs: list[str]) -> np.ndarray:
            return 100 * np.mean([shared.ranks[run] == 1 for run in runs], axis=0)

        random = np.random.default_rng(0)
        gains = [right(shared, runs_a) - right(shared, runs_b) for shared in self.shared.values()]
        resampled = [resampled_means(gain, random) for gain in gains]
        return np.array([gain.mean() for gain in gains]), np.array(resampled)
