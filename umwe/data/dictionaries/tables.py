"""Splits a small table into rows and cells, whether it was typed or saved from a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from umwe.core.errors import InputError
from umwe.data.files.text import read_lines

SPACE = " "
TYPED = "="
"""Stands for the marks that people type between a word and its translation."""
SEPARATORS = {
    "\t": re.compile("\t"),
    ";": re.compile(";"),
    ",": re.compile(","),
    "|": re.compile(r"\|"),
    TYPED: re.compile(r"(?<=\S)(\s*(=>|->|→|=|::|：|(?<!\d):|:(?!\d))\s*|\s+[-–—]\s+)(?=\S)"),
}
LONGEST_CELL_IN_LINES = 50
# A spreadsheet would run a cell such as "-ing" as a formula, so exports put an apostrophe first.
FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")


class Row(NamedTuple):
    """One line of a table. Empty cells keep their places."""

    line: int
    cells: list[str]
    split_at_spaces: bool

    @property
    def filled(self) -> list[str]:
        """The cells that hold something."""
        return list(filter(None, self.cells))

    @property
    def is_metadata(self) -> bool:
        """Whether the row is a comment such as `# Source: a survey`."""
        return bool(re.match(r"# \w[\w ]*: ", " ".join(self.filled)))

    def cell(self, column: int) -> str:
        """Return the cell in a column, counted from 0, or "" if the row is shorter."""
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(path: Path, separator: str | None = None) -> list[Row]:
    """Return the rows of a text table or a workbook, leaving out blank ones."""
    rows = split_rows(read_lines(path), separator)
    if not rows:
        raise InputError(f"{path.name} is empty.")
    return rows


def split_rows(lines: Sequence[str], separator: str | None = None) -> list[Row]:
    """Split lines into cells, at the given separator or else at the one that they mostly use."""
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip(" \t")}
    sample = list(filled.values())[:: len(filled) // 200 + 1]
    separator = separator or _usual_separator([line for line in sample if line.strip(" \t;,|")])
    rows = []
    for number, line in _joined_lines(filled, separator):
        used = separator
        if separator in ("\t", SPACE):  # Typed files mix tabs and spaces.
            used = "\t" if "\t" in line else SPACE
        cells = _split_line(line, used)
        if any(cells) and line[:-1] != "sep=":  # "sep=;" is a hint for Excel.
            rows.append(Row(number, cells, used == SPACE))
    return rows


def _usual_separator(lines: Sequence[str]) -> str:
    """Return the separator that most lines have.

    Where lines have two, as in `house: Haus, Gebäude`, the one that comes first divides the
    columns. A tab always does, and so does the semicolon in Excel's `Haus, Gebäude;house`.
    """
    lines_with, first_in = Counter[str](), Counter[str]()
    for line in lines:
        bare = re.sub('"[^"]*"', "x", line)
        if re.search("[ \t;]", bare):
            bare = re.sub(r"(?<=\d),(?=\d)", ".", bare)  # A comma inside a number.
        matches = {mark: pattern.search(bare) for mark, pattern in SEPARATORS.items()}
        places = {mark: match.start() for mark, match in matches.items() if match}
        lines_with.update(places.keys())
        if re.search(r", .*;\S", bare):  # People put a space after a mark, and programs do not.
            places.pop(",", None)
        first_in.update(sorted(places, key=places.__getitem__)[:1])
    usual = [mark for mark in SEPARATORS if lines_with[mark] >= max(len(lines) / 2, 1)]
    if not usual or "\t" in usual:
        return "\t" if usual else SPACE
    commonest = max(lines_with.values())
    return max(usual, key=lambda mark: (lines_with[mark] >= 0.8 * commonest, first_in[mark]))


def _joined_lines(lines: dict[int, str], separator: str) -> Iterator[tuple[int, str]]:
    """Yield numbered lines, joining those that a line break inside a quoted cell divides."""
    mark = re.escape(separator)
    opens, closes = re.compile(rf'(^|{mark})"\w([^"]|"")*$'), re.compile(rf'([^"]|"")*"({mark}|$)')
    joined_up_to = 0
    for number, line in lines.items():
        if number <= joined_up_to:
            continue
        if (
            '"' in line
            and line.count('"') % 2
            and separator not in (SPACE, TYPED)
            and opens.search(line)
        ):
            following = range(number + 1, number + LONGEST_CELL_IN_LINES)
            last = next((n for n in following if lines.get(n, "").count('"') % 2), None)
            if last and closes.match(lines[last]):
                line = " ".join(lines[n] for n in range(number, last + 1) if n in lines)
                joined_up_to = last
        yield number, line


def _split_line(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        return list(filter(None, line.split(SPACE)))
    if separator == TYPED:
        mark = SEPARATORS[TYPED].search(line)
        cells = [line[: mark.start()], line[mark.end() :]] if mark else [line]
    # A lone quote is a word, so only quotes that pair up are read as a spreadsheet's.
    elif '"' in line and line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    if "'" in line:
        cells = [FORMULA_GUARD.sub("", cell) for cell in cells]
    return [cell.strip() for cell in cells]
