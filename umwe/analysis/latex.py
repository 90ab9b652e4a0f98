"""Lays out the parts of a LaTeX table, so that they need no package and fit a paper's column.

Headings wrap, and columns that still do not fit go on in a second block below the first.
What does not fit the page goes on in a second float.
"""

import textwrap
import unicodedata
from collections.abc import Sequence

import pandas as pd

ESCAPES = {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    '"': "''",
    "✗": r"$\times$",
    "±": r"$\pm$",
    "→": r"$\to$",
    "−": "$-$",
    "≈": r"$\approx$",
    "\ufffd": "?",
}
# The letters and signs beyond ASCII that pdfLaTeX sets with its default fonts.
PDFLATEX_LETTERS = set(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŢţŤťŪūŮůŰűŹźŻżŽž¡¿–—‘’“”…"
)
# In points, for \footnotesize in an 11-point paper whose columns are 7.7 cm wide.
COLUMN_WIDTH, GAP = 219, 6
LETTER, CAPITAL, WIDE_LETTER, NARROW_SIGN = 5.2, 7.6, 9.5, 3.4
LINES_ON_A_PAGE, LINES_OF_A_HEADING, LETTERS_IN_A_LINE, FEWEST_ROWS = 61, 4, 45, 10
LONGEST_LINE_OF_A_HEADING, LONGEST_LINE_OF_A_NAME = 10, 20


def floating(body: list[str], caption: str) -> str:
    """Wrap some blocks of a table into a float, with its caption."""
    lines = [
        r"\begin{table}",
        "% The rules are those of booktabs if it is loaded, and plain ones if not.",
        *(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom")),
        r"\centering\footnotesize",
        rf"\setlength{{\tabcolsep}}{{{GAP // 2}pt}}",
        *body,
        rf"\caption{{\footnotesize\sloppy {escape(caption)}}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def tabular(cells: pd.DataFrame, bold: pd.DataFrame, examples: list[str]) -> list[str]:
    """Write one block of columns, exactly as wide as the column of text."""
    headings = [_stacked(cells.index.name or "", LONGEST_LINE_OF_A_NAME, "l")]
    headings += [_stacked(name, LONGEST_LINE_OF_A_HEADING, "r") for name in cells]
    layout = r"@{\extracolsep{\fill}}l" + "r" * cells.shape[1] + "@{}"
    lines = [rf"\begin{{tabular*}}{{\columnwidth}}{{{layout}}}", r"\toprule"]
    lines += [" & ".join(headings) + r" \\", r"\midrule"]
    for name, row, are_bold, example in zip(cells.index, cells.values, bold.values, examples):
        texts = [rf"\textbf{{{escape(x)}}}" if b else escape(x) for x, b in zip(row, are_bold)]
        lines.append(" & ".join([_stacked(name, LONGEST_LINE_OF_A_NAME, "l"), *texts]) + r" \\")
        if example:
            # A box of no width keeps the examples from stretching the first column.
            text = rf"\raggedright\leftskip=1em\itshape {escape(example)}\strut"
            lines.append(rf"\makebox[0pt][l]{{\parbox[t]{{\columnwidth}}{{{text}}}}} \\")
    return [*lines, r"\bottomrule", r"\end{tabular*}\par\smallskip"]


def fitting_pages(cells: pd.DataFrame, caption: str) -> list[list[tuple[slice, list[str]]]]:
    """Split a table into floats that fit a page, each a list of blocks of rows and columns."""
    pages: list[list[tuple[slice, list[str]]]] = [[]]
    room = LINES_ON_A_PAGE - len(caption) // LETTERS_IN_A_LINE
    most_rows = max(room - LINES_OF_A_HEADING, FEWEST_ROWS)
    for columns in _fitting_columns(cells):
        for start in range(0, max(len(cells), 1), most_rows):
            lines = min(most_rows, len(cells) - start) + LINES_OF_A_HEADING
            if lines > room and pages[-1]:
                pages.append([])
                room = LINES_ON_A_PAGE
            pages[-1].append((slice(start, start + most_rows), columns))
            room -= lines
    return pages


def _fitting_columns(cells: pd.DataFrame) -> list[list[str]]:
    """Split the columns into as few blocks as fit the width, each beside the row names."""
    names = _widest([cells.index.name or "", *cells.index], LONGEST_LINE_OF_A_NAME)
    blocks: list[list[str]] = [[]]
    used = names
    for column in cells:
        heading = _widest([column], LONGEST_LINE_OF_A_HEADING)
        width = GAP + max([heading, *map(_width, cells[column])])
        if used + width > COLUMN_WIDTH and blocks[-1]:
            blocks.append([])
            used = names
        blocks[-1].append(column)
        used += width
    return blocks


def _widest(texts: Sequence[str], longest_line: int) -> float:
    lines = (line for text in texts for line in textwrap.wrap(str(text), longest_line))
    return max(map(_width, lines), default=0)


def _width(text: str) -> float:
    """Estimate the width of a text in points, a little generously."""

    def of(letter: str) -> float:
        if letter in "MW" or unicodedata.east_asian_width(letter) in "WF":
            return WIDE_LETTER
        if letter in " .,-()ilft":
            return NARROW_SIGN
        return CAPITAL if letter.isupper() or letter in "mw±✗%@" else LETTER

    return sum(map(of, text))


def _stacked(text: str, longest_line: int, side: str) -> str:
    lines = [escape(line) for line in textwrap.wrap(str(text), longest_line)]
    stack = r"\\".join(lines)
    return rf"\shortstack[{side}]{{{stack}}}" if len(lines) > 1 else stack


def escape(text: str) -> str:
    """Make a text literal. Of what pdfLaTeX lacks, letters stay and other signs become "?"."""

    def of(letter: str) -> str:
        if letter.isspace():
            return " "
        is_plain = letter.isascii() and letter.isprintable()
        is_kept = is_plain or letter in PDFLATEX_LETTERS or unicodedata.category(letter)[0] in "LM"
        return ESCAPES.get(letter, letter if is_kept else "?")

    return "".join(map(of, text))


def engine_note(latex: str) -> str:
    """Return a comment that names the engine, if the table has letters that pdfLaTeX lacks."""
    others = {letter for letter in latex if not letter.isascii()} - PDFLATEX_LETTERS
    if not others:
        return ""
    scripts = sorted({unicodedata.name(letter, "unknown").split()[0] for letter in others})
    return (
        "% Compile with XeLaTeX or LuaLaTeX, with fontspec and a font that has these scripts: "
        f"{', '.join(scripts)}.\n"
    )
