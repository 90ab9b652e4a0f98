"""Scores several runs on the same test words, none of which any of them learned from.

A run at one stage, under the label that tables show it by, is called an entry.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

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

RESAMPLES = 2000


@dataclass(frozen=True, eq=False)
class SharedWords:
    """One pair's test words, with each entry's rows for them, gold ranks and whole test set."""

    words: np.ndarray
    rows: dict[str, np.ndarray]
    ranks: dict[str, np.ndarray]
    tests: dict[str, TestSet]


def label_views(views: Sequence[View]) -> dict[str, View]:
    """Label each view by its run's name, and by its stage if that is not the run's own finish."""
    if not views:
        raise InputError("Name at least one run to compare.")
    labelled: dict[str, View] = {}
    for view in {view.key: view for view in views}.values():
        stage = "after MAT" if view.stage == "mat" else view.stage
        label = view.folder.name + (
            "" if view.stage == view.record.config.finish else f" ({stage})"
        )
        taken = label in labelled or label in ("words", "coverage")
        labelled[f"{label} [{view.record.id[:6]}]" if taken else label] = view
    return labelled


class Comparison:
    """The scores of several entries, on the language pairs and test words that they all have."""

    def __init__(self, views: Mapping[str, View], gold: Gold, rule: Retrieval = "csls"):
        """Score every entry. `views` holds them by their labels."""
        self.views, self.gold, self.rule = dict(views), gold, rule
        progress.report(0)
        tests = {
            name: {test.pair: test for test in load_test_sets(view, gold)}
            for name, view in views.items()
        }
        first, *others = tests.values()
        pairs = [pair for pair in first if all(pair in other for other in others)]

        def score(pair: Pair) -> SharedWords:
            return self._score_shared_words({name: tests[name][pair] for name in views})

        scored = zip(pairs, for_each_pair(score, pairs, *views.values()))
        self.shared = {pair: shared for pair, shared in scored if len(shared.words)}
        if not self.shared:
            raise InputError(f"These runs share no language pair with test words in {gold.name}.")

    @property
    def pivot(self) -> str:
        """The pivot of the first pivot run, or else the first language of the first run."""
        by_method = sorted(self.views.values(), key=lambda v: v.record.config.topology != "pivot")
        return by_method[0].record.pivot

    def scores(self, measure: str = "p1") -> pd.DataFrame:
        """Return one measure, with a row for each pair and a column for each entry."""
        rows = [
            {name: precision(ranks)[measure] for name, ranks in shared.ranks.items()}
            for shared in self.shared.values()
        ]
        return pd.DataFrame(
            rows, pd.MultiIndex.from_tuples(self.shared, names=["source", "target"])
        )

    def table(self, measure: str = "p1") -> pd.DataFrame:
        """Make the paper's Table 1: every pair, the means by source and by target, and the cost."""
        scores = self.scores(measure)
        pairs = scores.set_axis([pair_name(*pair) for pair in scores.index])
        pairs["words"] = [len(shared.words) for shared in self.shared.values()]
        pairs["coverage"] = [
            min(t.coverage for t in s.tests.values()) for s in self.shared.values()
        ]
        parts = [
            scores.mean().to_frame("overall").T,
            self.costs.T,
            scores.groupby("source", sort=False).mean().rename("{}-xx".format),
            scores.groupby("target", sort=False).mean().rename("xx-{}".format),
            pairs,
        ]
        return pd.concat(parts).rename_axis("pair")

    @cached_property
    def costs(self) -> pd.DataFrame:
        """Each entry's number of maps, and its seconds of training up to its stage."""
        rows = {}
        for name, view in self.views.items():
            config, seconds = view.record.config, view.record.seconds
            if view.stage == "mat":
                seconds = max(e.seconds for e in view.folder.events() if e.phase == "mat")
            rows[name] = {"maps": config.map_count(len(view.languages)), "seconds": seconds}
        return pd.DataFrame.from_dict(rows, "index", dtype=float)

    def marks(self) -> pd.DataFrame:
        """Mark each pair of each entry as "failed", "rescued" or neither."""

        def mark(view: View, pair: Pair) -> str:
            if not view.aligned(*pair):
                return "failed"
            return "rescued" if any(v.rescued for v in view.record.behind(*pair)) else ""

        rows = {pair_name(*p): {n: mark(v, p) for n, v in self.views.items()} for p in self.shared}
        return pd.DataFrame.from_dict(rows, "index")

    def difference(self, a: str, b: str) -> pd.DataFrame:
        """Return A's P@1 less B's for each pair, with a 95% paired bootstrap interval."""
        observed, resampled = self._bootstrap(a, b)
        low, high = np.percentile(resampled, [2.5, 97.5], axis=1)
        frame = pd.DataFrame(
            {"difference": observed, "low": low, "high": high}, self.scores().index
        )
        return frame.assign(clear=(low > 0) | (high < 0))

    def summary(self, a: str, b: str) -> pd.DataFrame:
        """Return A's mean lead over B: on all pairs, and on those with and without the pivot."""
        observed, resampled = self._bootstrap(a, b)
        through = np.array([self.pivot in pair for pair in self.shared])
        groups = {
            "all pairs": np.ones_like(through),
            f"with {self.pivot}": through,
            f"without {self.pivot}": ~through,
        }
        rows = {
            name: (
                chosen.sum(),
                observed[chosen].mean(),
                *np.percentile(resampled[chosen].mean(0), [2.5, 97.5]),
            )
            for name, chosen in groups.items()
            if chosen.any()
        }
        frame = pd.DataFrame.from_dict(
            rows, "index", columns=["pairs", "difference", "low", "high"]
        )
        return frame.assign(clear=(frame["low"] > 0) | (frame["high"] < 0))

    def over_seeds(self, measure: str = "p1") -> pd.DataFrame:
        """Group the entries that differ only in their seed, and describe each group's spread."""
        groups: dict[str, list[str]] = {}
        for name, view in self.views.items():
            config = view.record.config.model_dump_json(exclude={"seed", "device", "finish"})
            groups.setdefault(repr((config, view.stage, view.record.inputs)), []).append(name)
        overall = self.scores(measure).mean()
        rows = {
            names[0]: overall[names].agg(["count", "mean", "std", "min", "max"])
            for names in groups.values()
        }
        return pd.DataFrame.from_dict(rows, "index").rename(columns={"count": "seeds"})

    def by_frequency(self) -> pd.DataFrame:
        """Return P@1 by the source word's frequency rank in the first entry's vocabulary."""
        first, everything = next(iter(self.views)), self.shared.values()
        right = {n: np.concatenate([s.ranks[n] == 1 for s in everything]) for n in self.views}
        rank = np.concatenate([shared.rows[first] + 1 for shared in everything])
        grouped = (100 * pd.DataFrame(right)).groupby(frequency_bands(rank), observed=True)
        return grouped.mean().assign(words=grouped.size())

    def caveats(self) -> list[str]:
        """Say how the entries differ, other than in method and seed, and what was left out."""
        languages = list(dict.fromkeys(language for pair in self.shared for language in pair))

        def vectors(view: View) -> str:
            used = (view.record.inputs[language] for language in languages)
            return ", ".join(f"{x.name} ({x.words:,} words, {x.sha256[:6]})" for x in used)

        aspects: dict[str, Callable[[View], object]] = {
            "vectors": vectors,
            "finish or stage": lambda view: view.stage,
            "preset": lambda view: describe(view.record)["preset"],
            "settings": lambda view: view.record.config.changed_settings() or "default",
            "supervision": lambda view: view.record.supervision,
            "languages": lambda view: ", ".join(view.languages),
            "device": lambda view: view.record.device,
        }
        notes = []
        for aspect, read in aspects.items():
            groups: dict[str, list[str]] = {}
            for name, view in self.views.items():
                groups.setdefault(str(read(view)), []).append(name)
            if len(groups) > 1:
                sides = "; ".join(f"{', '.join(names)}: {value}" for value, names in groups.items())
                notes.append(f"Different {aspect}. {sides}.")
        first = next(iter(self.views))
        notes += dictionary_notes(self.views[first], self.gold)
        kept = sum(len(shared.words) for shared in self.shared.values())
        most = sum(max(len(t.sources) for t in s.tests.values()) for s in self.shared.values())
        if kept < most:
            notes.append(
                f"All are scored on the same {kept:,} test words. Another {most - kept:,} are left "
                "out, because one of the runs learned from them or does not know them."
            )
        return notes

    def _score_shared_words(self, tests: dict[str, TestSet]) -> SharedWords:
        """Score one pair, on the test words that every entry knows and none learned from."""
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

    def _bootstrap(self, a: str, b: str) -> tuple[np.ndarray, np.ndarray]:
        """Return A's lead over B on each pair: as observed, and in resamples of the test words.

        Resampling words comes down to drawing how many only A gets right, and how many only B.
        """
        random, observed, resampled = np.random.default_rng(0), [], []
        for shared in self.shared.values():
            gains = (shared.ranks[a] == 1).astype(int) - (shared.ranks[b] == 1)
            shares = np.bincount(gains + 1, minlength=3) / len(gains)
            losses, _, wins = random.multinomial(len(gains), shares, RESAMPLES).T
            observed.append(100 * gains.mean())
            resampled.append(100 * (wins - losses) / len(gains))
        return np.array(observed), np.array(resampled)
