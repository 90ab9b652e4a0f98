"""Reads what a person changed in an exported lexicon workbook, and saves it as their entries."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from umwe.analysis.errors.review import change_label, correct
from umwe.analysis.export.workbook import RIGHT, UNCHECKED, WRONG
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.data.dictionaries.headings import TITLE_ROWS
from umwe.data.files.text import AS_EXPORTED_SHEET, is_workbook, opened_workbook
from umwe.runs.review.entries import KINDS
from umwe.runs.review.labels import LONGEST_CORRECTION, Label, Labels, SavedLabels

Change = Literal["corrected", "confirmed", "added", "rejected", "taken back"]
COLUMNS = ("word", "translation", "status")
MOST_COLUMNS = 64
MOST_ROWS_NAMED = 5


class Edit(NamedTuple):
    """What a person decided about one word."""

    word: str
    translation: str
    change: Change


@dataclass
class Edits:
    """All that was changed in a workbook."""

    pair: Pair
    edits: dict[str, Edit] = field(default_factory=dict)
    unused: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The numbers of the rows that were changed and cannot be used, by reason."""

    def notes(self) -> list[str]:
        """Say, in a sentence for each reason, which changed rows are not used."""
        return [
            f"Not used, {len(rows):,} (row {', '.join(map(str, rows[:MOST_ROWS_NAMED]))}"
            f"{'…' * (len(rows) > MOST_ROWS_NAMED)}): {reason}."
            for reason, rows in self.unused.items()
        ]


class _Row(NamedTuple):
    word: str
    translation: str
    status: str


class _Unusable(Exception):
    """A row was changed in a way that cannot be understood. The message is the reason."""


def is_lexicon_workbook(path: Path) -> bool:
    """Tell whether a file is a workbook that umwe exported."""
    if not (is_workbook(path) and path.is_file()):
        return False
    with opened_workbook(path) as book:
        return AS_EXPORTED_SHEET in book.sheetnames


def read_edits(path: Path) -> Edits:
    """Compare a workbook's lexicon with its hidden copy, and return what differs."""
    if not is_lexicon_workbook(path):
        raise InputError(
            f"{path.name} is not a workbook that umwe exported, so its edits cannot be told from "
            "the run's own translations. Give back the exported file, saved as .xlsx."
        )
    with opened_workbook(path) as book:
        (source, target, _), *copies = _values(book[AS_EXPORTED_SHEET], 3)
        rows = _lexicon_rows(book, path.name)
    exported = {row.word: row for row in map(_as_row, copies)}
    found = Edits((source, target))
    for number, cells in rows.items():
        try:
            edit = _edit_of(cells, exported)
            if edit and found.edits.setdefault(edit.word, edit) != edit:
                raise _Unusable("an earlier row has already decided this word")
        except _Unusable as reason:
            found.unused[str(reason)].append(number)
    return found


def save_edits(view: View, found: Edits) -> None:
    """Save a workbook's edits among the run's labels: all of them, or none."""
    view.check(*found.pair)
    name, spell = pair_name(*found.pair), view.spelling(found.pair[0])
    edits = {spell(word): edit for word, edit in found.edits.items()}
    if not edits:
        return
    best = rank_translations(view, list(edits), *found.pair, 1)
    predictions = dict(zip(best["word"], best["translation"]))
    with SavedLabels(view.folder).editing() as saved:
        # Each word's labels are changed apart from the rest, since a change reads them all.
        by_word = {word: Labels() for word in edits}
        others: list[Label] = []
        for label in saved.labels:
            is_edited = label.pair == name and label.word in edits
            (by_word[label.word].labels if is_edited else others).append(label)
        for word, (_, translation, change) in edits.items():
            labels, key = by_word[word], (name, word, predictions.get(word, ""))
            if change in ("corrected", "confirmed", "added"):
                change_label(view, labels, key, {"correction": translation})
                continue
            correct(view, labels, found.pair, word, "")
            if change == "rejected":
                labels.change(name, word, translation, verdict="wrong")
        saved.labels = others + [label for own in by_word.values() for label in own.labels]


def _edit_of(cells: Sequence[Any], exported: dict[str, _Row]) -> Edit | None:
    """Return the decision in a row's word, translation and status, or None if there is none."""
    row = _as_row(cells)
    before = exported.get(row.word)
    if row == before or not (row.word or row.translation):
        return None
    if not row.word:
        raise _Unusable("a translation with no word")
    if not all(isinstance(cell, str | int | None) for cell in cells):
        raise _Unusable("the spreadsheet made a date or a number of the text")
    if row.status not in ("", UNCHECKED, RIGHT, WRONG, *KINDS):
        raise _Unusable(f"the status is not {RIGHT}, {WRONG} or {UNCHECKED}")
    if before is None:
        # A word that was typed over an exported one still has the run's translation beside it.
        if row.status in (UNCHECKED, WRONG) or not row.translation:
            raise _Unusable(f"a new word needs a translation, and no status or {RIGHT}")
        return Edit(row.word, _one_translation(row.translation), "added")
    if row.translation and row.translation != before.translation:
        return Edit(row.word, _one_translation(row.translation), "corrected")
    if row.translation and row.status in (RIGHT, *KINDS):
        return Edit(row.word, row.translation, "confirmed")
    if before.status == "given":
        raise _Unusable("the pair is from your own word list, so type the right one over it")
    if row.status == WRONG or not row.translation:
        return Edit(row.word, before.translation, "rejected")
    return None if before.status == UNCHECKED else Edit(row.word, row.translation, "taken back")


def _one_translation(cell: str) -> str:
    if re.search(r"[,;]\s|\n", cell) or len(cell) > LONGEST_CORRECTION:
        raise _Unusable("a word takes one translation, and this is several or too long")
    return cell


def _lexicon_rows(book: Any, file_name: str) -> dict[int, list[Any]]:
    """Find the lexicon by its headings. Return each row's cells, as in COLUMNS, by its number."""
    for sheet in book.worksheets:
        rows = _values(sheet, MOST_COLUMNS)
        for header, cells in enumerate(rows[:TITLE_ROWS], 1):
            headings = [_text(cell).lower() for cell in cells]
            if set(COLUMNS) <= set(headings):
                places = [headings.index(column) for column in COLUMNS]
                below = enumerate(rows[header:], header + 1)
                return {number: [row[place] for place in places] for number, row in below}
    raise InputError(f"{file_name} has no sheet with the headings {', '.join(COLUMNS)}.")


def _values(sheet: Any, columns: int) -> list[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some writers state a wrong size.
    return list(sheet.iter_rows(max_col=columns, values_only=True))


def _as_row(cells: Sequence[Any]) -> _Row:
    word, translation, status = map(_text, cells)
    return _Row(word, translation, status.lower())


def _text(cell: object) -> str:
    """Return a cell as text. An accent that was only stored in another way is no edit."""
    return "" if cell is None else unicodedata.normalize("NFC", str(cell)).strip(" \t\r\n")
