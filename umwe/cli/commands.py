"""The commands that make and query runs. Each imports what it needs, so that --help is instant."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import umwe
from umwe.cli import output
from umwe.cli.options import (
    AsJson,
    Dictionaries,
    KeepCase,
    MaxVocab,
    Out,
    Rule,
    RunName,
    Similarity,
    Source,
    Target,
    ViewedAs,
    app,
    parse_assignments,
)
from umwe.core.choices import Device, Finish, Method, Preset, Start
from umwe.core.errors import InputError


@app.command()
def train(
    languages: Annotated[
        list[str] | None,
        Argument(
            help="LANG=SOURCE (vectors, text, a model or hf:NAME), or a bundled LANG. "
            "Default: the paper's six."
        ),
    ] = None,
    out: Out = None,
    method: Annotated[Method | None, Option(help="Default: mat-mpsr.")] = None,
    preset: Annotated[Preset | None, Option(help="Default: fast.")] = None,
    finish: Annotated[Finish | None, Option(help="Default: the preset's.")] = None,
    start: Annotated[Start | None, Option(help="Default: adversarial.")] = None,
    rescue: Annotated[
        bool | None, Option(help="Use the fallback for languages left unaligned.")
    ] = None,
    extend: Annotated[str | None, Option(metavar="RUN", help="Add to this run.")] = None,
    dictionaries: Dictionaries = None,
    counts: Annotated[
        list[str] | None, Option(metavar="LANG=FILE", help="Word counts, to sort by.")
    ] = None,
    max_vocab: MaxVocab = None,
    keep_case: KeepCase = False,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    device: Annotated[Device | None, Option(help="Default: auto, a CUDA GPU if any.")] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change a preset's setting.")
    ] = None,
    seeds: Annotated[
        str | None, Option(metavar="0-4", help="Train a group, with a run for each seed.")
    ] = None,
    sweep: Annotated[
        list[str] | None,
        Option(metavar="NAME=A,B,C", help="Train a group, with a run for each value of a setting."),
    ] = None,
    group: Annotated[str | None, Option(metavar="NAME", help="The group's name.")] = None,
) -> None:
    """Align languages, and keep the result as a run. Several seeds or values make a group."""
    options: dict[str, Any] = {
        "method": method,
        "preset": preset,
        "finish": finish,
        "start": start,
        "rescue": rescue,
        "dictionaries": dictionaries,
        "counts": parse_assignments("--counts LANG=FILE", counts),
        "max_vocab": max_vocab,
        "keep_case": keep_case or None,
        "device": device,
        "settings": parse_assignments("--set NAME=VALUE", settings),
        "wait": False,
    }
    if seeds is None and not sweep and group is None:
        with output.reading("Inputs"):
            run = umwe.train(languages or (), out, extend=extend, seed=seed, **options)
        output.follow(run)
        return
    from umwe.api.groups import stopped_on_interrupt
    from umwe.runs.starting.groups import parse_seeds, parse_sweep

    if extend or (seeds is not None and seed is not None):
        raise InputError(f"A group cannot take --{'extend' if extend else 'seed and --seeds'}.")
    options["seeds"] = [seed or 0] if seeds is None else parse_seeds(seeds)
    with output.reading("Inputs"):
        runs = umwe.train_group(
            languages or (), out, sweep=parse_sweep(sweep or ()), name=group, **options
        )
    named = runs[0].folder.record().group
    with stopped_on_interrupt(runs):
        for run in runs:
            output.follow(run)
    print(
        f"Compare the group's {len(runs)} runs with: umwe compare {out or (named and named.name)}"
    )


@app.command()
def resume(run: RunName) -> None:
    """Finish a run that was stopped, killed or broken off."""
    output.follow(umwe.load_run(run).resume(wait=False))


@app.command()
def retrain(run: RunName, out: Out = None) -> None:
    """Train a new run that learns from this one's corrections."""
    output.follow(umwe.load_run(run).retrain(out, wait=False))


@app.command()
def status(run: RunName, as_json: AsJson = False) -> None:
    """Show a run's state, and which languages aligned."""
    from umwe.api.checks import warn_not_aligned

    opened = umwe.load_run(run)
    report = opened.status()
    if as_json:
        output.print_json(report)
    else:
        output.print_status(report, opened.path)
    warn_not_aligned(report["not_aligned"])


