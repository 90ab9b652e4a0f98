"""The Typer application, and the options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from umwe.core.choices import Retrieval, Stage
from umwe.core.errors import InputError
from umwe.core.version import VERSION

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
    str | None,
    Option(
        metavar="DIR",
        help="A folder of files named SRC-TGT.txt, one file, an added collection, or `identical` "
        "for the words spelled alike. Default: the bundled ones.",
    ),
]
Similarity = Annotated[str | None, Option(metavar="DIR", help="Similarity and analogy sets.")]
Out = Annotated[Path | None, Option(help="A new folder. Default: in the workspace.")]
MaxVocab = Annotated[int | None, Option(help="Words to read. Default: 200000.")]
KeepCase = Annotated[bool, Option("--keep-case", help="Do not lower-case words.")]
Host = Annotated[
    str | None, Option(metavar="URL", help="Default: $UMWE_DOWNLOAD_HOST, else fastText's.")
]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"umwe {VERSION}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Take the options that belong to no command."""


def parse_assignments(usage: str, texts: list[str] | None) -> dict[str, str]:
    """Turn the NAME=VALUE texts of a repeated option into a dict. `usage` shows their form."""
    assigned = {}
    for text in texts or ():
        name, _, value = text.partition("=")
        if not (name and value):
            raise InputError(f"Write {usage}, and not {text!r}.")
        assigned[name] = value
    return assigned
