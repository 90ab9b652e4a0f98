"""The commands and their options. Each imports what it needs, so that --help is instant."""

import signal
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import umwe
from umwe.cli import output
from umwe.core.choices import Device, Finish, Method, Preset, Retrieval, Stage, Start
from umwe.core.errors import InputError

app = typer.Typer(
    help="Align the word vectors of many languages in one space, with no dictionary.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

RunName = Annotated[str, Argument(help="A run's folder, or the name of a workspace or demo run.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Rule = Annotated[Retrieval, Option(help="How candidates are ranked.")]
ViewedAs = Annotated[Stage | None, Option(help="Another finish, or the state after MAT.")]
Source = Annotated[str | None, Option("--from", metavar="LANG", help="The source language.")]
Target = Annotated[str | None, Option("--to", metavar="LANG", help="The target language.")]
Dictionaries = Annotated[
    Path | None, Option(metavar="DIR", help="Files named SRC-TGT.txt. Default: the bundled ones.")
]
Similarity = Annotated[Path | None, Option(metavar="DIR", help="Similarity and analogy sets.")]


@app.command()
def train(
    languages: Annotated[
        list[str] | None, Argument(help="LANG=FILE, or a bundled LANG. Default: all six bundled.")
    ] = None,
    out: Annotated[Path | None, Option(help="A new folder. Default: in the workspace.")] = None,
    method: Annotated[Method | None, Option(help="Default: mat-mpsr.")] = None,
    preset: Annotated[Preset | None, Option(help="Default: fast.")] = None,
    finish: Annotated[Finish | None, Option(help="Default: the preset's.")] = None,
    start: Annotated[Start | None, Option(help="Default: adversarial.")] = None,
    rescue: Annotated[bool | None, Option(help="Try self-learning on stragglers.")] = None,
    extend: Annotated[str | None, Option(metavar="RUN", help="Add to this run.")] = None,
    dictionaries: Dictionaries = None,
    max_vocab: Annotated[int | None, Option(help="Words to read. Default: 200000.")] = None,
    keep_case: Annotated[bool, Option("--keep-case", help="Do not lower-case words.")] = False,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    device: Annotated[Device | None, Option(help="Default: auto, a CUDA GPU if any.")] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change one of the preset's.")
    ] = None,
) -> None:
    """Align languages, and keep the result as a run."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    run = umwe.train(
        languages or (),
        out,
        method=method,
        preset=preset,
        finish=finish,
        start=start,
        rescue=rescue,
        extend=extend,
        dictionaries=dictionaries,
        max_vocab=max_vocab,
        keep_case=keep_case or None,
        seed=seed,
        device=device,
        settings=dict(setting.partition("=")[::2] for setting in settings or ()),
        wait=False,
    )
    with output.progress_bar(run.name) as show:
        run.wait(show)
    output.print_status(run.status(), run.path)


@app.command()
def status(run: RunName, as_json: AsJson = False) -> None:
    """Show a run's state, and which languages aligned."""
    from umwe.api import warn_not_aligned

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
    as_json: AsJson = False,
) -> None:
    """Show words' best translations."""
    opened = umwe.load_run(run, finish)
    words = words or _read_words()
    found = opened.translate(words, source, target, k, retrieval)
    known = set(found["word"])
    unknown = [word for word in words if word not in known]
    output.print_translations(found, words, opened.status()["supervision"], as_json)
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
    evaluation = umwe.load_run(run, finish).evaluate(dictionaries, similarity, retrieval, sentences)
    if as_json:
        output.print_json(evaluation.to_dict())
    else:
        output.print_evaluation(evaluation)


@app.command()
def compare(
    runs: Annotated[list[str], Argument(help="Runs' folders or names.")],
    dictionaries: Dictionaries = None,
    retrieval: Rule = "csls",
    finish: ViewedAs = None,
    format: Annotated[Literal["text", "csv", "latex"], Option(help="Of the table.")] = "text",
) -> None:
    """Make the paper's Table 1 for some runs, on the words that they share."""
    opened = [umwe.load_run(run, finish) for run in runs]
    output.print_comparison(umwe.compare(opened, dictionaries, retrieval), format)


@app.command()
def export(
    run: RunName,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write LANG.vec.")],
    format: Annotated[Literal["vec"], Option(help="word2vec text.")] = "vec",
    source: Source = None,
    target: Target = None,
    finish: ViewedAs = None,
) -> None:
    """Write the aligned vectors."""
    for path in umwe.load_run(run, finish).export(out, format, source, target):
        print(path)


@app.command("app")
def serve(
    port: Annotated[int, Option(min=1, max=65535, help="The port to listen on.")] = 8501,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any but a loopback address serves read-only.")
    ] = "127.0.0.1",
) -> None:
    """Open the app in the browser."""
    from umwe.ui.serve import serve

    serve(host, port)


def _read_words() -> list[str]:
    try:
        words = [word for line in sys.stdin if (word := line.strip(" \t\r\n"))]
    except UnicodeDecodeError as error:
        raise InputError("Standard input is not UTF-8 text.") from error
    if not words:
        raise InputError("Give the words to translate, as arguments or on standard input.")
    return words
