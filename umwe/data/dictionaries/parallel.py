"""Reads a parallel file: a sentence and its translation on each line."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.data.dictionaries.columns import Sheet, choose_columns, take_pairs
from umwe.data.dictionaries.tables import Row, read_rows


class ParallelText(NamedTuple):
    """Pairs of sentences, and an account of what was left out."""

    pairs: list[Pair]
    skipped: Counter[str]
    unused_columns: list[str]


def read_parallel(path: Path, languages: Pair = ("", "")) -> ParallelText:
    """Read the sentence pairs of a tab-separated file, a CSV file or a workbook.

    Other columns, such as Tatoeba's numbers and credits, are passed over.
    """
    is_csv = ".csv" in path.name.lower()
    rows = [
        Row(row.line, [" ".join(row.cells)], False) if row.split_at_spaces else row
        for row in read_rows(path, separator=None if is_csv else "\t")
    ]
    sheet, skipped = Sheet.from_rows(path.name, rows, languages), Counter[str]()
    columns = choose_columns(sheet, languages)
    pairs = [(first, second) for _, first, second in take_pairs(sheet, columns, skipped)]
    if not pairs:
        raise InputError(f"{path.name}: no line has two sentences with a tab between them.")
    return ParallelText(pairs, +skipped, sheet.unused_columns(columns))
