"""Download buttons for files, tables and figures."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from umwe.analysis.sheets import to_csv
from umwe.figures.text import for_plot
from umwe.ui.common.columns import as_shown
from umwe.ui.components import mount


def offer_file(label: str, name: str, make: Callable[[], str | bytes], **more: Any) -> None:
    """Draw a download button for a file that is made only when it is asked for."""

    def content() -> bytes:
        made = make()
        if isinstance(made, bytes):
            return made
        # Spreadsheets need a byte-order mark to read a CSV as UTF-8.
        return made.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")

    icon = ":material/download:"
    st.download_button(
        label, content, name, key=f"{label} {name}", on_click="ignore", icon=icon, **more
    )


def offer_table(
    table: pd.DataFrame,
    name: str,
    about: Sequence[str],
    columns: dict[str, Any] | None = None,
    label: str = "Download CSV",
    **more: Any,
) -> None:
    """Offer the rows that `show_table(table, columns)` shows, with `about` beneath them."""
    offer_file(label, f"{name}.csv", lambda: to_csv(as_shown(table, columns), list(about)), **more)


def offer_figure(chart: go.Figure, key: str, about: str) -> None:
    """Offer the figure shown under `key` as PNG, SVG and HTML, with `about` as its title."""
    title = "<br>".join(map(for_plot, textwrap.wrap(about, 130)))

    def page() -> str:
        alone = go.Figure(chart).update_layout(
            template="plotly_white",
            title={"text": title, "font": {"size": 12}},
            height=None,
            margin={"t": 80},
        )
        return alone.to_html(config={"displaylogo": False, "scrollZoom": True}, auto_play=False)

    with st.container(horizontal=True, gap="xsmall"):
        mount("save_figure.js", f"save-{key}", {"chart": key, "title": title}, width="content")
        offer_file("Save HTML", f"umwe-{key}.html", page)
