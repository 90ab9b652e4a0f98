"""An atlas as a figure for a paper: its topics, its languages, or its errors."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from umwe.analysis.projection.atlas import Atlas
from umwe.data.display import usual_capitals
from umwe.data.languages import language_name
from umwe.figures.style import BAD, BARE, GOOD, Trace, colour, entry_colour, figure
from umwe.figures.text import for_plot

# More dots than this would make a vector file slow to open.
MOST_DOTS = 9000


def atlas_figure(
    atlas: Atlas, by_language: bool = False, tests: pd.DataFrame | None = None
) -> go.Figure:
    """Draw the meanings by region, or the frequent words `by_language`, or the mapped `tests`."""
    cloud = atlas.cloud
    if tests is not None:
        shares = tests.groupby("point")["wrong"].mean()
        traces = [
            _dots(atlas, shares.index[shares <= 0.5], "usually right", GOOD),
            _dots(atlas, shares.index[shares > 0.5], "usually wrong", BAD),
        ]
    elif by_language or atlas.regions is None:
        each = MOST_DOTS // len(cloud.languages)
        traces = [
            _dots(atlas, cloud.span(x), language_name(x), colour(x, cloud.languages), each)
            for x in cloud.languages
        ]
    else:
        owners = atlas.regions.containing(atlas.places[atlas.meaning_points])
        traces = [
            _dots(atlas, atlas.meaning_points[owners == region], "", entry_colour(region))
            for region in range(len(atlas.regions))
        ]
    centres = atlas.regions.centres.tolist() if atlas.regions else []
    names = [
        {"x": x, "y": y, "text": for_plot(usual_capitals(words[0], atlas.anchor))}
        | {"showarrow": False, "bgcolor": "rgba(255,255,255,0.6)", "font": {"color": "#1A1A1A"}}
        for (x, y), words in zip(centres, atlas.region_names(atlas.anchor))
        if words
    ]
    return figure(traces, 560, annotations=names, xaxis=BARE, yaxis=BARE | {"scaleanchor": "x"})


def _dots(
    atlas: Atlas,
    points: "np.ndarray | pd.Index | slice",
    name: str,
    ink: str,
    most: int = MOST_DOTS,
) -> Trace:
    places = atlas.places[points][:most].astype(float).round(4)
    return {
        "x": places[:, 0],
        "y": places[:, 1],
        "text": [for_plot(word) for word in atlas.cloud.points["word"].to_numpy()[points][:most]],
        "hoverinfo": "text",
        "mode": "markers",
        "name": for_plot(name),
        "showlegend": bool(name),
        "marker": {"color": ink, "size": 3, "opacity": 0.7},
    }
