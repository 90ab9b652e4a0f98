"""A run's training curves: which there are, their points, and a figure of each over some runs."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import plotly.graph_objects as go

from umwe.figures.style import NEUTRAL, Trace, colour, entry_colour, figure
from umwe.figures.text import for_plot
from umwe.runs.record import Event

MOST_POINTS = 300
DASHES = ["solid", "dot", "dash", "dashdot", "longdash"]


class Chart(NamedTuple):
    """One chart of a run's log."""

    title: str
    explanation: str
    metrics: dict[str, str]
    """Each logged metric and its line's name. One with no name gets a line for each language."""
    axis: str = "step"
    """What runs along the chart: "step", "round" or "seconds"."""
    chance: float | None = None


class Line(NamedTuple):
    """One line of a chart."""

    name: str
    colour: str
    x: list[float]
    y: list[float]


class History(NamedTuple):
    """What a figure needs of one run."""

    languages: Sequence[str]
    events: Sequence[Event]


AGREEMENT = Chart(
    "Agreement",
    "How closely a language's words match the others'. It jumps when they snap together.",
    {"agreement": ""},
)
LOSSES = Chart(
    "Adversarial losses",
    "Discriminators tell real words from mapped ones. The maps try to fool them.",
    {"discriminator_loss": "discriminators", "map_loss": "maps"},
    chance=math.log(2),
)
ACCURACY = Chart(
    "Top-1 accuracy (P@1), for watching only",
    "The percentage of words whose first translation is in the test dictionary. It covers only "
    "the 2,000 most frequent words, so it runs high. Training never sees it.",
    {"p1": ""},
    "seconds",
)
DISCRIMINATOR_ACCURACY = Chart(
    "Discriminators' accuracy",
    "The share of real and mapped words that each language's discriminator tells apart.",
    {"discriminator_accuracy": ""},
    chance=0.5,
)
ORTHOGONALITY = Chart(
    "Orthogonality error",
    "How far the maps are from pure rotations: the norm of M Mᵀ − I.",
    {"orthogonality": "maps"},
)
REFINEMENT_LOSS = Chart(
    "Refinement loss",
    "The mean squared distance between matched words. It can rise as rarer words come in.",
    {"mpsr_loss": "loss"},
    "round",
)
MATCHED_WORDS = Chart(
    "Matched words",
    "Words that are each other's best match, per pair. Refinement learns from these.",
    {"lexicon": ""},
    "round",
)
CHARTS = [
    AGREEMENT,
    LOSSES,
    REFINEMENT_LOSS,
    MATCHED_WORDS,
    ACCURACY,
    DISCRIMINATOR_ACCURACY,
    ORTHOGONALITY,
]


def chart_lines(chart: Chart, history: History) -> list[Line]:
    """Return a chart's lines. A language's line is the mean over the pairs that it is in."""
    lines = []
    for place, (metric, name) in enumerate(chart.metrics.items()):
        events = [event for event in history.events if metric in event.values]
        events = events[:: -(len(events) // MOST_POINTS + 1)][::-1]  # The newest is always kept.
        points = defaultdict(list)
        for event in events:
            x = event.seconds if chart.axis == "seconds" else event.step or 0
            for owner, values in _by_owner(event.values[metric], name, history.languages).items():
                points[owner].append((x, fmean(values)))
        for owner, pairs in points.items():
            is_language = not name and owner in history.languages
            ink = colour(owner, history.languages) if is_language else entry_colour(place)
            lines.append(Line(owner, ink, [x for x, _ in pairs], [y for _, y in pairs]))
    return lines


def curve_figure(chart: Chart, histories: Mapping[str, History]) -> go.Figure | None:
    """Draw a chart of some runs, by their names, or return None if none of them logged it.

    Each run has its own dashes. The first run's lines are labelled at their ends.
    """
    lines = {run: chart_lines(chart, history) for run, history in histories.items()}
    traces = [
        _trace(line, run, DASHES[index % len(DASHES)])
        for index, (run, of_run) in enumerate(lines.items())
        for line in of_run
    ]
    if not traces:
        return None
    labelled = next(of_run for of_run in lines.values() if of_run)
    values = [y for trace in traces for y in trace["y"]]
    drawn = figure(
        traces,
        height=250,
        showlegend=False,
        annotations=_end_labels(labelled, max(values) - min(values)),
        margin={"l": 0, "r": 28 + 7 * max(len(line.name) for line in labelled), "t": 8, "b": 0},
        xaxis={"title": chart.axis, "dtick": 1 if chart.axis == "round" else None},
    )
    if chart.chance is not None:
        drawn.add_hline(chart.chance, line_dash="dot", line_color=NEUTRAL, annotation_text="chance")
    return drawn


def _by_owner(
    values: Mapping[str, float], name: str, languages: Sequence[str]
) -> dict[str, list[float]]:
    """Sort one event's values, which are keyed by language or pair, into the lines they feed."""
    owned = defaultdict(list)
    for series, value in values.items():
        named = [language for language in series.split("-") if language in languages]
        for owner in [name] if name else named or [series]:
            if math.isfinite(value):
                owned[owner].append(value)
    return owned


def _trace(line: Line, run: str, dash: str) -> Trace:
    return {
        "x": line.x,
        "y": line.y,
        "mode": "lines+markers" if len(line.x) < 6 else "lines",
        "line": {"color": line.colour, "width": 2, "dash": dash},
        "meta": for_plot(f"{run}, {line.name}"),
        "hovertemplate": "%{meta}: %{y:.4~r}<extra></extra>",
    }


def _end_labels(lines: Sequence[Line], span: float) -> list[dict[str, Any]]:
    """Name each line in the right margin at its last value, moved down where two would overlap."""
    labels, ceiling = [], math.inf
    for line in sorted(lines, key=lambda line: -line.y[-1]):
        height = min(line.y[-1], ceiling)
        ceiling = height - span / 12
        text = f'<span style="color:{line.colour}">●</span> {for_plot(line.name)}'
        place = {"xref": "paper", "x": 1, "xanchor": "left", "y": height, "showarrow": False}
        labels.append({"text": text, **place})
    return labels
