"""The commands that bring data in and take results out."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import umwe
from umwe.cli import output
from umwe.cli.options import (
    AsJson,
    Host,
    KeepCase,
    MaxVocab,
    Out,
    RunName,
    Source,
    Target,
    ViewedAs,
    app,
    parse_assignments,
)
from umwe.core.choices import Device, Format, Preset
from umwe.core.errors import InputError

Columns = Annotated[
    str | None, Option(metavar="A,B", help="A word list's two columns, by heading or number.")
]


@app.command()
def inspect(
    file: Annotated[
        str, Argument(help="Vectors, text, a model, a dictionary or a similarity set.")
    ],
    keep_case: KeepCase = False,
    max_vocab: MaxVocab = None,
    columns: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Show what is read of a file, and what is skipped and why."""
    from umwe.workspace import inspection

    with output.reading(file):
        report = inspection.inspect(file, keep_case, max_vocab, columns or None)
    if as_json:
        output.print_json(report)
    else:
        print(*inspection.in_words(report), sep="\n")


@app.command()
def add(
    name: Annotated[str, Argument(help="For the vectors, or for a collection of gold data.")],
    file: Annotated[
        str, Argument(help="Vectors, text, a model, a dictionary or a similarity set.")
    ],
    source: Source = None,
    target: Target = None,
    counts: Annotated[Path | None, Option(metavar="FILE", help="Word counts, to sort by.")] = None,
    max_vocab: MaxVocab = None,
    columns: Columns = None,
    replace: Annotated[bool, Option("--replace", help="Replace what was added before.")] = False,
) -> None:
    """Keep a file's contents in the workspace, under a name."""
    pair = (source or "", target or "") if source or target else None
    with output.reading(file):
        path = umwe.add(name, file, pair, counts, max_vocab, columns or None, replace)
    print(path)


@app.command()
def download(
    names: Annotated[
        list[str],
        Argument(
            help="A language's name, such as Hindi; or wiki.LANG, cc.LANG, aligned.LANG, muse, "
            "muse.SRC-TGT or semeval."
        ),
    ],
    max_vocab: Annotated[
        int | None, Option(help="Words to read. Default: 20000 of a named language, else 200000.")
    ] = None,
    host: Host = None,
) -> None:
    """Fetch published vectors, dictionaries or similarity sets."""
    from umwe.workspace.catalogue import offer

    # Every name is checked before anything is fetched.
    for name, offered in [(name, offer(name)) for name in names]:
        print(f"{name}: {offered.licence}", file=sys.stderr)
        if offered.dictionary:
            print(f"Its dictionaries: {offered.dictionary.licence}", file=sys.stderr)
        with output.waiting(name, "Downloading") as show:
            path = umwe.download(name, max_vocab, host, show)
        print(path)
        if offered.usual_words:
            print(_how_to_use(offered.language, offered.name), file=sys.stderr)


def _how_to_use(language: str, vectors: str) -> str:
    """Return the commands that align a downloaded language, and score it."""
    from umwe.workspace.library import added, open_gold

    partner = "de" if language == "en" else "en"
    run = f"{partner}-{language}"
    lines = [
        "To align it in a new run, or to add it to a run that lacks it:",
        f"  umwe train {partner} {language}={vectors} --out {run}",
        f"  umwe train {language}={vectors} --extend RUN",
    ]
    if "muse" in added("dictionaries") and open_gold("muse").test_file(partner, language):
        lines += ["To score it:", f"  umwe evaluate {run} --dictionaries muse"]
    return "\n".join(lines)


@app.command("import")
def import_run(
    paths: Annotated[
        list[str],
        Argument(help="A run's zip, MUSE or UMWE folders, aligned vectors, and LANG=SOURCE."),
    ],
    out: Out = None,
    dictionaries: Annotated[
        str | None, Option(metavar="DIR", help="What the tool trained on, to leave out of tests.")
    ] = None,
    max_vocab: MaxVocab = None,
    keep_case: KeepCase = False,
) -> None:
    """Make a run from another tool's results, or from a zip."""
    run = umwe.import_run(
        paths, out=out, dictionaries=dictionaries, max_vocab=max_vocab, keep_case=keep_case
    )
    output.print_status(run.status(), run.path)


@app.command()
def export(
    run: RunName,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write. No file is replaced.")],
    format: Annotated[Format, Option(help="zip is the whole run.")] = "vec",
    source: Source = None,
    target: Target = None,
    words: Annotated[
        str | None,
        Option(
            metavar="N|all", help="The most frequent, also beyond the run's; or the whole file."
        ),
    ] = None,
    space: Annotated[
        str | None,
        Option(metavar="LANG", help="Map into this language's original space, and leave it as is."),
    ] = None,
    vectors: Annotated[
        list[str] | None,
        Option(metavar="LANG=FILE", help="The file to read further words from, if it has moved."),
    ] = None,
    labels: Annotated[bool, Option("--labels", help="Put the run's labels into its zip.")] = False,
    finish: ViewedAs = None,
) -> None:
    """Write aligned vectors, maps, a lexicon or the whole run."""
    count: Any = int(words) if words and words.isdecimal() else words
    paths = umwe.load_run(run, finish).export(
        out,
        format,
        source,
        target,
        count,
        space=space,
        vectors=parse_assignments("--vectors LANG=FILE", vectors),
        labels=labels,
    )
    for path in paths:
        print(path)


@app.command()
def correct(
    run: RunName, workbook: Annotated[Path, Argument(help="From export --format workbook.")]
) -> None:
    """Save the edits in an exported workbook as your own entries."""
    edits = umwe.load_run(run).correct_from(workbook)
    if edits.empty:
        raise InputError(f"{workbook.name} has no edits that can be used.")
    for change, count in edits["change"].value_counts().items():
        print(f"{change}: {count:,}")


@app.command()
def reproduce(
    out: Annotated[Path, Option(metavar="DIR", help="For the runs and the tables.")],
    preset: Annotated[Preset, Option(help="paper needs a GPU.")] = "fast",
    device: Annotated[Device, Option(help="auto takes a CUDA GPU if any.")] = "auto",
    max_vocab: MaxVocab = None,
    host: Host = None,
    settings: Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE")] = None,
) -> None:
    """Download the paper's inputs, and make its Tables 1 and 2. Run it again to go on."""
    from umwe.api import paper

    changed = parse_assignments("--set NAME=VALUE", settings)
    download(paper.INPUTS, max_vocab, host)
    options = {"preset": preset, "device": device, "max_vocab": max_vocab}
    for path in paper.make_tables(out, output.follow, settings=changed, **options):
        print(path)
