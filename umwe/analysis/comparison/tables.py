"""Writes a comparison's tables as text, CSV and LaTeX, with the notes that must go with them."""

import pandas as pd

from umwe.analysis import sheets
from umwe.analysis.comparison.scores import Comparison
from umwe.runs.status import caption, not_aligned

FAILED = " ✗"
COST_ROWS = ["maps", "seconds"]


def as_text(comparison: Comparison, table: pd.DataFrame, digits: int = 1) -> pd.DataFrame:
    """Write a table of entries as text: a group as "mean ± SD", and a failed pair with a mark."""
    text = pd.DataFrame(index=table.index)
    failures = comparison.failures().reindex(table.index, fill_value=False)
    for entry in comparison.entries:
        text[entry] = _rounded(table[entry], digits)
        if f"{entry} SD" in table:
            text[entry] += " ± " + _rounded(table[f"{entry} SD"], digits)
        text.loc[failures[entry], entry] += FAILED
    for column, places in {"words": 0, "coverage": 1}.items():
        if column in table:
            text[column] = _rounded(table[column], places)
    return text


def marked_table(comparison: Comparison, measure: str = "p1") -> pd.DataFrame:
    """Return Table 1 as text."""
    table, entries = comparison.table(measure), list(comparison.entries)
    text = as_text(comparison, table)
    text.loc["maps", entries] = _rounded(table.loc["maps", entries], 0)
    return text


def csv_table(comparison: Comparison, measure: str = "p1") -> pd.DataFrame:
    """Return Table 1 as numbers, with a column of verdicts for each entry that failed somewhere."""
    failures = comparison.failures()
    verdicts = failures.loc[:, failures.any()].map({True: "failed", False: ""}.get)
    return comparison.table(measure).round(2).join(verdicts.add_suffix(" verdict"))


def latex_table(comparison: Comparison, table: pd.DataFrame, title: str, digits: int = 1) -> str:
    """Write a table of entries for a paper: scores only, with each row's best in bold."""
    entries = list(comparison.entries)
    table = table.drop(index=COST_ROWS, errors="ignore")
    scores = table[entries].round(digits)
    ranked = len(entries) > 1 and comparison.can_rank()
    best = scores.eq(scores.max(axis=1), axis=0) & ranked
    notes = table_notes(comparison, title) + (["The best of each row is bold."] if ranked else [])
    return sheets.to_latex(as_text(comparison, table, digits)[entries], notes, best)


def table_notes(comparison: Comparison, title: str) -> list[str]:
    """List the sentences that must travel with a table for it to be read rightly."""
    notes = [title]
    for entry, runs in comparison.entries.items():
        first, *others = (comparison.views[run] for run in runs)
        seeds = "".join(f", {view.record.config.seed}" for view in others)
        spread = " (mean ± SD)" if others else ""
        notes.append(f"{entry}: {caption(first.record, first.stage)}{seeds}{spread}.")
    notes += comparison.caveats()
    failures = {name: not_aligned(view.record) for name, view in comparison.views.items()}
    notes += [f"Did not align in {name}: {', '.join(x)}." for name, x in failures.items() if x]
    return [*notes, "✗ did not align."] if comparison.failures().any(axis=None) else notes


def _rounded(numbers: pd.Series, digits: int) -> pd.Series:
    return numbers.map(lambda x: "" if pd.isna(x) else f"{x:.{digits}f}").astype(str)
