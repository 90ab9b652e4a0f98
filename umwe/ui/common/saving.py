"""Download buttons for files, tables and figures."""

import base64
import textwrap
import uuid
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from umwe.analysis.sheets import to_csv
from umwe.figures.printing import finish_pdf, finish_png, finish_svg, for_paper
from umwe.figures.text import for_plot
from umwe.ui.common.columns import as_shown
from umwe.ui.common.plots import show
from umwe.ui.components import mount

ICON = ":material/download:"
FIGURE_FORMATS: dict[str, Callable[[str, str], str | bytes]] = {
    "pdf": finish_pdf,
    "svg": finish_svg,
    "png": finish_png,
}


def offer_file(label: str, name: str, make: Callable[[], str | bytes], **more: Any) -> None:
    """Draw a download button for a file that is made only when it is asked for."""
    st.download_button(
        label,
        lambda: _encoded(name, make()),
        name,
        key=f"{label} {name}",
        on_click="ignore",
        icon=ICON,
        **more,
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
    offer_file(label, f"{name}.csv", lambda: shown_as_csv(table, about, columns), **more)


def shown_as_csv(
    table: pd.DataFrame, about: Sequence[str], columns: dict[str, Any] | None = None
) -> str:
    """Write the rows that `show_table(table, columns)` shows as CSV, with `about` beneath them."""
    return to_csv(as_shown(table, columns), list(about))


def ask_for_file(label: str, key: str) -> bool:
    """Draw a download button that runs the page first, and tell whether a file is owed.

    Use it, with `deliver`, for a file that depends on typed text. A box sends its text only as the
    user leaves it, so an ordinary download button would give the file for the text before.
    """
    owed = st.session_state.setdefault("files owed", set())
    st.button(label, key=f"ask for {key}", icon=ICON, on_click=owed.add, args=(key,))
    return key in owed


def deliver(key: str, name: str, content: str | bytes) -> None:
    """Make the browser save a file now."""
    encoded = base64.b64encode(_encoded(name, content)).decode()
    file = {"id": uuid.uuid4().hex, "name": name, "base64": encoded}
    mount("deliver.js", f"deliver-{key}", file)
    forget_request(key)


def forget_request(key: str) -> None:
    """Stop owing a file that was asked for, because it was delivered or there is none to give."""
    st.session_state.get("files owed", set()).discard(key)


def offer_figure(chart: go.Figure | Callable[[], go.Figure], key: str, about: str) -> None:
    """Draw a button that previews a figure at column width, and saves it as PDF, SVG, PNG or HTML.

    The figure need not be on the page. A function that makes it is called only when it is wanted.
    """
    with st.container(width="content"):
        _show_figure_menu(chart, key, about)


@st.fragment
def _show_figure_menu(chart: go.Figure | Callable[[], go.Figure], key: str, about: str) -> None:
    popover = st.popover("Save figure", icon=ICON, key=f"save-{key}", on_change="rerun")
    if not popover.open:
        return
    whole = chart if isinstance(chart, go.Figure) else chart()
    paper = for_paper(whole)
    size = {"width": paper.layout.width, "height": paper.layout.height}
    with popover:
        with st.container(horizontal=True, gap="xsmall", width=450):
            data = {"chart": f"paper-{key}", **size}
            more: dict[str, Any] = {"on_drawn_change": lambda: None, "width": "content"}
            drawn = mount("save_figure.js", f"formats-{key}", data, **more).drawn
            offer_file("Save HTML", f"umwe-{key}.html", lambda: _as_web_page(whole, about))
        show(paper, f"paper-{key}", {"staticPlot": True}, theme=None, **size)
        if drawn and drawn["format"] in FIGURE_FORMATS:
            content = FIGURE_FORMATS[drawn["format"]](drawn["image"], about)
            deliver(key, f"umwe-{key}.{drawn['format']}", content)


def _as_web_page(chart: go.Figure, about: str) -> str:
    title = {"text": "<br>".join(map(for_plot, textwrap.wrap(about, 130))), "font": {"size": 12}}
    alone = go.Figure(chart).update_layout(
        template="plotly_white", title=title, height=None, margin={"t": 120}
    )
    return alone.to_html(config={"displaylogo": False, "scrollZoom": True}, auto_play=False)


def _encoded(name: str, content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    # Spreadsheets need a byte-order mark to read a CSV as UTF-8.
    return content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
