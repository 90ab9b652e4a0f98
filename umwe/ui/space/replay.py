"""The replay as a figure, with a slider and a play button that need no server."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.projection.replay import Replay, replay
from umwe.data.dictionaries.collection import Gold
from umwe.data.languages import language_name
from umwe.figures.style import BARE, NEUTRAL, Trace, colour, entry_colour, figure
from umwe.figures.text import for_plot
from umwe.runs.folder import RunFolder
from umwe.runs.record import Event
from umwe.runs.status import caption
from umwe.ui.common.plots import show
from umwe.ui.common.saving import offer_figure
from umwe.ui.common.text import plain
from umwe.ui.space.label_placement import spread_labels

FRAME_MS = 650
HOW = (
    "The first language's words stand still in the middle. Their translations wait on the ring, "
    "and turn there, until a map brings them nearer to one than chance would. Every stop is a "
    "real checkpoint, under this one fixed projection."
)


def load(run: RunFolder, gold: Gold) -> tuple[Replay | None, Gold]:
    """Return a run's replay and its dictionaries. A recorded replay has the bundled ones."""
    gold = gold if run.has_checkpoints else Gold()
    return replay(run, gold), gold


def show_replay(run: RunFolder, gold: Gold, key: str, compact: bool = False) -> None:
    with st.spinner("Projecting the checkpoints"):
        found, gold = load(run, gold)
    if not found:
        st.info(
            "This run has no checkpoints to replay. Imported runs never do. Train one of your own."
        )
        return
    record, events = run.record(), run.events()
    identity = (
        "replay figure",
        record.id,
        len(events),
        found.coordinates.tobytes(),
        record.state,
        gold,
        compact,
        st.context.theme.type,
    )
    chart = in_memory(
        identity, lambda: animated(found, events, list(record.inputs), compact), lambda _: 2**21
    )
    show(chart, key)
    about = (
        f"{run.name}: {caption(record)}. Words: its surest translations, or where it has none, "
        f"those of {gold.name}."
    )
    unlinked = [x for x, linked in zip(found.languages, found.linked) if not linked]
    st.caption(
        plain(
            f"{about} {'' if compact else HOW}"
            + f" For {', '.join(unlinked)} there are none, so those are just frequent words."
            * bool(unlinked)
        )
    )
    if not compact:
        offer_figure(chart, key, about)


def show_latest(run: RunFolder, gold: Gold) -> None:
    """The light version: the newest checkpoint alone."""
    st.markdown("**The space so far**", help=f"{HOW} The Space page replays them all.")
    if not (found := load(run, gold)[0]):
        st.caption("No checkpoint yet.")
        return
    x, y = _ranges(found)
    traces = _clouds(found, -1, list(run.record().inputs), 5)
    show(
        figure(traces, 230, showlegend=False, xaxis=BARE | {"range": x}, yaxis=BARE | {"range": y}),
        "latest",
    )


