"""Draws a run's errors: their causes, two runs' causes side by side, and accuracy by group."""

import pandas as pd
import plotly.graph_objects as go

from umwe.figures.style import NEUTRAL, entry_colour, figure
from umwe.figures.text import for_plot

CAUSE_COLOURS = {
    "dictionary gap": "#189676",
    "near miss": "#3A66D9",
    "another form": "#9B4784",
    "name or number": "#E99700",
    "hub": "#D6452B",
    "copied spelling": "#4FC6FD",
    "wrong language": "#E294BE",
}
ROW_HEIGHT, AXIS_HEIGHT = 40, 60


def cause_colour(cause: str) -> str:
    """Return the colour that a cause has everywhere. "unexplained" is grey."""
    return CAUSE_COLOURS.get(cause, NEUTRAL)


def cause_bars(summary: pd.DataFrame) -> go.Figure:
    """Draw the shares in `errors.summary()`, with their 95% intervals."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": list(map(for_plot, summary.index)),
        "x": summary["share"],
        "error_x": _interval(summary, "share"),
        "marker": {"color": list(map(cause_colour, summary.index))},
        "customdata": summary["count"],
        "hovertemplate": "%{y}: %{customdata:,} errors, %{x:.1f}%<extra></extra>",
    }
    return _by_cause([bars], len(summary), "share of the errors (%)")


def causes_side_by_side(counts: pd.DataFrame) -> go.Figure:
    """Draw two runs' errors by cause, from `errors.beside(other).counts()`."""
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": for_plot(name),
            "y": list(counts.index),
            "x": counts[name],
            "texttemplate": "%{x:,}",
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"color": entry_colour(index)},
        }
        for index, name in enumerate(counts)
    ]
    chart = _by_cause(bars, len(counts) + 1, "errors")
    return chart.update_xaxes(range=[0, 1.15 * counts.to_numpy().max(initial=1)])


def accuracy_bars(accuracy: pd.DataFrame, title: str | None = None) -> go.Figure:
    """Draw the groups in `errors.accuracy(by)`, with their 95% intervals."""
    bars = {
        "type": "bar",
        "x": list(accuracy.index),
        "y": accuracy["p1"],
        "customdata": accuracy["words"],
        "texttemplate": "%{y:.0f}%<br>of %{customdata:,}",
        "textposition": "inside",
        "insidetextanchor": "start",
        "error_y": _interval(accuracy, "p1"),
        "marker": {"color": entry_colour(0)},
        "hoverinfo": "skip",
    }
    across = {"type": "category", "title": title or accuracy.index.name}
    return figure([bars], 280, xaxis=across, yaxis={"title": "P@1 (%)", "range": [0, 100]})


def _interval(table: pd.DataFrame, column: str) -> dict[str, object]:
    above, below = table["high"] - table[column], table[column] - table["low"]
    return {"array": above, "arrayminus": below, "color": NEUTRAL, "thickness": 1.5}


def _by_cause(bars: list[dict[str, object]], rows: int, title: str) -> go.Figure:
    down = {"autorange": "reversed", "type": "category", "dtick": 1}
    return figure(bars, AXIS_HEIGHT + ROW_HEIGHT * rows, xaxis={"title": title}, yaxis=down)
