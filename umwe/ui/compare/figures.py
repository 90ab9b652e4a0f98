"""The Compare page's figures."""

import pandas as pd
import plotly.graph_objects as go

from umwe.analysis.comparison.scores import Comparison
from umwe.core.choices import pair_name
from umwe.core.config import Config
from umwe.figures.style import entry_colour, figure
from umwe.figures.text import for_plot

DIVERGING = [[0, "#E69F00"], [0.5, "#F2F2F2"], [1, "#56B4E9"]]


def heat_map(difference: pd.DataFrame, marks: pd.Series) -> go.Figure:
    """Only a difference whose interval excludes zero gets a colour."""
    cells = difference.reset_index()
    names = [pair_name(*pair) for pair in difference.index]
    languages = list(dict.fromkeys([*cells["source"], *cells["target"]]))
    reach = max(cells["difference"].abs().max(), 2)
    shaded = cells["difference"].where(cells["clear"], 0)
    text = [
        f"{'<b>' * c.clear}{c.difference:+.1f}{'</b>' * c.clear}{marks[name]}<br>"
        f"<span style='font-size:10px'>{c.low:+.1f} to {c.high:+.1f}</span>"
        for c, name in zip(cells.itertuples(), names)
    ]
    where = {"x": cells["target"], "y": cells["source"]}
    colours = {"colorscale": DIVERGING, "zmin": -reach, "zmax": reach, "showscale": False}
    axis = {"type": "category", "categoryarray": languages, "showgrid": False, "fixedrange": True}
    ink = {"color": "#1A1A1A"}
    return figure(
        [
            {
                "type": "heatmap",
                "z": shaded,
                "xgap": 3,
                "ygap": 3,
                "hoverinfo": "skip",
                **where,
                **colours,
            },
            # A heat map cannot be clicked; these invisible squares can.
            {
                "mode": "markers+text" if len(languages) <= 9 else "markers",
                "text": text,
                "textfont": ink,
                "unselected": {"textfont": ink},
                "customdata": names,
                "hovertemplate": "%{customdata}: %{text}<extra></extra>",
                "marker": {
                    "symbol": "square",
                    "size": 300 / len(languages),
                    "color": "rgba(0,0,0,0)",
                },
                **where,
            },
        ],
        height=400,
        showlegend=False,
        xaxis=axis | {"title": "into", "side": "top", "range": [-0.5, len(languages) - 0.5]},
        yaxis=axis | {"title": "from", "range": [len(languages) - 0.5, -0.5]},
    )


def frequency_lines(bands: pd.DataFrame) -> go.Figure:
    ticks = [f"{band}<br>{words:,} words" for band, words in bands["words"].items()]
    traces = [
        {"x": ticks, "y": bands[name], "name": for_plot(name), "line": {"color": entry_colour(i)}}
        for i, name in enumerate(bands.columns.drop("words"))
    ]
    return figure(
        traces, 380, xaxis={"title": "frequency rank of the source word"}, yaxis={"title": "P@1"}
    )


def cost_scatter(comparison: Comparison) -> go.Figure:
    costs, accuracy = comparison.costs, comparison.scores().mean()
    traces = [
        {
            "x": [cost["seconds"]],
            "y": [accuracy[name]],
            "name": for_plot(f"{name}, {cost['maps']:.0f} maps"),
            "mode": "markers",
            "marker": {"size": 14, "color": entry_colour(index)},
        }
        for index, (name, cost) in enumerate(costs.iterrows())
    ]
    seconds = {"title": "measured training time, s", "rangemode": "tozero"}
    return figure(traces, 360, xaxis=seconds, yaxis={"title": "mean P@1"}, showlegend=True)


def growth_lines() -> go.Figure:
    counts = list(range(2, 17))
    labels = {
        "mat-mpsr": "mat-mpsr: N − 1",
        "pivot": "pivot: 2(N − 1)",
        "direct": "direct, supervised: N(N − 1)",
    }
    traces = [
        {
            "x": counts,
            "y": [Config.model_validate({"method": method}).map_count(n) for n in counts],
            "name": label,
            "line": {"color": entry_colour(index)},
        }
        for index, (method, label) in enumerate(labels.items())
    ]
    return figure(traces, 360, xaxis={"title": "languages, N"}, yaxis={"title": "maps to learn"})
