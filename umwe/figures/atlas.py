"""An atlas as a figure for a paper: its topics, its languages, or its errors."""

from typing import Any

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
# As shares of a figure that is one column wide.
LETTER_WIDTH, LINE_HEIGHT = 0.023, 0.05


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
    return figure(traces, 560, annotations=_region_names(atlas), xaxis=BARE, yaxis=BARE)


def _region_names(atlas: Atlas) -> list[dict[str, Any]]:
    """Name each region by one word, unless that would cover an earlier name in a narrow figure."""
    centres = atlas.regions.centres if atlas.regions else np.zeros((0, 2))
    boxes: list[tuple[np.ndarray, np.ndarray]] = []
    names = []
    for centre, words in zip(centres, atlas.region_names(atlas.anchor)):
        text = usual_capitals(words[0], atlas.anchor) if words else ""
        half = np.ptp(atlas.places, axis=0) * [LETTER_WIDTH * len(text), LINE_HEIGHT] / 2
        if text and not any((abs(centre - other) < half + size).all() for other, size in boxes):
            boxes.append((centre, half))
            names.append({"x": float(centre[0]), "y": float(centre[1]), "text": for_plot(text)})
    look = {"showarrow": False, "bgcolor": "rgba(255,255,255,0.6)", "font": {"color": "#1A1A1A"}}
    return [name | look for name in names]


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
