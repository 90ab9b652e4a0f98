"""Times the waits that have a target, for this code and for release 0.1.0, in the same run.

    python benchmarks/waits.py RELEASE

RELEASE is a folder with that release's code. Without it, only this code is timed. The large parts
need UMWE_LARGE (see stand_ins.py), and scoring needs UMWE_DATA. Each part has a new workspace.
"""

import argparse
import os
import random
import shutil
import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from common import UMWE, Cost, measure, muse, workspace
from large_clicks import RELEASED, TODAY, Signs, Visit, time_list, time_page, time_words, visiting
from stand_ins import HUGE_WORDS, huge_pair, large_pair, six_large_languages

PAIR = ["--from", "de", "--to", "en"]
LIST_WORDS = 10_000
Costs = dict[str, Cost]


class Version(NamedTuple):
    """One version of umwe, with the workspace that it is being timed in."""

    name: str
    code: Path
    signs: Signs
    home: Path

    def umwe(self, name: str, *arguments: object, **options: Any) -> Costs:
        """Time one of this version's commands."""
        env = os.environ | {"PYTHONPATH": str(self.code)}
        label = f"{self.name}, {name}"
        return {name: measure(label, *UMWE, *arguments, env=env, cwd=self.code, **options)}

    def train(self, name: str, run: str, files: dict[str, Path], *options: object) -> Costs:
        """Time the training of a run in the workspace. With no files it has the bundled six."""
        sources = [f"{language}={path}" for language, path in files.items()]
        return self.umwe(name, "train", *sources, *options, "--out", self.home / "runs" / run)

    def translate_words(self, name: str, run: str) -> Costs:
        """Time three words, each by a command of its own, and return the median."""
        words = "hund", "königin", "wolke"
        costs = [self.umwe(name, "translate", run, word, *PAIR)[name] for word in words]
        return {name: statistics.median_low(costs)}

    def translate_list(self, name: str, run: str, words: list[str], *options: object) -> Costs:
        """Time a list that is given on standard input."""
        given = self.home / "list.txt"
        given.write_text("\n".join(words), "utf-8")
        return self.umwe(name, "translate", run, *PAIR, *options, given=given)

    @contextmanager
    def leaving_no_results(self) -> Iterator[None]:
        """Put the cache back as it was, after the work in this block."""
        cache, kept = self.home / "cache", self.home / "kept"
        cache.mkdir(exist_ok=True)
        shutil.copytree(cache, kept, copy_function=os.link)
        yield
        shutil.rmtree(cache)
        kept.rename(cache)


def german_words() -> list[str]:
    """Return the large German vocabulary's words that have only letters, most frequent first."""
    with large_pair()["de"].open(encoding="utf-8", newline="\n") as lines:
        words = (line.partition(" ")[0].lower() for line in lines)
        return list(dict.fromkeys(filter(str.isalpha, words)))


def total(name: str, costs: Costs) -> Costs:
    """Return some costs, followed by their time together and their largest memory."""
    seconds, gigabytes, _ = zip(*costs.values())
    return costs | {name: Cost(sum(seconds), max(gigabytes))}


def six(version: Version) -> Costs:
    """Train the bundled languages, score the new run on MUSE's 30 pairs, and translate words."""
    costs = version.train("train six languages", "six", {})
    scoring = "evaluate", "six", "--dictionaries", muse()
    costs |= version.umwe("score all 30 pairs", *scoring, echo=True)
    return costs | version.translate_words("a word, bundled", "six")


def seeds(version: Version) -> Costs:
    """Train the bundled languages under ten seeds, since the time depends much on the seed."""
    costs: Costs = {}
    for seed in range(10):
        costs |= version.train(f"train six, seed {seed}", f"seed-{seed}", {}, "--seed", seed)
    return total("train six, ten seeds", costs)


def baselines(version: Version) -> Costs:
    """Train the three baselines of a run of the bundled languages."""
    costs: Costs = {}
    for method in ("pivot", "direct", "supervised"):
        costs |= version.train(f"train {method}", method, {}, "--method", method)
    return total("the three baselines", costs)


