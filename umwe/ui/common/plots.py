"""Shows a Plotly figure on a page."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st


def show(chart: go.Figure, key: str, config: dict[str, Any] | None = None, **more: Any) -> Any:
    """Draw a figure with no toolbar, and return its selection if `on_select` is given."""
    config = {"displaylogo": False, "displayModeBar": False, **(config or {})}
    return st.plotly_chart(chart, key=key, config=config, **more)


def label_colours() -> tuple[str, str]:
    """Return the background and the text colour for a label that lies over a figure."""
    dark = st.context.theme.type == "dark"
    return ("rgba(18,21,28,0.72)", "#E9EBF0") if dark else ("rgba(255,255,255,0.78)", "#1C2230")
