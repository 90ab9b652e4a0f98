"""Vectors, dictionaries and similarity sets that were added or downloaded, under their names."""

import os
import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.collection import Gold
from umwe.data.files.atomic import check_absent, replacing, write_atomically
from umwe.data.files.tensors import read_notes
from umwe.data.vectors.rows import Reading
from umwe.data.vectors.stored import write_vocabulary
from umwe.workspace.store import home

Kind = Literal["vectors", "dictionaries", "similarity"]

# Safe as a file's name on every system, and in a link.
NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w.-]{0,78}\w)?", re.IGNORECASE)
# vectors-de.txt, wiki.de.align.vec, wiki.multi.de.vec, cc.de.300.vec, de.mapped.emb
LANGUAGE_IN_NAME = re.compile(r"(?:vectors-|wiki\.multi\.|wiki\.|cc\.)?(\w+)")


def language_of(path: Path) -> str:
    """Empty if its name does not say."""
    return named[1] if (named := LANGUAGE_IN_NAME.match(path.name)) else ""


def check_name(name: str) -> str:
    if not NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot be a name: use up to 80 letters, digits and _ . -")
    return name


def place_of(kind: Kind, name: str) -> Path:
    """A file for vectors, and a folder of files for the others."""
    return home() / "added" / kind / (check_name(name) + ".safetensors" * (kind == "vectors"))


def added(kind: Kind) -> dict[str, Path]:
    paths = sorted((home() / "added" / kind).glob("[!.]*"))
    return {path.name.removesuffix(".safetensors"): path for path in paths}


def locate(kind: Kind, given: str | PathLike[str]) -> Path:
    """A path if there is one, else something added under that name."""
    # Unlike pathlib, os.path answers False for a name that no file could have.
    path = os.path.expanduser(given)  # noqa: PTH111
    if os.path.isfile(path) if kind == "vectors" else os.path.isdir(path):  # noqa: PTH112, PTH113
        return Path(path).resolve() if kind != "vectors" else Path(path).absolute()
    if found := added(kind).get(str(given)):
        return found
    known = f" Added so far: {', '.join(added(kind))}." if added(kind) else ""
    what = "file" if kind == "vectors" else "folder"
    raise InputError(f"There is no {what} {str(given)!r}, and no added {kind} of that name.{known}")


def open_gold(dictionaries: str | PathLike[str] | None = None) -> Gold:
    return Gold() if dictionaries is None else Gold(locate("dictionaries", dictionaries))


def add_vectors(
    name: str, reading: Reading, origin: str, asked: int, replace: bool = False
) -> Path:
    """`reading` keeps case, so that each run can choose for itself."""
    path = place_of("vectors", name)
    if not replace:
        check_absent(path)
    with replacing(path) as draft:
        notes = reading.report() | {"origin": origin, "asked": asked}
        write_vocabulary(draft, reading.vocabulary(Spelling(name, keep_case=True)), notes=notes)
    return path


def describe_vectors(name: str) -> dict[str, Any]:
    return read_notes(place_of("vectors", name))


def add_rows(kind: Kind, name: str, file: str, rows: Iterable[Iterable[object]]) -> Path:
    check_absent(path := place_of(kind, name) / f"{check_name(file)}.txt")
    # Quoted where need be, so that the file reads back as it was understood.
    lines = ("\t".join(_quoted(str(cell)) for cell in row) for row in rows)
    write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
    return path


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell or "\t" in cell else cell
