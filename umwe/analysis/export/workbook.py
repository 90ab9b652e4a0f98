"""Writes a pair's induced lexicon as an Excel workbook, for a linguist to edit.

A hidden sheet repeats every row as it was exported. `workbook_edits.py` compares the two sheets,
so that only what a person changed is ever taken for their word.
"""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from umwe.analysis.translation.entries_first import translate
from umwe.analysis.view import View
from umwe.core.choices import Pair, pair_name
from umwe.data.files.text import AS_EXPORTED_SHEET
from umwe.data.languages import language_name
from umwe.data.vectors.stored import has_examples, load_examples
from umwe.runs.review.entries import user_entries

LEXICON_SHEET = "Lexicon"
UNCHECKED, RIGHT, WRONG = "unchecked", "right", "wrong"
CANDIDATES = 5
COLUMN_WIDTHS = {
    "word": 22,
    "translation": 22,
    "other candidates": 50,
    "confidence": 13,
    "status": 13,
    "example": 90,
}
INSTRUCTIONS = [
    "If a translation is right, set its status to right.",
    "If it is wrong, type one right translation over it, or set its status to wrong.",
    "To add a word, write it and its translation in a new row.",
    "Sort, filter and delete rows as you like. Rows that you leave alone count for nothing.",
    "Save as .xlsx, and give the file back on the Data page, or with: umwe correct RUN FILE",
]


class LexiconRow(NamedTuple):
    """One word of the workbook, in the order of its columns."""

    word: str
    translation: str
    other_candidates: str
    confidence: float | None
    status: str
    example: str


def write_workbook(view: View, pair: Pair, words: int, path: Path) -> None:
    """Write the most frequent `words`, and all the user's entries, with their best candidates."""
    rows = _lexicon_rows(view, pair, words)
    book = Workbook(write_only=True)
    lexicon, notes, exported = map(book.create_sheet, (LEXICON_SHEET, "Read me", AS_EXPORTED_SHEET))
    _lay_out(lexicon, len(rows))
    exported.sheet_state = "veryHidden"
    exported.append(_cells(exported, pair))
    for row in rows:
        lexicon.append(_cells(lexicon, row))
        exported.append(_cells(exported, (row.word, row.translation, row.status)))
    title = f"{' to '.join(map(language_name, pair))}, as the run {view.folder.name} translates it."
    if not view.aligned(*pair):
        title += " This pair did not align, so its translations are chance."
    for line in (title, *INSTRUCTIONS):
        notes.append(_cells(notes, [line]))
    book.save(path)


def _lexicon_rows(view: View, pair: Pair, count: int) -> list[LexiconRow]:
    wanted = dict.fromkeys(
        [*view.words(pair[0])[:count].tolist(), *user_entries(view.folder, pair)]
    )
    words = [word for word in wanted if not ILLEGAL_CHARACTERS_RE.search(word)]
    if left_out := len(wanted) - len(words):
        warnings.warn(
            f"{pair_name(*pair)}: left out {left_out:,} words with control characters, which a "
            "workbook cannot hold.",
            stacklevel=2,
        )
    vectors_file = view.folder.vectors_file(view.record.inputs[pair[0]].sha256)
    examples = load_examples(vectors_file) if has_examples(vectors_file) else {}
    if examples:
        warnings.warn(
            f"{pair_name(*pair)}: an example sentence from your text goes along with each word.",
            stacklevel=2,
        )
    table = translate(view, words, *pair, CANDIDATES, details=True)
    candidates = table.groupby("word")["translation"].agg(list)
    best = table.drop_duplicates("word")[["word", "translation", "confidence", "entry"]]
    return [
        LexiconRow(
            word,
            translation,
            ", ".join(candidates[word][1:]),
            None if pd.isna(confidence) else round(float(confidence), 2),
            entry or UNCHECKED,
            next(iter(examples.get(word, ())), ""),
        )
        for word, translation, confidence, entry in best.itertuples(index=False)
    ]


def _lay_out(sheet: Any, rows: int) -> None:
    """Give the lexicon its widths, a fixed header with filters, and a list of statuses."""
    for letter, width in zip("ABCDEF", COLUMN_WIDTHS.values()):
        sheet.column_dimensions[letter].width = width
        sheet.column_dimensions[letter].number_format = "@"  # For rows that are added.
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:F{rows + 1}"
    statuses = DataValidation("list", formula1=f'"{RIGHT},{WRONG},{UNCHECKED}"', allow_blank=True)
    statuses.add(f"E2:E{rows + 1}")
    sheet.data_validations.append(statuses)
    headings = _cells(sheet, COLUMN_WIDTHS)
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)


def _cells(sheet: Any, values: Iterable[str | float | None]) -> list[Any]:
    """Make a row's cells. A text stays text, though it look like a formula, a number or a date."""
    cells = []
    for value in values:
        if isinstance(value, str):
            cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
            cell.data_type, cell.number_format = "s", "@"
        else:
            cell = WriteOnlyCell(sheet, value)
            cell.number_format = "0%"
        cells.append(cell)
    return cells
