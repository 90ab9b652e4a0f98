"""Works out from its first lines how a text file of vectors is laid out.

fastText, word2vec and GloVe write a word and its numbers with spaces between them. pandas, R and
spreadsheets write a table, with tabs, commas or semicolons, quotes, and often a row of headings.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode

from umwe.core.errors import InputError
from umwe.data.vectors.rows import check_dimensions

# "ROWS DIMENSIONS", which a spreadsheet pads with empty cells.
SIZE_HEADER = re.compile(rb'[ \t,;]*"?(\d{1,18})"?[ \t,;]+"?(\d{1,18})"?[ \t,;]*')
NUMBER = re.compile(rb" *[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|inf) *", re.IGNORECASE)
FRACTION = re.compile(rb"[-+]?\d*\.(\d+)(e[-+]?\d+)?", re.IGNORECASE)
QUOTED_CELL = re.compile(rb'(^|[\t,;]) *"([^"]|"")*"([\t,;]|$)')
WORD_HEADINGS = {b"", b"word", b"words", b"token", b"term", b"key", b"index", b"label", b"vocab"}
# A column under one of these holds numbers, but no part of the vector.
ASIDE_HEADINGS = {b"id", b"index", b"unnamed: 0", b"rank", b"count", b"freq", b"frequency"}


@dataclass(frozen=True)
class Layout:
    """Where the word and the numbers are on each line of a file."""

    dimensions: int
    promised: int | None
    """How many rows the file's header announces."""
    first_row: int
    """How many lines, blank ones aside, come before the first vector."""
    separator: bytes = b" "
    word_column: int = 0
    first_number_column: int = 1
    columns_after: int = 0
    """How many columns follow the numbers. The word's may be one of them."""
    unused_columns: int = 0
    """How many columns hold neither the word, nor the vector, nor the rows' own numbers."""
    uses_quotes: bool = False
    decimal_comma: bool = False


