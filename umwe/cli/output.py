"""Print the commands' results, as plain text so that no word is ever read as markup."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

    from umwe.analysis.comparison.scores import Comparison
    from umwe.analysis.errors.report import Errors
    from umwe.analysis.evaluation.report import Evaluation
    from umwe.api import Run
    from umwe.core.progress import Progress

MOST_LISTED_PAIRS = 6


def print_json(value: object) -> None:
    """Print a value as JSON, with words in their own letters."""
    print(json.dumps(value, indent=1, ensure_ascii=False))


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[dict[str, Any]], None]]:
    """Yield a function that shows a status: as a bar in a terminal, else as a line a phase."""
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn
    from rich.progress import Progress as Bar

    from umwe.runs.status import duration

    console, phases = Console(stderr=True, markup=False, highlight=False), set()
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    left = TextColumn("{task.fields[left]}")
    quiet = not console.is_terminal
    with Bar(
        *columns, left, console=console, auto_refresh=False, transient=True, disable=quiet
    ) as bar:
        task = bar.add_task(name, total=1, left="")

        def show(status: dict[str, Any]) -> None:
            seconds, phase = status.get("seconds_left"), f"{name}: {status['phase']}"
            eta = f"about {duration(seconds)} left" if seconds else ""
            bar.update(
                task, description=phase, completed=status["progress"], left=eta, refresh=True
            )
            if quiet and phase not in phases:
                phases.add(phase)
                console.print(f"{phase} ({status['progress']:.0%})")

        yield show


@contextmanager
def waiting(name: str, doing: str) -> Iterator["Progress"]:
    """Yield a progress callback. It is silent at zero, so that bad input gets only its error."""
    with progress_bar(name) as show:
        yield lambda share: share and show({"phase": doing, "progress": share})


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Show the progress of reading inputs, once that has taken more than a moment."""
    from umwe.core.progress import reported_to

    shown_from = time.monotonic() + 1
    with (
        waiting(name, "Reading") as show,
        reported_to(lambda share: time.monotonic() > shown_from and show(share)),
    ):
        yield


def follow(run: "Run") -> None:
    """Show a run's progress until it ends, and then its status."""
    with progress_bar(run.name) as show:
        run.wait(show)
    print_status(run.status(), run.path)


def print_status(status: dict[str, Any], path: Path) -> None:
    """Print a run's state and, once it has finished, its verdicts and advice."""
    from umwe.core.assessment.quality import CrossValidation
    from umwe.core.assessment.verdict import Verdict

    where = f" on {status['device']}" if status["device"] else ""
    print(f"{path}: {status['state']}, {status['seconds']:.0f} s{where}")
    print(status["caption"])
    if status["state"] != "finished":
        print(status["error"] or f"{status['phase']}, {status['progress']:.0%}")
        if status["state"] in ("stopped", "failed"):
            print("`umwe resume` goes on from there.")
        return
    notable = {name: v for name, v in status["maps"].items() if v["rescued"] or not v["aligned"]}
    for name, verdict in (status["languages"] | notable).items():
        said = Verdict(**verdict).describe().replace("did not align", "DID NOT ALIGN")
        print(f"  {name:6} {said} (margin over chance {verdict['margin']:.2f})")
    _print_grades(status["pairs"])
    for name, result in status["cross_validation"].items():
        print(f"  {name}: {CrossValidation(**result).describe()}")
    for tip in status["advice"]:
        print(f"- {tip}")


def _print_grades(pairs: dict[str, dict[str, Any]]) -> None:
    """Print a line for each grade: the accuracy that its pairs span, and the first of them."""
    from umwe.core.assessment.quality import Quality

    ranked = sorted(pairs, key=lambda name: -pairs[name]["p1"])
    for _, group in groupby(ranked, lambda name: pairs[name]["grade"]):
        names = list(group)
        span = Quality(**pairs[names[0]] | {"low": min(pairs[name]["low"] for name in names)})
        more = len(names) - MOST_LISTED_PAIRS
        listed = ", ".join(names[:MOST_LISTED_PAIRS]) + (f" and {more} more" if more > 0 else "")
        print(f"  {span.describe()} ({listed})")


