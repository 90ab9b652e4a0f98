"""Reads a bilingual dictionary: a table of words and their translations."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.dictionaries.columns import ColumnChoice, Sheet, choose_columns, take_pairs
from umwe.data.dictionaries.tables import Row, read_rows
from umwe.data.files.input_file import InputFile
from umwe.data.losses import REPEATED_PAIR

ANY_LANGUAGE = Spelling("")
# "Haus, Gebäude" and "Haus/Gebäude" are two senses. "1,000", "24/7" and "km/h" are one.
BETWEEN_SENSES = re.compile(
    r"\s*(?:[;|；、，]|(?<!\d),|,(?!\d))\s*|\s+/\s+|(?<=[^\W\d]{3})/(?=[^\W\d]{3})"
)
# The words in umwe's own exports come from a vocabulary, where "a,b" may be one word.
BETWEEN_EXPORTED_SENSES = re.compile(r"[,;] +")
REMARK = re.compile(r"(?<=\S) +(\([^()]*\)|\[[^][]*\]|\{[^{}]*\})")


class Dictionary(NamedTuple):
    """The distinct pairs of a file, and an account of what was left out."""

    pairs: list[Pair]
    skipped: Counter[str]
    """Lines and pairs that were not used, by reason."""
    unused_columns: list[str]


class Preview(NamedTuple):
    """The beginning of a word list, for choosing its two columns."""

    labels: list[str]
    """Each column's heading, or else "column 1", "column 2" and so on."""
    rows: list[list[str]]
    columns: tuple[int, int]
    """The columns that are read unless others are chosen, counted from 1."""


def is_dictionary(file: InputFile) -> bool:
    """Return whether a file can be tried as a dictionary, as any file with lines of text can."""
    return bool(file.lines)


def read_dictionary(
    path: Path,
    source: Spelling = ANY_LANGUAGE,
    target: Spelling = ANY_LANGUAGE,
    columns: ColumnChoice | None = None,
) -> Dictionary:
    """Read the pairs of a word list. A cell with several senses gives a pair for each."""
    languages, skipped = (source.language, target.language), Counter[str]()
    sheet = _read_sheet(path, languages)
    chosen = choose_columns(sheet, languages, columns)
    if columns is None and not sheet.headings and sheet.has_wide_rows:
        _check_unambiguous(sheet)
    entries = take_pairs(sheet, chosen, skipped)
    if not entries or (not sheet.headings and len(entries) < len(sheet.rows) / 2):
        raise InputError(
            f"{path.name}: only {len(entries):,} of {len(sheet.rows):,} lines have 2 columns. "
            "Separate the columns by a tab, a space, a comma or a semicolon."
        )
    between = BETWEEN_EXPORTED_SENSES if "cosine" in sheet.headings else BETWEEN_SENSES
    pairs = []
    for row, words, translations in entries:
        if row.split_at_spaces:
            pairs.append((source(words), target(translations)))
        else:
            senses = product(_senses(words, between), _senses(translations, between))
            pairs += [(source(word), target(translation)) for word, translation in senses]
    distinct = list(dict.fromkeys(pairs))
    skipped[REPEATED_PAIR] = len(pairs) - len(distinct)
    has_more_columns = sheet.has_wide_rows and any(len(row.filled) > 2 for row, _, _ in entries)
    return Dictionary(distinct, +skipped, sheet.unused_columns(chosen) if has_more_columns else [])


def preview_dictionary(path: Path, languages: Pair = ("", ""), rows: int = 10) -> Preview:
    """Return the first rows of a word list, with every column, and the two that would be read."""
    sheet = _read_sheet(path, languages)
    source, target = choose_columns(sheet, languages)
    columns = range(sheet.width)
    return Preview(
        [sheet.label(column) for column in columns],
        [[row.cell(column) for column in columns] for row in sheet.rows[:rows]],
        (source + 1, target + 1),
    )


def is_wrong_way_round(pairs: Sequence[Pair], source: Vocabulary, target: Vocabulary) -> bool:
    """Return whether the pairs have the target's words first.

    Large vocabularies hold each other's words, but as rare ones, so frequency ranks decide.
    """

    def rarity(word: str, translation: str) -> float:
        return (source.rows.get(word, 1e8) + 1) * (target.rows.get(translation, 1e8) + 1)

    rarities = [(rarity(a, b), rarity(b, a)) for a, b in pairs[:: len(pairs) // 2000 + 1]]
    as_given = sum(given < swapped for given, swapped in rarities)
    as_swapped = sum(swapped < given for given, swapped in rarities)
    return as_swapped >= 2 and as_swapped > 4 * as_given


def _read_sheet(path: Path, languages: Pair) -> Sheet:
    return Sheet.from_rows(path.name, list(map(_rejoin_senses, read_rows(path))), languages)


def _rejoin_senses(row: Row) -> Row:
    """Make two cells of a line such as `house Haus, Gebäude`, which was split at every space."""
    cells = row.cells
    if row.split_at_spaces and len(cells) > 2 and all(cell[-1] in ",;" for cell in cells[1:-1]):
        return Row(row.line, [cells[0], " ".join(cells[1:])], split_at_spaces=False)
    return row


def _senses(cell: str, between: re.Pattern[str]) -> list[str]:
    """Split a cell into its senses, without remarks in brackets. "however," stays as it is."""
    if cell.isalpha():
        return [cell]
    cell = REMARK.sub("", cell)
    senses = [sense for sense in between.split(cell) if sense]
    return senses if len(senses) > 1 else [cell]


def _check_unambiguous(sheet: Sheet) -> None:
    """Refuse a table with no header whose further cells could be translations or anything else."""
    width = mode(len(row.cells) for row in sheet.rows)
    spaced = [row for row in sheet.rows if row.split_at_spaces]
    word_columns = sum(not sheet.holds_numbers(column) for column in range(width))
    if len(spaced) > len(sheet.rows) / 2 and word_columns > 2:
        raise InputError(
            f"{sheet.name}: its lines have {width} words, and not 2 columns. "
            "Separate phrases from their translations by a tab, a comma or a semicolon."
        )
    for row in sheet.rows:
        if width == 2 and not row.split_at_spaces and len(row.filled) > 2:
            raise InputError(
                f"{sheet.name}, line {row.line:,}: {len(row.filled)} columns, where other lines "
                "have 2. Give each translation a line of its own, or choose the two columns to "
                "read: `umwe add --columns 1,2`."
            )