def large(version: Version) -> Costs:
    """Train the large pair, find its errors and translate a list; and time other lists alone."""
    words, costs = german_words(), version.train("large: train a pair", "pair", large_pair())
    drawn = random.Random(0).sample(words, LIST_WORDS)
    alone: Costs = {}
    for name, listed, options in [
        ("large: 10,000 random words, in detail", drawn, ("-k", 1, "--details")),
        ("large: 10,000 frequent words, five candidates each", words[:LIST_WORDS], ()),
    ]:
        with version.leaving_no_results():
            alone |= version.translate_list(name, "pair", listed, *options)
    with version.leaving_no_results():
        alone |= version.translate_words("large: a word", "pair")
    costs |= version.umwe("large: its errors", "errors", "pair", *PAIR, "--dictionaries", muse())
    name = "large: then 10,000 frequent words, in detail"
    costs |= version.translate_list(name, "pair", words[:LIST_WORDS], "-k", 1, "--details")
    return total("large: train, errors and list", costs) | alone


def app(version: Version) -> Costs:
    """Time Errors, Compare, a list and single words in the app, each on a newly trained run."""
    signs, listed = version.signs, german_words()[:LIST_WORDS]
    costs: Costs = {}
    version.train("a pair for the app", "pair", large_pair())
    version.train("six large languages for the app", "six", six_large_languages())
    visits: list[tuple[str, Callable[[Visit], Costs]]] = [
        ("run=pair&from=de&to=en", lambda visit: time_page(visit, "Errors", signs.errors)),
        ("run=pair&from=de&to=en", lambda visit: time_page(visit, "Compare", signs.comparison)),
        ("run=pair&from=de&to=en", lambda visit: time_list(visit, listed)),
        ("run=pair&from=en&to=de", lambda visit: time_words(visit, "a pair")),
        ("run=six&from=en&to=de", lambda visit: time_words(visit, "six languages")),
    ]
    for query, work in visits:
        with version.leaving_no_results(), visiting(version.code, signs, query) as visit:
            for name, cost in work(visit).items():
                print(f"{version.name}, app: {name}: {cost.seconds:.2f} s", flush=True)
                costs[f"large, app: {name}"] = cost
    return costs


def huge(version: Version) -> Costs:
    """Add, train, translate and find errors with 2,000,000 words. The release is left out."""
    if version.signs is RELEASED:
        return {}
    limit = "--max-vocab", HUGE_WORDS
    costs: Costs = {}
    for language, path in huge_pair().items():
        costs |= version.umwe(f"huge: add {language}", "add", f"huge-{language}", path, *limit)
    added = {language: Path(f"huge-{language}") for language in huge_pair()}
    costs |= version.train("huge: train a pair", "pair", added, *limit)
    costs |= version.translate_words("huge: a word", "pair")
    costs |= version.umwe("huge: its errors", "errors", "pair", *PAIR, "--dictionaries", muse())
    name, words = "huge: then 10,000 frequent words, in detail", german_words()[:LIST_WORDS]
    return costs | version.translate_list(name, "pair", words, "-k", 1, "--details")


PARTS = {part.__name__: part for part in (six, seeds, baselines, large, app, huge)}


def summary(costs: dict[str, Costs]) -> pd.DataFrame:
    """Set the versions' costs side by side, with how many times as fast this one is."""
    columns = {}
    for name, rows in costs.items():
        columns[f"{name}, s"] = {row: cost.seconds for row, cost in rows.items()}
        columns[f"{name}, GB"] = {row: cost.gigabytes for row, cost in rows.items()}
    table = pd.DataFrame(columns)
    if "release" in costs:
        table["times as fast"] = table["release, s"] / table["now, s"]
    return table.round(2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", nargs="?", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS)[:-1])
    args = parser.parse_args()
    versions = {"now": (Path(__file__).resolve().parents[1], TODAY)}
    if args.release:
        versions["release"] = args.release.resolve(), RELEASED
    costs: dict[str, Costs] = {name: {} for name in versions}
    try:
        for part in args.parts:
            for name, (code, signs) in versions.items():
                with workspace() as home:
                    costs[name] |= PARTS[part](Version(name, code, signs, home))
    finally:  # What was measured is shown even if a part breaks.
        print(f"\n{summary(costs).to_string(na_rep='')}")


if __name__ == "__main__":
    main()
