"""A projected cloud as a figure."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from umwe.analysis.projection.layout import Projection
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.core.linalg import Matrix, Rows
from umwe.data.dictionaries.collection import Gold
from umwe.data.languages import language_name
from umwe.figures.style import BAD, BARE, GOOD, NEUTRAL, Trace, colour, figure, segments
from umwe.figures.text import for_plot
from umwe.ui.space.label_placement import spread_labels

COLOURINGS = ["language", "frequency", "right or wrong", "hubness"]
HEIGHT = 490
LABEL_CANDIDATES = 1500


class Drawing(NamedTuple):
    figure: go.Figure
    members: list[Rows]
    """The cloud's points in each of the first traces."""
    labelled: Rows

    def selected(self, points: Sequence[dict[str, Any]]) -> Rows:
        found = ((p["curve_number"], p["point_index"]) for p in points)
        sizes = list(map(len, self.members))
        return np.unique(
            [self.members[c][i] for c, i in found if c < len(sizes) and i < sizes[c]]
        ).astype(int)


def draw(
    cloud: PointCloud,
    flat: Projection,
    found: pd.DataFrame,
    colouring: str,
    labels: bool,
    lines: bool,
    gold: Gold,
    width: int,
) -> Drawing:
    at, points, languages = flat.coordinates, cloud.points, cloud.view.languages
    solid, texts = at.shape[1] == 3, np.array([for_plot(word) for word in points["word"]], object)
    size = float(np.clip(330 / len(at) ** 0.5, 2, 9)) * (0.6 if solid else 1)
    groups = list(_groups(cloud, colouring, gold))
    traces = [
        _marks(at[rows])
        | {
            "mode": "markers",
            "name": name,
            "showlegend": len(groups) > 1,
            "text": texts[rows]
            if colouring == "language"
            else texts[rows] + " · " + points["language"].to_numpy()[rows],
            "hoverinfo": "text+name" if len(groups) > 1 else "text",
            "marker": {"size": size, "opacity": 0.3 if len(found) else 0.75} | marker,
        }
        for name, rows, marker in groups
    ]
    if lines and not len(found):
        traces.append(_segments(*at[cloud.links()]))

    # Frequent words first, taking the languages in turn so that none has all the labels.
    rank = points["frequency_rank"].to_numpy()
    lots = np.random.default_rng(0).random(len(at))
    order = np.lexsort((lots, rank // 50))[: LABEL_CANDIDATES * labels]
    order = order[[len(word) > 2 for word in points["word"].to_numpy()[order]]]
    spots, words, needed = at[order], texts[order].tolist(), 0
    inks: Sequence[str | None] = [None] * len(order)
    if len(found):
        places = flat.locate(cloud, found)
        traces += _search_traces(found, places, languages)
        named = (found["rank"] <= (found["searched"].nunique() <= 4)).to_numpy()
        spots, needed = places[named], int(named.sum())
        words = [f"<b>{for_plot(word)}</b>" for word in found["word"][named]]
        inks = [colour(language, languages) for language in found["language"][named]]
    extent = np.concatenate([at, spots])[:, :2]
    notes, ranges = spread_labels(spots[:, :2], words, (width, HEIGHT - 40), inks, extent, needed)
    placed = {(note["x"], note["y"]) for note in notes}
    kept = np.array([tuple(spot[:2]) in placed for spot in spots.tolist()], bool)
    layout: dict[str, Any] = {
        "legend": {"orientation": "h", "y": 0, "yanchor": "top", "x": 0, "itemsizing": "constant"}
    }
    if solid:
        depths = spots[kept, 2].tolist()[: max(needed, 20)]
        notes = [note | {"z": z} for note, z in zip(notes, depths)]
        hidden = {f"{axis}axis": {"visible": False} for axis in "xyz"}
        layout["scene"] = hidden | {
            "annotations": notes,
            "camera": {"eye": {"x": 0, "y": -0.3, "z": 1.3}},
        }
    else:
        layout |= {"annotations": notes, "dragmode": "lasso", "hovermode": "closest"}
        layout |= {"xaxis": BARE | {"range": ranges[0]}, "yaxis": BARE | {"range": ranges[1]}}
    labelled = order[kept] if not len(found) and kept.any() else np.arange(min(len(at), 50))
    return Drawing(figure(traces, HEIGHT, **layout), [rows for _, rows, _ in groups], labelled)


def _groups(
    cloud: PointCloud, colouring: str, gold: Gold
) -> Iterator[tuple[str, Rows, dict[str, Any]]]:
    everyone, view = np.arange(len(cloud.points)), cloud.view
    if colouring == "language":
        for language in cloud.languages:
            failed = "" if language in view.good_languages else " (not aligned)"
            name = for_plot(language_name(language)) + failed
            yield name, everyone[cloud.span(language)], {"color": colour(language, view.languages)}
    elif colouring == "right or wrong":
        marks = cloud.correctness(gold)
        first, second = map(for_plot, view.languages[:2])
        names = {
            "untested": "not tested",
            "right": f"right, into {first} (or from {first} into {second})",
            "wrong": "wrong",
        }
        for (mark, name), ink in zip(names.items(), (NEUTRAL, GOOD, BAD)):
            yield name, everyone[marks == mark], {"color": ink}
    else:
        values = (
            cloud.hubness() if colouring == "hubness" else cloud.points["frequency_rank"].to_numpy()
        )
        title = (
            "mean cosine to 10 foreign neighbours" if colouring == "hubness" else "frequency rank"
        )
        bar = {"title": {"text": title, "side": "right"}, "thickness": 10, "len": 0.8}
        yield "", everyone, {"color": values, "colorscale": "Viridis", "colorbar": bar}


def _marks(at: Matrix) -> Trace:
    return {"type": "scatter3d" if at.shape[1] == 3 else "scattergl"} | dict(zip("xyz", at.T))


def _segments(starts: Matrix, ends: Matrix) -> Trace:
    return _marks(ends) | segments(starts, ends)


def _search_traces(found: pd.DataFrame, places: Matrix, languages: list[str]) -> list[Trace]:
    homes = dict(zip(found["searched"][found["rank"] == 0], places[found["rank"] == 0]))
    best = ((found["rank"] == 1) & found["searched"].isin(homes)).to_numpy()
    starts = np.array([homes[word] for word in found["searched"][best]], np.float32).reshape(
        -1, places.shape[1]
    )
    marks = _marks(places) | {
        "mode": "markers",
        "name": "found",
        "showlegend": False,
        "text": [f"{for_plot(w)} · cosine {c:.2f}" for w, c in zip(found["word"], found["cosine"])],
        "hoverinfo": "text",
        "marker": {
            "size": np.where(found["rank"] <= 1, 12, 8) / (places.shape[1] - 1),
            "color": [colour(language, languages) for language in found["language"]],
            "line": {"color": "white", "width": 1},
        },
    }
    return [_segments(starts, places[best]), marks]
