"""Gold sets other than dictionaries: word similarity, analogies and parallel sentences."""

import re
from pathlib import Path

from umwe.core.errors import InputError
from umwe.data.dictionaries.tables import NUMBER, read_lines, read_table

SUFFIXES = (".txt", ".tsv", ".csv", ".xlsx")


def gold_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix in SUFFIXES and path.is_file())


def is_analogies(path: Path) -> bool:
    return bool(re.search("questions|analog", path.name, re.IGNORECASE))


def read_similarities(path: Path) -> list[tuple[str, str, float]]:
    """Two words and a score on each line, after any header."""
    rows = read_table(path, columns=3).rows
    rows = rows if NUMBER.fullmatch(rows[0][2]) else rows[1:]
    if not rows:
        raise InputError(f"{path.name}: no line has two words and then a number.")
    for a, b, score in rows:
        if not NUMBER.fullmatch(score):
            raise InputError(f"{path.name}: the score of {a!r} and {b!r} is {score!r}, no number.")
    return [(a, b, float(score.replace(",", "."))) for a, b, score in rows]


def read_analogies(path: Path) -> list[list[str]]:
    """`a b c d`, for a is to b as c is to d. Section titles have fewer words and are skipped."""
    return read_table(path, columns=4).rows


def read_parallel(path: Path) -> list[list[str]]:
    """A sentence and its translation on each line, with a tab between; a spreadsheet's CSV too."""
    if path.suffix.lower() in (".csv", ".xlsx"):
        return read_table(path, columns=2).rows
    rows = [cells for line in read_lines(path) if len(cells := line.strip().split("\t")) == 2]
    if not rows:
        raise InputError(f"{path.name}: no line has two sentences with a tab between them.")
    return rows
