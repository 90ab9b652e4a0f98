"""What all figures share: a colour for each language, and a layout."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from umwe.data.bundled import LANGUAGES

# Okabe and Ito's colour-blind-safe palette, then Tol's.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"]
MORE_COLOURS = ["#999933", "#882255", "#7766CC", "#44AA99", "#AA4499", "#888888"]
NEUTRAL = "#8A8F98"

Trace = dict[str, Any]


def colour(language: str, languages: Sequence[str] = ()) -> str:
    if language in LANGUAGES:
        return COLOURS[list(LANGUAGES).index(language)]
    others = [name for name in languages if name not in LANGUAGES]
    return MORE_COLOURS[others.index(language) % len(MORE_COLOURS)]


def entry_colour(index: int) -> str:
    """For runs, in other colours than the languages'."""
    return ["#7766CC", "#44AA99", "#999933", "#882255", "#AA4499", "#888888"][index % 6]


def figure(traces: Sequence[Trace], height: int, **layout: Any) -> go.Figure:
    usual = {
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
    }
    return go.Figure(list(traces), usual | layout)


def show(chart: go.Figure, key: str, **more: Any) -> Any:
    return st.plotly_chart(chart, key=key, config={"displaylogo": False}, **more)