@app.command()
def translate(
    run: RunName,
    source: Annotated[str, Option("--from", metavar="LANG", help="The words' language.")],
    target: Annotated[str, Option("--to", metavar="LANG", help="The language to find them in.")],
    words: Annotated[
        list[str] | None, Argument(help="Default: standard input, one a line.")
    ] = None,
    k: Annotated[int, Option("-k", help="Candidates for each word.")] = 5,
    retrieval: Rule = "csls",
    finish: ViewedAs = None,
    details: Annotated[
        bool, Option("--details", help="Add confidence, and any example sentences.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show words' best translations."""
    opened = umwe.load_run(run, finish)
    words = words or _read_words()
    found = opened.translate(words, source, target, k, retrieval, details)
    known = set(found["word"])
    unknown = [word for word in words if word not in known]
    record = opened.folder.record()
    is_from_text = any(given.tokens for given in record.inputs.values())

    def examples(word: str, translation: str) -> dict[str, list[str]]:
        if not (details and is_from_text):
            return {}
        return {
            "source_examples": opened.examples(word, source),
            "examples": opened.examples(translation, target),
        }

    output.print_translations(found, words, record.supervision, as_json, examples)
    message = f"Not in the {source} vocabulary: {', '.join(map(repr, unknown[:20]))}."
    if not known:
        raise InputError(message)
    if unknown:
        print(message, file=sys.stderr)


@app.command()
def evaluate(
    run: RunName,
    dictionaries: Dictionaries = None,
    similarity: Similarity = None,
    parallel: Annotated[
        Path | None, Option(metavar="FILE", help="Sentence pairs, with --from and --to.")
    ] = None,
    source: Source = None,
    target: Target = None,
    retrieval: Rule = "csls",
    finish: ViewedAs = None,
    as_json: AsJson = False,
) -> None:
    """Score a run against gold data."""
    sentences = (parallel, source, target) if parallel and source and target else None
    if not sentences and (parallel or source or target):
        raise InputError("--parallel, --from and --to go together.")
    opened = umwe.load_run(run, finish)
    with output.waiting(opened.name, "Scoring") as show:
        evaluation = opened.evaluate(dictionaries, similarity, retrieval, sentences, show)
    if as_json:
        output.print_json(evaluation.to_dict())
    else:
        output.print_evaluation(evaluation)


@app.command()
def compare(
    runs: Annotated[list[str], Argument(help="Folders or names of runs or groups.")],
    dictionaries: Dictionaries = None,
    retrieval: Rule = "csls",
    finish: ViewedAs = None,
    format: Annotated[Literal["text", "csv", "latex"], Option(help="Of the table.")] = "text",
) -> None:
    """Score runs on the words that they share, as in Table 1."""
    from umwe.api.groups import load_runs

    opened = [run for name in runs for run in load_runs(name, finish)]
    with output.waiting(", ".join(run.name for run in opened), "Scoring") as show:
        comparison = umwe.compare(opened, dictionaries, retrieval, show)
    output.print_comparison(comparison, format)


@app.command()
def errors(
    run: RunName,
    source: Source = None,
    target: Target = None,
    dictionaries: Dictionaries = None,
    finish: ViewedAs = None,
    format: Annotated[
        Literal["text", "csv", "latex", "words", "labels"], Option(help="The last two are CSV.")
    ] = "text",
) -> None:
    """Count a run's errors by likely cause, for a pair or for all."""
    opened = umwe.load_run(run, finish)
    with output.waiting(opened.name, "Examining the errors") as show:
        found = opened.errors(source, target, dictionaries, show)
    output.print_errors(found, format)


@app.command()
def share(
    run: RunName, off: Annotated[bool, Option("--off", help="Stop sharing it.")] = False
) -> None:
    """Let the app's visitors see a run."""
    opened = umwe.load_run(run)
    opened.share(not off)
    print(f"{opened.name} is {'not ' if off else ''}shared with the app's visitors.")


@app.command("app")
def serve(
    port: Annotated[int, Option(min=1, max=65535, help="The port to listen on.")] = 8501,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 serves visitors on the network.")
    ] = "127.0.0.1",
    name: Annotated[
        list[str] | None, Option(help="A public name that a proxy or tunnel uses.")
    ] = None,
    allow_training: Annotated[
        bool, Option("--allow-training", help="Let visitors train small runs.")
    ] = False,
) -> None:
    """Open the app in the browser. With --host or --name, open the owner link that it prints."""
    from umwe.ui.serve import serve

    serve(host, port, name or [], allow_training)


def _read_words() -> list[str]:
    """Read the words to translate from standard input, one a line."""
    try:
        words = list(filter(None, (line.strip(" \t\r\n") for line in sys.stdin)))
    except UnicodeDecodeError as error:
        raise InputError("Standard input is not UTF-8 text.") from error
    if not words:
        raise InputError("Give the words to translate, as arguments or on standard input.")
    return words
