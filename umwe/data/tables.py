"""Small text tables as people save them: dictionaries, similarity sets, lists of sentences."""

import csv
import gzip
import re
import zlib
from pathlib import Path

from umwe.core.errors import InputError

LARGEST_FILE = 256 * 2**20
SEPARATORS = "\t;,|"


def read_lines(path: Path) -> list[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path.name} cannot be read: {error}.") from error
    if len(text) > LARGEST_FILE:
        raise InputError(f"{path.name} is over the limit of {LARGEST_FILE >> 20} MiB of text.")
    if "\0" in text:
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.")
    return text.split("\n")


def read_table(path: Path, columns: int) -> list[list[str]]:
    """The rows that have `columns` filled cells. Shorter ones, such as titles, are skipped."""
    lines = {n: line for n, line in enumerate(read_lines(path), 1) if line.strip(" " + SEPARATORS)}
    if not lines:
        raise InputError(f"{path.name} is empty.")
    sample = list(lines.values())[:: len(lines) // 500 + 1]
    usual = (s for s in SEPARATORS if sum(s in line for line in sample) >= len(sample) / 2)
    separator, rows = next(usual, " "), []
    for number, line in lines.items():
        # Typed files mix tabs and spaces.
        used = " " if separator == "\t" and "\t" not in line else separator
        if len(cells := _cells(line, used)) == columns:
            rows.append(cells)
        # Between spaces, further cells are a phrase, which no vocabulary holds. MUSE has a few.
        elif len(cells) > columns and used != " ":
            raise InputError(
                f"{path.name}, line {number:,}: {len(cells)} columns, not {columns}. "
                "Remove the others, or give each entry a line of its own."
            )
    if len(rows) < len(lines) / 3:
        raise InputError(
            f"{path.name}: only {len(rows):,} of {len(lines):,} lines have {columns} columns. "
            "Separate the columns by a tab, a space, a comma or a semicolon."
        )
    return rows


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.findall("[^ \t]+", line)
    cells = line.split(separator)
    # A lone quote is a word, so only quotes that pair up are read as a spreadsheet's.
    if '"' in line and line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell for cell in map(str.strip, cells) if cell]
