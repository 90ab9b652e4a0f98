"""The colours and the layout that all figures share. Each colour suits a light or a dark page."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

# They stay apart under the three kinds of colour blindness, which tests/figures checks.
LANGUAGE_COLOURS = {
    "en": "#3A66D9",
    "de": "#E99700",
    "fr": "#189676",
    "es": "#D6452B",
    "it": "#E294BE",
    "pt": "#4FC6FD",
    "zh": "#9B4784",
    "ja": "#BDBE91",
}
MORE_COLOURS = ["#8F9A1C", "#8D6BE0", "#B0703C", "#2B7F8C", "#D05FA8", "#7D8794"]
NEUTRAL = "#8A8F98"
GOOD, BAD = "#2E9E8A", "#D4606F"
BARE = {"showticklabels": False, "showgrid": False, "zeroline": False, "ticks": ""}

Trace = dict[str, Any]


def colour(language: str, languages: Sequence[str] = ()) -> str:
    """Return a language's colour. One that is not bundled gets it by its place in `languages`."""
    if language in LANGUAGE_COLOURS:
        return LANGUAGE_COLOURS[language]
    others = [name for name in languages if name not in LANGUAGE_COLOURS]
    return MORE_COLOURS[others.index(language) % len(MORE_COLOURS)]


def entry_colour(index: int) -> str:
    """Return a colour for a series that is neither a language nor a method."""
    return ["#8D6BE0", "#2B9C9C", "#8F9A1C", "#D4606F", "#B0703C", "#7D8794"][index % 6]


def figure(traces: Sequence[Trace], height: int, **layout: Any) -> go.Figure:
    """Build a figure with tight margins and no background. Traces are scatter unless typed."""
    usual = {
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        "font": {"size": 14},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "dragmode": False,  # So that a swipe over the figure scrolls the page.
    }
    return go.Figure([{"type": "scatter"} | trace for trace in traces], usual | layout)
