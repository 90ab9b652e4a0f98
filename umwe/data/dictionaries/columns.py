"""Chooses the two columns of a table that hold the words, and takes the pairs out of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

from umwe.core.errors import InputError
from umwe.data.dictionaries.headings import (
    OTHER_HEADINGS,
    SOURCE_HEADINGS,
    TARGET_HEADINGS,
    column_headed,
    column_of_language,
    find_header,
    plain_heading,
)
from umwe.data.dictionaries.tables import Row
from umwe.data.files.input_file import NUMBER
from umwe.data.losses import TITLE

ColumnChoice = Sequence[int | str]
"""The source's column and the target's, each by its heading or by its number, counted from 1.
One text may name both, as "Word,Gloss" does."""

SAMPLE_ROWS = 500


@dataclass(frozen=True)
class Sheet:
    """A table whose titles and header have been told apart from its entries."""

    name: str
    headings: list[str]
    """Empty if the table has no header."""
    rows: list[Row]
    title_rows: int
    """How many rows, the header among them, come before the entries."""

    @classmethod
    def from_rows(cls, name: str, rows: list[Row], languages: tuple[str, str]) -> "Sheet":
        """Find the header, or else the first entry. An unknown language is ""."""
        header = find_header(rows, languages)
        if header is not None:
            if header + 1 == len(rows):
                raise InputError(f"{name} has a header and no pairs.")
            aligned = _lined_up(rows[header:])
            return cls(name, aligned[0].cells, aligned[1:], header + 1)
        width = mode(len(row.filled) for row in reversed(rows[:SAMPLE_ROWS]))
        first = next((n for n, row in enumerate(rows) if not _is_title(row, width)), 0)
        return cls(name, [], _lined_up(rows[first:]), first)

    @cached_property
    def width(self) -> int:
        """How many columns there are, up to the last that holds anything."""
        lines = [self.headings, *(row.cells for row in self.rows[:SAMPLE_ROWS])]
        return max(n + 1 for cells in lines for n, cell in enumerate(cells) if cell)

    @cached_property
    def has_wide_rows(self) -> bool:
        """Whether any row has more than two filled cells."""
        return any(len(row.cells) > 2 and len(row.filled) > 2 for row in self.rows)

    def sample(self, column: int) -> list[str]:
        """Return the filled cells of a column, from the first rows."""
        return [row.cell(column) for row in self.rows[:SAMPLE_ROWS] if row.cell(column)]

    def holds_numbers(self, column: int) -> bool:
        """Return whether at least half of a column's cells are numbers."""
        cells = self.sample(column)
        return bool(cells) and sum(bool(NUMBER.fullmatch(c)) for c in cells) >= len(cells) / 2

    def label(self, column: int) -> str:
        """Return a column's heading, or else "column 3"."""
        return "".join(self.headings[column : column + 1]) or f"column {column + 1}"

    def unused_columns(self, used: Sequence[int]) -> list[str]:
        """Return the labels of the other columns that hold anything."""
        return [self.label(n) for n in range(self.width) if n not in used and self.sample(n)]


def choose_columns(
    sheet: Sheet, languages: tuple[str, str], choice: ColumnChoice | None = None
) -> tuple[int, int]:
    """Return the source's and the target's column, counted from 0.

    They are the ones chosen; else those whose headings say so; else the first that hold words.
    """
    if choice is not None:
        listed = choice.split(",") if isinstance(choice, str) else choice
        chosen = [_chosen_column(sheet, column) for column in listed]
        if len(chosen) != 2 or chosen[0] == chosen[1]:
            raise InputError("Choose two different columns: the words, and their translations.")
        return chosen[0], chosen[1]
    source, target = (column_of_language(sheet.headings, language) for language in languages)
    if source is None and column_headed(sheet.headings, SOURCE_HEADINGS) != target:
        source = column_headed(sheet.headings, SOURCE_HEADINGS)
    if target is None or target == source:
        target = column_headed(sheet.headings, TARGET_HEADINGS)
    if target == source:
        target = None
    spare = [column for column in _word_columns(sheet) if column not in (source, target)]
    spare += [sheet.width, sheet.width + 1]  # Empty columns, for a table that lacks one.
    source = spare.pop(0) if source is None else source
    return source, spare.pop(0) if target is None else target


def take_pairs(
    sheet: Sheet, columns: tuple[int, int], skipped: Counter[str]
) -> list[tuple[Row, str, str]]:
    """Return each usable row with its two cells, and count the other rows in `skipped`."""
    skipped[TITLE] += sheet.title_rows
    width = max(2, mode(len(row.filled) for row in reversed(sheet.rows[:SAMPLE_ROWS])))
    pairs = []
    for row in sheet.rows:
        first, second = row.cell(columns[0]), row.cell(columns[1])
        if row.split_at_spaces and len(row.cells) > width:
            skipped["phrase between spaces"] += 1  # There is no telling where it ends.
        elif not (first and second):
            skipped["too few columns"] += 1
        elif sheet.headings and row.cells == sheet.headings:
            skipped[TITLE] += 1
        else:
            pairs.append((row, first, second))
    return pairs


def _lined_up(rows: list[Row]) -> list[Row]:
    """Undo the extra tabs with which a typed table keeps its columns straight on the screen.

    A row that is as full as any moves its cells to the places where such rows mostly have them.
    """
    if not any("" in row.cells for row in rows):
        return rows
    places = [tuple(n for n, cell in enumerate(row.cells) if cell) for row in rows]
    most = max(map(len, places))
    usual = mode(columns for columns in places if len(columns) == most)
    lined_up = []
    for row, columns in zip(rows, places):
        if len(columns) == most and columns != usual:
            cells = dict(zip(usual, row.filled))
            row = row._replace(cells=[cells.get(n, "") for n in range(usual[-1] + 1)])
        lined_up.append(row)
    return lined_up


def _is_title(row: Row, width: int) -> bool:
    """Return whether a row above the entries is a title or a comment, given their usual width."""
    is_comment = row.filled[0] == "#" or row.filled[0].startswith("# ")
    if row.is_metadata or (is_comment and len(" ".join(row.filled).split()) > width):
        return True
    return len(row.filled) < 2 or (row.split_at_spaces and len(row.cells) != width)


def _word_columns(sheet: Sheet) -> list[int]:
    """Return the filled columns from left to right, but numbers, tags and notes last."""
    rows = min(len(sheet.rows), SAMPLE_ROWS)

    def holds_no_words(column: int) -> bool:
        cells = sheet.sample(column)
        is_tag = len(cells) >= 10 and len(set(cells)) <= min(20, len(cells) / 4)
        is_aside = plain_heading(sheet.label(column)) in OTHER_HEADINGS
        return is_tag or is_aside or len(cells) < rows / 3 or sheet.holds_numbers(column)

    filled = [column for column in range(sheet.width) if sheet.sample(column)]
    return filled if len(filled) <= 2 else sorted(filled, key=holds_no_words)


def _chosen_column(sheet: Sheet, choice: int | str) -> int:
    labels = [sheet.label(column) for column in range(sheet.width)]
    text = str(choice).strip().casefold()
    if text.isdecimal() and 1 <= int(text) <= len(labels):
        return int(text) - 1
    for column, label in enumerate(labels):
        if label.casefold() == text:
            return column
    raise InputError(f"{sheet.name} has no column {choice!r}. It has: {', '.join(labels)}.")