def find_layout(name: str, lines: Sequence[bytes]) -> Layout:
    """Return the layout that a file's first lines have. Blank lines are already left out."""
    promised, dimensions, start = None, None, 0
    for number, line in enumerate(lines):
        if header := SIZE_HEADER.fullmatch(line):
            promised, dimensions, start = int(header[1]), int(header[2]), number + 1
            check_dimensions(f"{name}, header", dimensions)
        if header or _has_fraction(line) or number > 5:
            break
    body = lines[start:]
    typical = body[len(body) // 3 :]  # Titles and headings come before these.
    separator = _find_separator(typical)
    rows = [split_cells(line, separator, separator != b" ") for line in body]
    typical_rows = rows[len(body) // 3 :]

    word_column = 0 if separator == b" " else _find_word_column(typical_rows)
    fractions = sum(bool(FRACTION.fullmatch(_cell(row, word_column))) for row in rows)
    if fractions > max(1, len(rows) / 2):
        raise InputError(f"{name} has numbers and no words. Begin each line with its word.")
    if separator == b" ":
        columns = range(1, 1 + (dimensions or _usual_length(typical_rows)))
    else:
        columns = _number_columns(rows, typical_rows, word_column)
    dimensions = dimensions or len(columns)
    check_dimensions(name, dimensions)

    titles = _count_titles(rows, dimensions, word_column, has_size_header=promised is not None)
    numbers = b" ".join(cell for row in rows[titles:] for cell in row if NUMBER.fullmatch(cell))
    columns_after = unused_columns = 0
    if separator != b" ":
        width = max([mode(map(len, typical_rows)), *map(len, rows[:titles][-1:])])
        has_index = word_column > 0 and columns.start > 0 and _is_index(typical_rows)
        columns_after, unused_columns = width - columns.stop, width - len(columns) - 1 - has_index
    return Layout(
        dimensions,
        promised,
        start + titles,
        separator,
        word_column,
        columns.start,
        columns_after,
        unused_columns,
        # A bare tab-separated file may come from a plain script, where a quote is just a quote.
        uses_quotes=separator in b",;" or (separator == b"\t" and _writes_quotes(body, titles)),
        decimal_comma=b"," in numbers and b"." not in numbers,
    )


def split_cells(line: bytes, separator: bytes, uses_quotes: bool) -> list[bytes]:
    """Split a line into its cells, leaving out empty ones at its end."""
    if separator == b" ":
        return re.findall(rb"[^ \t]+", line)
    line = line.rstrip(separator + b" ")
    if uses_quotes and b'"' in line and len(line) < csv.field_size_limit():
        # Latin-1 turns bytes into characters and back unchanged.
        text, delimiter = line.decode("latin-1"), separator.decode()
        if QUOTED_CELL.search(line):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            return [cell.encode("latin-1") for cell in cells]
    return line.split(separator)


def _has_fraction(line: bytes) -> bool:
    return any(FRACTION.fullmatch(field) for field in re.split(rb"[ \t,;]", line))


def _find_separator(lines: Sequence[bytes]) -> bytes:
    """Return the separator that divides most lines into at least two numbers."""
    for separator in (b"\t", b";", b",", b"|"):
        rows = (split_cells(line, separator, True) for line in lines if separator in line)
        with_numbers = sum(sum(bool(NUMBER.fullmatch(cell)) for cell in row) >= 2 for row in rows)
        if with_numbers >= max(1, len(lines) / 2):
            return separator
    return b" "


def _find_word_column(rows: Sequence[list[bytes]]) -> int:
    """Return the column with the most different texts, or the first if words are numbers."""
    texts: defaultdict[int, list[bytes]] = defaultdict(list)
    for row in rows:
        for column, cell in enumerate(row):
            if cell.strip() and not NUMBER.fullmatch(cell):
                texts[column].append(cell)
    columns = [column for column in sorted(texts) if len(texts[column]) > len(rows) / 2]
    return max(columns, key=lambda column: len(set(texts[column])), default=0)


def _number_columns(
    rows: Sequence[list[bytes]], typical_rows: Sequence[list[bytes]], word_column: int
) -> range:
    """Return the columns of a table that hold the vectors. They lie on one side of the word."""

    def holds_components(column: int) -> bool:
        is_aside = any(_cell(row, column).strip().lower() in ASIDE_HEADINGS for row in rows)
        numbers = sum(bool(NUMBER.fullmatch(_cell(row, column))) for row in typical_rows)
        return numbers >= len(typical_rows) / 2 and not is_aside

    before = range(int(_is_index(typical_rows)), word_column)
    after = range(word_column + 1, mode(map(len, typical_rows)))
    found = max((list(filter(holds_components, side)) for side in (after, before)), key=len)
    return range(found[0], found[-1] + 1) if found else range(0)


def _cell(row: list[bytes], column: int) -> bytes:
    return row[column] if column < len(row) else b""


def _is_index(rows: Sequence[list[bytes]]) -> bool:
    """Return whether the first column only numbers the rows, as pandas' index does."""
    return all(row[0].isdigit() for row in rows) and len({row[0] for row in rows}) == len(rows)


def _usual_length(rows: Sequence[list[bytes]]) -> int:
    """Return how many numbers most rows end in, after a word that may be a phrase."""
    lengths = [len(list(takewhile(NUMBER.fullmatch, reversed(row[1:])))) for row in rows]
    return mode([length for length in lengths if length >= 2] or lengths)


def _count_titles(
    rows: Sequence[list[bytes]], dimensions: int, word_column: int, has_size_header: bool
) -> int:
    """Count the titles and headings above the first vector. A damaged vector is not a title."""
    for number, row in enumerate(rows):
        if _numbers_the_columns(row, dimensions, word_column):
            return number + 1
        numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in row)
        has_fraction = any(FRACTION.fullmatch(cell) for cell in row)
        if numbers >= dimensions or has_fraction or (has_size_header and numbers):
            return number
    return 0


def _numbers_the_columns(row: list[bytes], dimensions: int, word_column: int) -> bool:
    """Return whether a row is headings such as pandas' `word,0,1,2`."""
    labels = [float(cell.replace(b",", b".")) for cell in row if NUMBER.fullmatch(cell)]
    from_zero = labels == list(range(dimensions))
    if not from_zero and labels != list(range(1, dimensions + 1)):
        return False
    # Only a very short vector could count up by chance.
    is_long = dimensions >= (3 if from_zero else 5)
    heading = _cell(row, word_column).strip().lower()
    return is_long or len(row) == dimensions or heading in WORD_HEADINGS


def _writes_quotes(lines: Sequence[bytes], titles: int) -> bool:
    """Return whether a tab-separated file shows signs of a writer that quotes its cells."""
    always_quotes = all(line.startswith(b'"') for line in lines) and len(lines) > 2
    return titles > 0 or always_quotes or any(line.startswith(b'""""\t') for line in lines)
