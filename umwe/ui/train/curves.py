"""The training curves of one run, with others laid over them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go

from umwe.figures.style import NEUTRAL, Trace, colour, entry_colour, figure
from umwe.figures.text import for_plot
from umwe.runs.record import Event, Phase, Record

MOST_POINTS = 400
PHASE_LABELS: dict[Phase, str] = {"verdict": "", "rescue": "<br>rescue", "mpsr": "MPSR"}
DASHES = ["solid", "dot", "dash", "dashdot", "longdash"]


class Panel(NamedTuple):
    title: str
    explanation: str
    metrics: dict[str, str]
    chance: float | None = None


class History(NamedTuple):
    record: Record
    events: Sequence[Event]


PANELS = [
    Panel(
        "Agreement of each pair",
        "How well two languages' frequent words match each other, with no dictionary. It jumps "
        "when they snap together. The star is the checkpoint that refinement goes on from.",
        {"agreement": ""},
    ),
    Panel(
        "Loss",
        "The discriminators try to tell real words from converted ones, and the maps try to fool "
        "them. At the chance line they could only guess. Failed runs' losses look alike.",
        {"discriminator_loss": "discriminators", "map_loss": "maps"},
        math.log(2),
    ),
    Panel(
        "P@1, for watching only",
        "The percentage of words whose first candidate is in the dictionary, among the 2,000 most "
        "frequent words only, so it runs high. Training never sees it.",
        {"p1": ""},
    ),
    Panel(
        "Discriminators' accuracy",
        "The share of real and converted words that a language's discriminator tells apart.",
        {"discriminator_accuracy": ""},
        0.5,
    ),
    Panel(
        "Orthogonality error",
        "How far the maps are from pure rotations: the norm of M Mᵀ − I.",
        {"orthogonality": "maps"},
    ),
    Panel(
        "MPSR loss",
        "The mean squared distance between the two sides of the induced lexica. It can rise as "
        "rarer words come in.",
        {"mpsr_loss": "loss"},
    ),
    Panel(
        "Lexicon sizes",
        "For each pair, the words that are each other's best match. Refinement learns from these.",
        {"lexicon": ""},
    ),
]


def curve_figure(panel: Panel, histories: Mapping[str, History]) -> go.Figure | None:
    """The first history is the run in view, whose phases are marked."""
    traces = [
        trace
        for index, (name, history) in enumerate(histories.items())
        for trace in _traces(panel, history, index, name if len(histories) > 1 else "")
    ]
    if not traces:
        return None
    events = next(iter(histories.values())).events
    shapes = _phase_lines(events)
    if panel.chance is not None:
        across = {"xref": "paper", "x0": 0, "x1": 1, "y0": panel.chance, "y1": panel.chance}
        shapes.append(_line("chance", {"textposition": "end", "yanchor": "bottom"}, across))
    if "agreement" in panel.metrics:
        traces.append(_chosen(events))
    return figure(
        traces,
        height=230,
        shapes=shapes,
        xaxis={"ticksuffix": " s", "rangemode": "tozero"},
        showlegend=True,
    )


def _traces(panel: Panel, history: History, index: int, run: str) -> list[Trace]:
    languages, traces, listed = list(history.record.inputs), [], set()
    for place, (metric, label) in enumerate(panel.metrics.items()):
        events = [event for event in history.events if metric in event.values]
        events = events[:: -(len(events) // MOST_POINTS + 1)][::-1]
        for series in dict.fromkeys(name for event in events for name in event.values[metric]):
            points = [
                (e.seconds, e.values[metric][series]) for e in events if series in e.values[metric]
            ]
            # A pair takes the colour of the language that comes later in the run.
            named = [name for name in languages if name in series.split("-")]
            owner = label or (named[-1] if named else series)
            ink = colour(owner, languages) if named and not label else entry_colour(place)
            traces.append(
                {
                    "x": [x for x, _ in points],
                    "y": [y for _, y in points],
                    "name": for_plot(owner),
                    "legendgroup": owner,
                    "showlegend": index == 0 and owner not in listed,
                    "mode": "lines+markers" if len(points) < 6 else "lines",
                    "line": {"color": ink, "width": 1.6, "dash": DASHES[index % len(DASHES)]},
                    "marker": {"size": 5},
                    "meta": for_plot(f"{run} {label or series}"),
                    "hovertemplate": "%{meta}: %{y:.4~r} at %{x:.1f} s<extra></extra>",
                }
            )
            listed.add(owner)
    return traces


def _phase_lines(events: Sequence[Event]) -> list[dict[str, Any]]:
    starts = {event.phase: event.seconds for event in reversed(events)}
    where = {"textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "top"}
    return [
        _line(
            label,
            where,
            {"yref": "paper", "y0": 0, "y1": 1, "x0": starts[phase], "x1": starts[phase]},
        )
        for phase, label in PHASE_LABELS.items()
        if phase in starts
    ]


def _line(text: str, where: dict[str, Any], ends: dict[str, Any]) -> dict[str, Any]:
    label = {"text": text, "font": {"size": 10, "color": NEUTRAL}, **where}
    return {
        "type": "line",
        "line": {"color": NEUTRAL, "width": 1, "dash": "dot"},
        "label": label,
        **ends,
    }


def _chosen(events: Sequence[Event]) -> Trace:
    names = {name for event in events for name in event.chosen}
    kept = [event for event in events if event.checkpoint in names]
    return {
        "x": [event.seconds for event in kept],
        "y": [max(event.values["agreement"].values()) for event in kept],
        "text": [f"chosen checkpoint, step {event.step}" for event in kept],
        "name": "chosen",
        "mode": "markers",
        "marker": {"symbol": "star", "size": 13, "color": NEUTRAL},
        "hoverinfo": "text",
        "showlegend": False,
    }