def animated(found: Replay, events: list[Event], languages: list[str], compact: bool) -> go.Figure:
    curves, names = _curves(events), [_name(event) for event in found.events]

    def moving(frame: int) -> list[Trace]:
        cursor = {"x": [found.events[frame].seconds] * 2, "y": [0, 1], "xaxis": "x2", "yaxis": "y3"}
        cursor |= {
            "mode": "lines",
            "line": {"color": NEUTRAL, "width": 2},
            "showlegend": False,
            "hoverinfo": "skip",
        }
        return [*_clouds(found, frame, languages, 7 if compact else 9), cursor]

    def places(frame: int) -> list[Trace]:
        return [{"x": list(trace["x"]), "y": list(trace["y"])} for trace in moving(frame)]

    motion = {
        "mode": "immediate",
        "frame": {"duration": FRAME_MS, "redraw": False},
        "transition": {"duration": FRAME_MS - 150},
    }
    jump = motion | {"frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}}
    buttons = [
        {"label": "▶ Play", "method": "animate", "args": [None, motion | {"fromcurrent": True}]},
        {"label": "Pause", "method": "animate", "args": [[None], jump]},
    ]
    steps = [
        {"label": name, "method": "animate", "args": [[str(n)], jump]}
        for n, name in enumerate(names)
    ]
    x, y = _ranges(found)
    corners, anchor = np.array([x, y]).T, found.coordinates[0, 0]
    texts, size = list(map(for_plot, found.words[0])), (330, 270) if compact else (740, 380)
    notes, _ = spread_labels(
        anchor, texts, size, [None] * len(texts), corners, 0, 5 if compact else 24, margin=0
    )
    play = {
        "type": "buttons",
        "buttons": buttons,
        "direction": "right",
        "showactive": False,
        "x": 0,
        "xanchor": "left",
        "y": -0.14,
        "yanchor": "top",
        "bgcolor": "#E8EAEE",
        "font": {"color": "#1A1A1A", "size": 14},
    }
    slider = {
        "y": -0.06,
        "ticklen": 4,
        "currentvalue": {"font": {"size": 15, "color": NEUTRAL}},
        "font": {"color": "rgba(0,0,0,0)"},
        "transition": {"duration": 0},
    }
    # Never so narrow that the drift of a failed game looks like a jump.
    low = min(curves[-1]["y"], default=0) - 0.01
    high = max([low + 0.14, *curves[-1]["y"]]) + 0.01
    start = 0.3 if compact else 0.15
    layout: dict[str, Any] = {
        "xaxis": BARE | {"domain": [0, 0.62], "range": x},
        "yaxis": BARE | {"range": y},
        "xaxis2": {
            "domain": [0.7, 1],
            "anchor": "y4",
            "ticksuffix": " s",
            "range": [0, events[-1].seconds * 1.02],
        },
        "yaxis2": {"domain": [0.55, 1], "anchor": "x2", "title": "loss"},
        "yaxis4": {"domain": [0, 0.45], "anchor": "x2", "title": "agreement", "range": [low, high]},
        "yaxis3": {"domain": [0, 1], "anchor": "x2", "range": [0, 1], "visible": False},
        "annotations": notes,
        "plot_bgcolor": "rgba(0,0,0,0)",  # The cursor has axes of its own, over the curves.
        "margin": {"l": 0, "r": 8, "t": 8, "b": 100},
        "updatemenus": [play],
        "sliders": [slider | {"steps": steps, "x": start, "len": 1 - start}],
    }
    chart = figure([*moving(0), *curves], 420 if compact else 520, **layout)
    chart.frames = [{"name": str(n), "data": places(n)} for n in range(len(names))]
    return chart


def _name(event: Event) -> str:
    return f"MAT, step {event.step:,}" if event.phase == "mat" else f"MPSR, round {event.step}"


def _ranges(found: Replay) -> list[list[float]]:
    low = np.nanmin(found.coordinates, axis=(0, 1, 2))
    high = np.nanmax(found.coordinates, axis=(0, 1, 2))
    return np.column_stack([low - 0.06 * (high - low), high + 0.06 * (high - low)]).tolist()


def _clouds(found: Replay, frame: int, languages: list[str], size: int) -> list[Trace]:
    at = found.coordinates[frame].astype(float).round(3)
    return [
        {
            "x": points[:, 0],
            "y": points[:, 1],
            "mode": "markers",
            "name": for_plot(language_name(language) if size > 8 else language),
            "text": list(map(for_plot, words)),
            "hoverinfo": "text+name",
            "marker": {"color": colour(language, languages), "size": size, "opacity": 0.8},
        }
        for language, words, points in zip(found.languages, found.words, at)
    ]


def _curves(events: list[Event]) -> list[Trace]:
    shown = {
        "discriminator_loss": ("discriminators", "y2"),
        "map_loss": ("maps", "y2"),
        "mpsr_loss": ("MPSR", "y2"),
        "agreement": ("agreement", "y4"),
    }
    traces = []
    for number, (metric, (name, axis)) in enumerate(shown.items()):
        logged = [event for event in events if metric in event.values]
        logged = logged[:: len(logged) // 400 + 1]
        means = [float(np.mean(list(event.values[metric].values()))) for event in logged]
        line = {"color": entry_colour(number), "width": 2}
        traces.append(
            {
                "x": [e.seconds for e in logged],
                "y": means,
                "xaxis": "x2",
                "yaxis": axis,
                "name": name,
                "mode": "lines",
                "line": line,
                "showlegend": axis == "y2",
            }
        )
    return traces
