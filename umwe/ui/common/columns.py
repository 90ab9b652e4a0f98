"""How the columns that several tables share are titled and explained."""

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
        "frequency", format="%,d", help="1 is the most frequent word."
    ),
    "source_rank": column_config.NumberColumn("word's frequency", format="%,d"),
    "confidence": column_config.ProgressColumn(
        format="percent",
        width=110,
        min_value=0,
        max_value=1,
        help="The chance that it is right, judged with no dictionary.",
    ),
    "absent": column_config.NumberColumn(
        "missing?",
        format="percent",
        help="The chance that the right word is not in the target vocabulary.",
    ),
    "back": column_config.TextColumn(
        "back as", help="Its own best translation into the source language."
    ),
    "comes_back": column_config.CheckboxColumn(
        "comes back", help="Whether it translates back to the word."
    ),
    "in_gold": column_config.TextColumn(
        "gold", help="Whether the dictionary has it. Blank: the word is not listed."
    ),
    "gold_rank": column_config.NumberColumn(
        "gold rank",
        help="Of the best gold translation. Blank: past 100, or past 10 in a large vocabulary.",
    ),
    "in_fact_right": "in fact right",
    "its_language": "in",
    "tested_in": "languages",
}


def show_table(table: pd.DataFrame, columns: dict[str, Any] | None = None, **more: Any) -> Any:
    shares = {name: table[name].round(2) for name in ("confidence", "absent") if name in table}
    table = table.assign(**shares)
    if "in_gold" in table:
        table["in_gold"] = table["in_gold"].map({True: "✓", False: "✗"})
    if "in_fact_right" in table:  # A box would invite a click, and this table takes none.
        table["in_fact_right"] = table["in_fact_right"].map({True: "✓", False: ""})
    return st.dataframe(
        table, hide_index=True, column_config=COLUMNS | (columns or {}), placeholder="", **more
    )
