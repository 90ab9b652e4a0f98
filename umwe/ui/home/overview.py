"""The home page's picture: a few words and their translations, before and after alignment."""

import numpy as np
import plotly.graph_objects as go

from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.linalg import Matrix, principal_axes
from umwe.data.languages import language_name
from umwe.figures.style import Trace, colour, figure
from umwe.figures.text import for_plot

WORDS = ["dog", "water", "music"]  # A plane can keep three groups apart.


def before_and_after(view: View) -> go.Figure:
    """Each half is a PCA of the same words. The translations are the run's own."""
    first, *others = view.languages
    words = {first: WORDS}
    words |= {x: list(rank_translations(view, WORDS, first, x, 1)["translation"]) for x in others}
    before = {
        x: view.unit_vectors(x, np.array([view.vocabulary(x).rows[w] for w in words[x]]))
        for x in words
    }
    after = {x: vectors @ view.alignment.shared(x) for x, vectors in before.items()}
    left, right = _flatten(before), _flatten(after)

    def dots(language: str, points: Matrix, half: str) -> Trace:
        return {
            "x": points[:, 0],
            "y": points[:, 1],
            "xaxis": f"x{half}",
            "yaxis": f"y{half}",
            "text": [for_plot(word) for word in words[language]],
            "name": language_name(language),
            "legendgroup": language,
            "showlegend": not half,
            "mode": "markers" if half else "markers+text",
            "textposition": "top center",
            "marker": {"color": colour(language), "size": 11, "opacity": 0.85},
            "hoverinfo": "text+name",
        }

    traces = [dots(x, left[i], "") for i, x in enumerate(words)]
    traces += [dots(x, right[i], "2") for i, x in enumerate(words)]
    notes = [
        {
            "x": x,
            "y": y,
            "xref": "x2",
            "yref": "y2",
            "showarrow": False,
            "yshift": 30,
            "text": _together(group),
        }
        for (x, y), group in zip(right.mean(0).tolist(), zip(*words.values()))
    ]
    titles = {
        0.23: "<b>Before:</b> each language in its own space",
        0.77: "<b>After:</b> one space",
    }
    on_paper = {"y": 1, "yanchor": "bottom", "xanchor": "center", "xref": "paper", "yref": "paper"}
    notes += [{"x": x, "text": text, "showarrow": False, **on_paper} for x, text in titles.items()]
    frame = {"showticklabels": False, "showgrid": False, "zeroline": False, "fixedrange": True}
    shade = {"type": "rect", "xref": "paper", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    shade |= {"fillcolor": "rgba(138,143,152,0.08)", "line": {"width": 0}}
    return figure(
        traces,
        height=290,
        annotations=notes,
        shapes=[shade | {"x0": start, "x1": start + 0.48} for start in (0, 0.52)],
        margin={"l": 2, "r": 2, "t": 24, "b": 0},
        legend={"orientation": "h", "y": -0.02, "yanchor": "top", "x": 0.5, "xanchor": "center"},
        xaxis=frame | {"domain": [0, 0.48], "range": [-0.1, 1.1]},
        xaxis2=frame | {"domain": [0.52, 1], "range": [-0.25, 1.25], "anchor": "y2"},
        yaxis=frame | {"range": [-0.1, 1.15]},
        yaxis2=frame | {"range": [-0.1, 1.25], "anchor": "x2"},
    )


def _flatten(vectors: dict[str, Matrix]) -> Matrix:
    """(languages, words, 2), within the unit square."""
    stacked = np.concatenate(list(vectors.values()))
    points = stacked @ principal_axes(stacked, 2)
    return ((points - points.min(0)) / np.ptp(points, axis=0)).reshape(len(vectors), -1, 2)


def _together(words: tuple[str, ...]) -> str:
    return "<br>".join(for_plot(" · ".join(half)) for half in (words[:3], words[3:]))
