"""Writes tables as CSV and LaTeX, in which every word and name stays text."""

import re
from collections.abc import Sequence

import pandas as pd

from umwe.analysis import latex

EXAMPLES, NOTES = "examples", "about this table"
QUOTED_OR_LINE_END = re.compile(r'("[^"]*")|\r\n')


def as_text(cell: object) -> object:
    """Put an apostrophe before a text that a spreadsheet would otherwise run as a formula."""
    formula = isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell)
    return f"'{cell}" if formula else cell


def to_csv(table: pd.DataFrame, notes: Sequence[str] = ()) -> str:
    """Write a table as CSV, in which no cell can end its row or run as a formula.

    The `notes` go into the first cell of a last column, so that every row is one of the table's.
    """
    flat = table.reset_index(drop=not table.index.name)
    if notes:
        flat[NOTES] = pd.Series([" ".join(notes)]).reindex(flat.index)
    cells = flat.map(as_text).rename(columns=as_text)
    # The writer quotes a cell only for the characters of its line ending, so that must hold both.
    text = cells.to_csv(index=False, lineterminator="\r\n")
    return QUOTED_OR_LINE_END.sub(lambda match: match[1] or "\n", text)


def to_muse(table: pd.DataFrame) -> str:
    """Write a dictionary as MUSE does: a word, a space and its translation on each line."""
    sides = (table[name].str.replace("[ \t]", "_", regex=True) for name in ("word", "translation"))
    return "".join(f"{word} {translation}\n" for word, translation in zip(*sides))


def to_latex(table: pd.DataFrame, notes: Sequence[str], bold: pd.DataFrame | None = None) -> str:
    """Write a table as LaTeX, with its index as the first column and `notes` as the caption.

    `bold` says which cells are bold. A column of "examples" goes on a line below each row.
    """
    cells = table.astype(object).where(table.notna(), "").map(str)
    cells.index = pd.Index([str(name) for name in table.index], name=table.index.name)
    examples = cells.pop(EXAMPLES).tolist() if EXAMPLES in cells else [""] * len(cells)
    is_bold = pd.DataFrame(False, table.index, cells.columns) if bold is None else bold
    caption = " ".join(notes)
    floats: list[str] = []
    for parts in latex.fitting_pages(cells, caption):
        lines = []
        for rows, columns in parts:
            is_last = list(cells)[-1:] == columns[-1:]
            below = examples[rows] if is_last else [""] * len(examples[rows])
            lines += latex.tabular(cells.iloc[rows][columns], is_bold.iloc[rows][columns], below)
        floats.append(latex.floating(lines, "Continued." if floats else caption))
    text = "".join(floats)
    return latex.engine_note(text) + text
