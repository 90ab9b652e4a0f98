"""What all figures share: a colour for each language, and a layout."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from umwe.data.bundled import PAPER_LANGUAGES

# Okabe and Ito's colour-blind-safe palette, then Tol's.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"]
MORE_COLOURS = ["#999933", "#882255", "#7766CC", "#44AA99", "#AA4499", "#888888"]
NEUTRAL = "#8A8F98"
GOOD, BAD = "#44AA99", "#CC6677"
BARE = {"showticklabels": False, "showgrid": False, "zeroline": False, "ticks": ""}

Trace = dict[str, Any]


def colour(language: str, languages: Sequence[str] = ()) -> str:
    if language in PAPER_LANGUAGES:
        return COLOURS[list(PAPER_LANGUAGES).index(language)]
    others = [name for name in languages if name not in PAPER_LANGUAGES]
    return MORE_COLOURS[others.index(language) % len(MORE_COLOURS)]


def entry_colour(index: int) -> str:
    """For runs, in other colours than the languages'."""
    return ["#7766CC", "#44AA99", "#999933", "#CC6677", "#AA4499", "#888888"][index % 6]


def figure(traces: Sequence[Trace], height: int, **layout: Any) -> go.Figure:
    usual = {
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
    }
    return go.Figure([{"type": "scatter"} | trace for trace in traces], usual | layout)


def show(chart: go.Figure, key: str, config: dict[str, Any] | None = None, **more: Any) -> Any:
    return st.plotly_chart(chart, key=key, config={"displaylogo": False, **(config or {})}, **more)


def label_colours() -> tuple[str, str]:
    """A veil in the page's own colour, and the ink to write on it."""
    dark = st.context.theme.type == "dark"
    return ("rgba(14,17,23,0.72)", "#FAFAFA") if dark else ("rgba(255,255,255,0.78)", "#1A1A1A")


def segments(starts: np.ndarray, ends: np.ndarray, opacity: float = 0.5) -> Trace:
    """Thin lines between pairs of points, in two or three dimensions, as one trace."""
    path = np.stack([starts, ends, np.full(ends.shape, np.nan)], -2).reshape(-1, ends.shape[-1])
    line = {"color": f"rgba(138,143,152,{opacity})", "width": 1}
    return dict(zip("xyz", path.T)) | {
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
        "showlegend": False,
    }
