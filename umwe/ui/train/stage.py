"""Train's stage: the phases, the map, two curves and the watched words, live or as a replay."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.projection.followed_words import WatchedWord, watch_words
from umwe.analysis.projection.replay import replay
from umwe.core.choices import State
from umwe.data.dictionaries.collection import Gold
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.figures.training import CHARTS, Chart, History, chart_lines
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.record import Event, Phase, Record
from umwe.runs.status import duration, seconds_left
from umwe.ui.common.frame import errors_shown
from umwe.ui.common.selection import Selection
from umwe.ui.common.words import capitals_in
from umwe.ui.components import mount
from umwe.ui.components.map import replay_map
from umwe.ui.cores import sparing_the_trainer

# On a small machine, watching takes the trainer's cores. A long run also has a long log to read.
POLL_SECONDS = {"fast": 1.5, "paper": 5.0}
STEPS: dict[Phase, tuple[str, str]] = {
    "mat": ("Adversarial training", "Each language is turned until it can pass for the others."),
    "verdict": ("Check", "Do unseen words match better than chance?"),
    "rescue": ("Fallback", "A language that failed is tried by other means."),
    "mpsr": ("Refinement", "Words that pick each other pull the languages closer."),
}


def show_stage(selection: Selection) -> None:
    """Draw the stage. While the run is active it updates itself, and then reruns the page."""
    record = selection.record
    poll = POLL_SECONDS[record.config.preset] if record.state in ACTIVE else None
    st.fragment(_draw, run_every=poll)(selection.run, selection.dictionary, record.state)


def stage_charts(history: History) -> list[Chart]:
    """Pick the stage's two charts: adversarial training's, or refinement's in a run with none."""
    logged = {metric for event in history.events for metric in event.values}
    return [chart for chart in CHARTS[:4] if logged & set(chart.metrics)][:2] or CHARTS[:2]


def _draw(run: RunFolder, gold: Gold, state: State) -> None:
    with errors_shown(), sparing_the_trainer() if state in ACTIVE else nullcontext():
        record, events = run.record(), run.events()
        if record.state != state:
            st.rerun()  # The whole page, which also ends the polling.
        # The first curves of a new run must not wait for its map.
        first_look = state in ACTIVE and st.session_state.get("on stage") != record.id
        st.session_state["on stage"] = record.id
        frames = None if first_look else _frames(run, record, events, gold)
        history = History(list(record.inputs), events)
        moments = frames["events"] if frames else []
        watched = frames["watched"] if frames else []
        data = {
            "steps": _steps(record, events),
            "progress": _progress(record, events),
            "charts": [encode_chart(chart, history, moments) for chart in stage_charts(history)],
            "seconds": [event.seconds for event in moments],
            "map": frames and frames["map"],
            "watched": watched,
            "note": _note_on_marks(record, watched),
            "waiting": _why_no_map(record),
        }
        mount("train/stage.js", "stage", data)


def _frames(
    run: RunFolder, record: Record, events: Sequence[Event], gold: Gold
) -> dict[str, Any] | None:
    """Return all that is drawn for each checkpoint. It changes only when there is a new one."""

    def build() -> dict[str, Any] | None:
        found = replay(run, gold)
        if found is None:
            return None
        start = "live" if record.state in ACTIVE else "play"
        watched = watch_words(run, found, gold) if run.has_checkpoints else []
        return {
            "events": found.events,
            "map": replay_map(found, run.name, record, start=start).encoded(),
            "watched": [_watched_row(word, found.languages[0], record) for word in watched],
        }

    checkpoints = tuple(event.seconds for event in events if event.checkpoint)
    key = "stage", run.name, record.identity, record.state, checkpoints, gold
    return in_memory(key, build, lambda _: 2**19)


def _watched_row(watched: WatchedWord, source: str, record: Record) -> dict[str, Any]:
    target = watched.target
    capitals = capitals_in(record, target)
    return {
        "word": capitals_in(record, source).get(watched.word, watched.word),
        "source": source,
        "target": target,
        "name": language_name(target),
        "colour": colour(target, list(record.inputs)),
        "translations": [
            capitals.get(word, word) if word else "—" for word in watched.translations
        ],
        "right": watched.right,
    }


def _note_on_marks(record: Record, watched: Sequence[dict[str, Any]]) -> str:
    if all(right is None for row in watched for right in row["right"]):
        return "No dictionary checks these." if watched else ""
    if record.learned:
        return "✓ The dictionary agrees. The run may have learned from it."
    return "✓ The test dictionary agrees. Training never sees it."


def encode_chart(chart: Chart, history: History, moments: Sequence[Event]) -> dict[str, Any]:
    """Describe a chart for chart.js, with how far along it each of the map's frames is."""
    lines = chart_lines(chart, history)
    phase = "mat" if chart.axis == "step" else "mpsr"
    end = max((line.x[-1] for line in lines), default=0)
    elsewhere = end if phase == "mat" else 0
    return {
        "title": chart.title,
        "explanation": chart.explanation,
        "axis": chart.axis,
        "chance": chart.chance,
        "lines": [line._asdict() | {"y": [round(y, 4) for y in line.y]} for line in lines],
        "cursor": [event.step if event.phase == phase else elsewhere for event in moments],
    }


def _steps(record: Record, events: Sequence[Event]) -> list[dict[str, Any]]:
    """List the phases, each with the second at which it began, or None if it has not."""
    starts = {event.phase: event.seconds for event in reversed(events)}
    if "mat" in starts:
        starts["mat"] = 0
    steps = []
    for place, (phase, (title, sentence)) in enumerate(STEPS.items()):
        passed = any(later in starts for later in [*list(STEPS)[place + 1 :], "finish"])
        if passed and phase not in starts:
            turned_off = phase == "rescue" and not record.config.rescue
            title += ": turned off" if turned_off else ": not used"
        steps.append({"title": title, "sentence": sentence, "start": starts.get(phase)})
    return steps


def _progress(record: Record, events: Sequence[Event]) -> dict[str, Any]:
    left = seconds_left(events) if record.state == "running" else None
    return {
        "active": record.state in ACTIVE,
        "finished": record.state == "finished",
        "share": events[-1].progress if events else 0,
        "left": f"about {duration(left)} left" if left else "",
    }


def _why_no_map(record: Record) -> str:
    if record.state in ACTIVE:
        return "The map appears with the first checkpoint."
    return "This run kept no checkpoints, so there is no training to replay."
