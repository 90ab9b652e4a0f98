"""Small text tables as people save them: dictionaries, similarity sets, lists of sentences."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from umwe.core.errors import InputError
from umwe.data.files.opening import opened

LARGEST_FILE = 256 * 2**20
MOST_LINES = 10_000_000
SEPARATORS = "\t;,|"
NUMBER = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")


class Sheet(NamedTuple):
    rows: list[list[str]]
    skipped: Counter[str]


def read_lines(path: Path) -> list[str]:
    """A workbook's first sheet comes as lines with tabs."""
    if path.suffix.lower() == ".xlsx":
        return _workbook_lines(path)
    with opened(path) as file:
        try:
            text = io.TextIOWrapper(file, encoding="utf-8-sig").read(LARGEST_FILE + 1)
        except UnicodeDecodeError as error:
            raise InputError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from error
    if len(text) > LARGEST_FILE or text.count("\n") > MOST_LINES:
        raise _too_large(path)
    if "\0" in text:
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.")
    return text.split("\n")


def read_table(path: Path, columns: int) -> Sheet:
    """The rows that have `columns` filled cells. Shorter ones, such as titles, are skipped."""
    lines = {n: line for n, line in enumerate(read_lines(path), 1) if line.strip(" " + SEPARATORS)}
    if not lines:
        raise InputError(f"{path.name} is empty.")
    sample = list(lines.values())[:: len(lines) // 500 + 1]
    usual = (s for s in SEPARATORS if sum(s in line for line in sample) >= len(sample) / 2)
    separator, skipped = next(usual, " "), Counter[str]()
    rows: list[list[str]] = []
    for number, line in _whole_rows(lines, separator):
        # Typed files mix tabs and spaces.
        used = separator if "\t" not in line or separator != " " else "\t"
        used = " " if used == "\t" and "\t" not in line else used
        if re.fullmatch("sep=.", line) or (
            not rows and re.match("# ", line) and len(line.split()) > columns
        ):
            skipped["title or header"] += 1
        elif len(cells := _cells(line, used)) == columns:
            rows.append(cells)
        elif len(cells) < columns:
            skipped["too few columns" if rows else "title or header"] += 1
        elif used == " ":  # A phrase, and no telling where it ends. MUSE has a few.
            skipped["phrase between spaces" if rows else "title or header"] += 1
        else:
            raise InputError(
                f"{path.name}, line {number:,}: {len(cells)} columns, not {columns}. "
                "Remove the others, or give each entry a line of its own."
            )
    if len(rows) < len(lines) / 3:
        raise InputError(
            f"{path.name}: only {len(rows):,} of {len(lines):,} lines have {columns} columns. "
            "Separate the columns by a tab, a space, a comma or a semicolon."
        )
    return Sheet(rows, skipped)


def read_words(path: Path) -> list[str]:
    return split_words("\n".join(read_lines(path)))


def split_words(text: str) -> list[str]:
    """One a line, or with spaces, commas or semicolons between them. A lone comma is a word."""
    found = (
        re.split("[ \t,;]+", line) if line not in ",;" else [line]
        for line in re.split("\r?\n", text)
    )
    words = (word for line in found for word in line)
    return [w[1:-1] if re.fullmatch('".+"', w) else w for w in words if w]


def read_counts(path: Path) -> dict[str, float]:
    """A word and its count on each line, either way round."""
    rows = read_table(path, columns=2).rows
    if sum(row[0].isdigit() - row[1].isdigit() for row in rows) > 0:
        rows = [row[::-1] for row in rows]
    counts: dict[str, float] = {}
    for word, count in rows:
        # Counts are whole, so these marks can only be grouping thousands.
        grouped = re.fullmatch(r"[1-9]\d{0,2}([.,'\s]\d{3})+", count)
        if grouped or NUMBER.fullmatch(count):
            digits = re.sub(r"\D", "", count) if grouped else count.replace(",", ".")
            counts[word] = counts.get(word, 0) + float(digits)
        elif counts:
            raise InputError(f"{path.name}: the count of {word!r} is {count!r}, no number.")
    if not counts:
        raise InputError(f"{path.name}: no line has a word and its count.")
    return counts


def _workbook_lines(path: Path) -> list[str]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise _too_large(path)
        with path.open("rb") as file:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()
                rows = islice(sheet.iter_rows(max_col=32, values_only=True), 2**20)
                lines = ["\t".join(map(_cell_text, row)) for row in rows]
                if any(line.strip() for line in lines):
                    return lines
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML parser meets.
        raise InputError(f"{path.name} is not a workbook that can be read.") from error
    return []


def _cell_text(value: object) -> str:
    return "" if value is None else re.sub("[\t\r\n]+", " ", str(value))


def _too_large(path: Path) -> InputError:
    return InputError(
        f"{path.name} is over the limit of {LARGEST_FILE >> 20} MiB or {MOST_LINES:,} lines "
        "of text."
    )


def _whole_rows(lines: dict[int, str], separator: str) -> Iterator[tuple[int, str]]:
    """A spreadsheet writes a cell with a line break as two lines, inside quotes."""
    opens, joined = re.compile(rf'(^|{re.escape(separator)})"\w[^"]*$'), 0
    for number, line in lines.items():
        if '"' in line and separator != " " and number != joined:
            rest = lines.get(number + 1, "")
            if line.count('"') % 2 and rest.count('"') % 2 and opens.search(line):
                line, joined = f"{line} {rest}", number + 1
        if number != joined:
            yield number, line


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.findall("[^ \t]+", line)
    cells = line.split(separator)
    # A lone quote is a word, so only quotes that pair up are read as a spreadsheet's.
    if '"' in line and line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell for cell in map(str.strip, cells) if cell]
