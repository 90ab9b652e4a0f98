"""The figures of a comparison: who wins, on which pairs, and at which word frequencies.

Each is laid out to be read at the width of one column of a paper.
"""

import pandas as pd
import plotly.graph_objects as go

from umwe.analysis.comparison.scores import Comparison
from umwe.core.settings.methods import METHODS
from umwe.figures.style import NEUTRAL, entry_colour, figure
from umwe.figures.text import for_plot

ACCURACY = "top-1 accuracy (P@1), %"
CELL, DARKEST = 0.94, 0.6  # Shares of a cell's room, and of a colour, which black text must suit.
SMALLEST_FULL_SHADE = 2  # In points, so that a tiny difference never looks dark.


def entry_colours(comparison: Comparison) -> dict[str, str]:
    """Give each method's first entry the method's colour, and further entries other colours."""
    colours: dict[str, str] = {}
    for index, entry in enumerate(comparison.entries):
        record = comparison.view_of(entry).record
        own = METHODS[record.config.method].colour
        colours[entry] = entry_colour(index) if record.imported or own in colours.values() else own
    return colours


def accuracy_dots(comparison: Comparison, titles: dict[str, str] | None = None) -> go.Figure:
    """Draw each entry's mean P@1, with the 95% interval of its difference from the first.

    `titles` gives the entries other names than their own.
    """
    standings, colours = comparison.standings(), entry_colours(comparison)
    traces = [
        {
            "x": [row["p1"]],
            "y": [for_plot(titles[str(entry)] if titles else entry)],
            "mode": "markers+text",
            "text": [f"{row['p1']:.1f}"],
            "textposition": "top center",
            "cliponaxis": False,
            "marker": {"size": 9, "color": colours[entry]},
            "error_x": {"array": [row["high"] - row["p1"]], "arrayminus": [row["p1"] - row["low"]]},
        }
        for entry, row in standings.iterrows()
    ]
    chart = figure(
        traces,
        70 + 32 * len(traces),
        showlegend=False,
        xaxis={"title": ACCURACY},
        yaxis={"type": "category", "range": [len(traces) - 0.5, -0.8], "showgrid": False},
    )
    first, line = standings["p1"].iloc[0], {"color": NEUTRAL, "dash": "dot", "width": 1}
    ends = {"x0": first, "x1": first, "y0": 0, "y1": len(traces) - 0.5}
    return chart.add_shape(type="line", line=line, layer="below", **ends)


def difference_matrix(comparison: Comparison, a: str, b: str) -> go.Figure:
    """Draw A's P@1 less B's for each pair. A clear difference takes the colour of its winner."""
    cells, colours = comparison.difference(a, b).reset_index(), entry_colours(comparison)
    languages, names = comparison.languages, list(map(for_plot, comparison.languages))
    scale = [(0, colours[b]), (0.5, "#F2F2F2"), (1, colours[a])]
    # The cells are bars, since a heat map would be a bitmap inside a PDF.
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [CELL] * len(cells),
        "base": cells["target"].map(languages.index) - CELL / 2,
        "y": cells["source"].map(languages.index),
        "width": CELL,
        "text": cells["difference"].map("{:+.1f}".format),
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textfont": {"color": "black"},
        "hoverinfo": "text",
        "marker": {"color": DARKEST * shade(cells), "colorscale": scale, "cmin": -1, "cmax": 1},
    }
    ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    axis = ticks | {"showgrid": False, "zeroline": False}
    return figure(
        [bars],
        260,
        barmode="overlay",
        xaxis=axis | {"title": "into", "side": "top", "range": [-0.5, len(names) - 0.5]},
        yaxis=axis | {"title": "from", "range": [len(names) - 0.5, -0.5]},
    )


def shade(differences: pd.DataFrame) -> pd.Series:
    """Scale differences to lie between -1 and 1, with 0 for those that are not clear."""
    reach = max(differences["difference"].abs().max(), SMALLEST_FULL_SHADE)
    return differences["difference"].where(differences["clear"], 0) / reach


def frequency_lines(bands: pd.DataFrame, colours: dict[str, str]) -> go.Figure:
    """Draw the columns of `Comparison.by_frequency()` that `colours` names, labelled at the end."""
    ticks = [
        str(band).replace(",000", "k").replace(",001", "k").replace("–", "–<br>")
        for band in bands.index
    ]
    traces = [
        {
            "x": ticks,
            "y": bands[name],
            "name": for_plot(name),
            "mode": "lines+markers",
            "line": {"color": colour},
            "error_y": {"array": bands.get(f"{name} SD")},
        }
        for name, colour in colours.items()
    ]
    chart = figure(
        traces,
        380,
        showlegend=False,
        xaxis={"title": "frequency rank of the source word", "type": "category", "tickangle": 0},
        yaxis={"title": ACCURACY},
    )
    # Labels go by turns above and below the lines' ends, which may be close together.
    for place, name in enumerate(bands[list(colours)].iloc[-1].nlargest(len(colours)).index):
        chart.add_annotation(
            x=len(ticks) - 1,
            y=bands[name].iloc[-1],
            text=for_plot(name),
            showarrow=False,
            xanchor="left",
            yanchor="top" if place % 2 else "bottom",
            xshift=4,
        )
    return chart
