"""Shows tables, with one heading and one explanation for each column that several of them share."""

from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config

CSLS = (
    "The cosine of two words, less how close each is to its foreign neighbours in general. "
    "That holds back hubs, the words that are close to everything. Higher is better."
)
COLUMNS: dict[str, Any] = {
    "csls": column_config.NumberColumn("CSLS", format="%.2f", help=CSLS),
    "cosine": column_config.NumberColumn(format="%.2f", help="In the full space, not on any map."),
    "frequency_rank": column_config.NumberColumn(
        "frequency rank", format="%,d", help="1 is the most frequent word."
    ),
    "source_rank": column_config.NumberColumn("word's frequency rank", format="%,d"),
    "confidence": column_config.ProgressColumn(
        format="percent",
        width=110,
        min_value=0,
        max_value=1,
        help="The chance that it is right, judged with no dictionary.",
    ),
    "absent": column_config.NumberColumn(
        "right word missing",
        format="percent",
        help="The chance that the right word is not in the target vocabulary.",
    ),
    "back": column_config.TextColumn(
        "translates back as", help="Its own best translation into the source language."
    ),
    "comes_back": column_config.CheckboxColumn(
        "translates back", help="Whether its own best translation is the word."
    ),
    "in_gold": column_config.TextColumn(
        "in the dictionary", help="Blank: the dictionary does not list the word."
    ),
    "gold_rank": column_config.NumberColumn(
        "rank of the dictionary's answer", help="Blank: past 100, or past 10 in a large vocabulary."
    ),
    "entry": column_config.TextColumn("your entry", help="Your own pairs come before the run's."),
    "its_language": "in",
}
DIGITS = 3


def show_table(table: pd.DataFrame, columns: dict[str, Any] | None = None, **more: Any) -> Any:
    """Draw a table under the shared headings. `columns` is Streamlit's `column_config`."""
    config = COLUMNS | (columns or {})
    return st.dataframe(
        _readable(table), hide_index=True, column_config=config, placeholder="", **more
    )


def as_shown(table: pd.DataFrame, columns: dict[str, Any] | None = None) -> pd.DataFrame:
    """Return a table as `show_table` shows it: the same columns, headings and marks."""
    config = COLUMNS | (columns or {})
    hidden = [name for name, column in config.items() if column is None]
    headings = {
        name: column if isinstance(column, str) else column.get("label") or name
        for name, column in config.items()
        if column is not None
    }
    shown = _readable(table).drop(columns=hidden, errors="ignore").reset_index(drop=True)
    return shown.round(DIGITS).rename(columns=headings)


def _readable(table: pd.DataFrame) -> pd.DataFrame:
    shares = {name: table[name].round(2) for name in ("confidence", "absent") if name in table}
    table = table.assign(**shares)
    if "in_gold" in table:
        table["in_gold"] = table["in_gold"].map({True: "✓", False: "✗"})
    return table