def print_translations(
    found: "pd.DataFrame",
    words: Sequence[str],
    supervision: str,
    as_json: bool,
    examples: Callable[[str, str], dict[str, list[str]]],
) -> None:
    """Print each word's candidates, as JSON or as one tab-separated line each.

    `examples` gives a word's and a candidate's sentences, of which a line shows the first of each.
    """
    candidates: dict[str, list[dict[str, Any]]] = {word: [] for word in words}
    for row in found.itertuples():
        # A user's entry has no confidence, and no scores either if one of its words is unknown.
        scores = {"score": _rounded(row.score), "cosine": _rounded(row.cosine)}
        if "confidence" in found and row.aligned and not row.entry:
            scores |= {"confidence": round(row.confidence, 3), "comes_back": bool(row.comes_back)}
        labels = {"aligned": bool(row.aligned), "supervision": supervision}
        labels |= {"entry": row.entry} if row.entry else {}
        sentences = examples(row.word, row.translation)
        candidates[row.word].append({"word": row.translation, **scores, **labels, **sentences})
    if as_json:
        print_json(candidates)
        return
    for word, ranked in candidates.items():
        for one in ranked:
            flags = [f"{one['confidence']:.0%}"] if "confidence" in one else []
            flags += [one["entry"]] if "entry" in one else []
            flags += [] if one["aligned"] else ["not aligned"]
            flags += [supervision] if supervision != "unsupervised" else []
            flags += [one[key][0] for key in ("source_examples", "examples") if one.get(key)]
            score = "" if one["score"] is None else f"{one['score']:.3f}"
            print(word, one["word"], score, *flags, sep="\t")


def _rounded(score: float) -> Any:
    return None if math.isnan(score) else round(score, 5)


def print_evaluation(evaluation: "Evaluation") -> None:
    """Print the scores on dictionaries, similarity sets and sentences."""
    from umwe.analysis.evaluation.accuracy import MEASURES

    about = evaluation.about
    print(f"{about['run']}: {about['caption']}")
    if evaluation.mean_p1 is None:
        print(f"{about['dictionary']} has no SRC-TGT.txt with test words for this run's languages.")
    else:
        print(f"Dictionary: {about['dictionary']}. Retrieval: {about['retrieval']}.\n")
        print(
            evaluation.pairs.rename(columns=MEASURES).reset_index().round(1).to_string(index=False)
        )
        print(f"\nMean P@1 over {len(evaluation.pairs)} pairs: {evaluation.mean_p1:.1f}")
    for table in (evaluation.similarity.reset_index(), evaluation.monolingual):
        if len(table):
            print(f"\n{table.round(3).round({'coverage': 1}).to_string(index=False)}")
    if found := evaluation.sentences:
        scores = ", ".join(f"{name} {found[key]:.1f}" for key, name in MEASURES.items())
        print(f"\nSentences, {found['pair']}, {found['set']}:")
        print(f"{scores}, coverage {found['coverage']:.1f}")


def print_comparison(comparison: "Comparison", format: str) -> None:
    """Print the table of a comparison as text, CSV or LaTeX, with its notes."""
    from umwe.analysis.comparison import tables
    from umwe.analysis.sheets import to_csv

    title = f"P@1 on {comparison.gold.name}, by {comparison.rule}."
    notes = tables.table_notes(comparison, title)
    if format == "csv":
        print(to_csv(tables.csv_table(comparison), notes), end="")
    elif format == "latex":
        print(tables.latex_table(comparison, comparison.table(), title), end="")
    else:
        print(tables.marked_table(comparison).to_string(index_names=False), *notes, sep="\n")


def print_errors(errors: "Errors", format: str) -> None:
    """Print an error analysis in one of the `errors` command's formats."""
    from umwe.analysis.sheets import to_csv

    texts = {
        "text": lambda: "\n".join(
            [errors.summary().round(1).to_string(index_names=False), *errors.notes(), ""]
        ),
        "csv": errors.to_csv,
        "latex": errors.to_latex,
        "words": lambda: to_csv(errors.words),
        "labels": lambda: to_csv(errors.labels()),
    }
    print(texts[format](), end="")
