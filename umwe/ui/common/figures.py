"""Shows a Plotly figure on a page, and draws the button that saves one for a paper."""

import textwrap
from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from umwe.figures.printing import finish_pdf, finish_png, finish_svg, for_paper
from umwe.figures.text import for_plot
from umwe.ui.common.downloads import ICON, deliver, offer_file
from umwe.ui.components import mount

FIGURE_FORMATS: dict[str, Callable[[str, str], str | bytes]] = {
    "pdf": finish_pdf,
    "svg": finish_svg,
    "png": finish_png,
}


def show_figure(chart: go.Figure, key: str, is_still: bool = False, **more: Any) -> None:
    """Draw a figure with no toolbar. `more` goes to `st.plotly_chart`."""
    st.plotly_chart(
        chart, key=key, config={"displayModeBar": False, "staticPlot": is_still}, **more
    )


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
        show_figure(paper, f"paper-{key}", is_still=True, theme=None, **size)
        if drawn and drawn["format"] in FIGURE_FORMATS:
            content = FIGURE_FORMATS[drawn["format"]](drawn["image"], about)
            deliver(key, f"umwe-{key}.{drawn['format']}", content)


def _as_web_page(chart: go.Figure, about: str) -> str:
    title = {"text": "<br>".join(map(for_plot, textwrap.wrap(about, 130))), "font": {"size": 12}}
    alone = go.Figure(chart).update_layout(
        template="plotly_white", title=title, height=None, margin={"t": 120}
    )
    return alone.to_html(config={"displaylogo": False, "scrollZoom": True}, auto_play=False)
