"""Tables as CSV and LaTeX, in which every word and name stays text."""

import re

import pandas as pd

from umwe.analysis.comparison.scores import Comparison
from umwe.runs.status import caption, not_aligned

LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
LATEX |= {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "†": r"$^\dagger$",
    "✗": r"$^\times$",
    "→": r"$\to$",
    "*": "{*}",
}
QUOTED_OR_LINE_END = re.compile(r'("[^"]*")|\r\n')
MARKS = {"rescued": " †", "failed": " ✗", "": ""}
MARKS_KEY = "† rescued by a fallback; ✗ did not align."


def marked_table(comparison: Comparison, measure: str = "p1") -> pd.DataFrame:
    """Table 1 as text, with rescued and failed maps marked."""
    table = comparison.table(measure)
    text = table.map("{:.1f}".format, na_action="ignore").astype(object)
    text.loc["maps"] = table.loc["maps"].map("{:.0f}".format, na_action="ignore")
    text["words"] = table["words"].map("{:.0f}".format, na_action="ignore")
    marks = (
        comparison.marks().map(MARKS.get).reindex(text.index, columns=text.columns, fill_value="")
    )
    return text.fillna("").astype(str) + marks.astype(str)


def csv_table(comparison: Comparison, measure: str = "p1") -> pd.DataFrame:
    """Table 1 as numbers, with the marks in columns of their own."""
    marks = comparison.marks()
    marks = marks.loc[:, (marks != "").any()].add_suffix(" verdict")
    return comparison.table(measure).round(2).join(marks)


def as_text(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    formula = isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell)
    return f"'{cell}" if formula else cell


def to_csv(table: pd.DataFrame, notes: list[str] | None = None) -> str:
    """Write a table as CSV with `notes` beneath it. No cell can end its row or run as a formula."""
    flat = table.reset_index() if table.index.name else table
    below = pd.DataFrame({0: notes or []}).reindex(columns=range(flat.shape[1]))
    # The writer quotes a cell only for the characters of its line ending, so that must hold both.
    text = "".join(
        part.map(as_text)
        .rename(columns=as_text)
        .to_csv(index=False, header=part is flat, lineterminator="\r\n")
        for part in (flat, below)
    )
    return QUOTED_OR_LINE_END.sub(lambda match: match[1] or "\n", text)


def to_muse(table: pd.DataFrame) -> str:
    """A word, a space and its translation on each line."""
    sides = (table[name].str.replace("[ \t]", "_", regex=True) for name in ("word", "translation"))
    return "".join(f"{word} {translation}\n" for word, translation in zip(*sides))


def to_latex(table: pd.DataFrame, notes: list[str]) -> str:
    """Needs the booktabs package."""

    def escape(cell: object) -> str:
        return str(cell).translate(str.maketrans(LATEX))

    flat = table.reset_index()
    head, *body = (
        " & ".join(map(escape, row)) + r" \\" for row in [flat.columns, *flat.to_numpy()]
    )
    layout = "l" + "".join("p{6cm}" if name == "examples" else "r" for name in table.columns)
    lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{layout}}}"]
    lines += [r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    return "\n".join([*lines, rf"\caption{{{escape(' '.join(notes))}}}", r"\end{table}", ""])


def describe_entries(comparison: Comparison) -> list[str]:
    return [f"{name}: {caption(v.record, v.stage)}." for name, v in comparison.views.items()]


def describe_failures(comparison: Comparison) -> list[str]:
    failures = ((name, not_aligned(view.record)) for name, view in comparison.views.items())
    return [f"Did not align in {name}: {', '.join(which)}." for name, which in failures if which]


def table_notes(comparison: Comparison, title: str) -> list[str]:
    """What must travel with a table for it to be read rightly."""
    failed = describe_failures(comparison)
    return [title, *describe_entries(comparison), *comparison.caveats(), *failed, MARKS_KEY]
