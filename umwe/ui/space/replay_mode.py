"""The Space page's replay: words travelling through real checkpoints, beside the curves."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.projection.replay import Replay, replay
from umwe.data.languages import language_name
from umwe.figures.training import History
from umwe.runs.finding import DEMO
from umwe.runs.folder import ACTIVE
from umwe.runs.record import Event
from umwe.runs.status import not_aligned
from umwe.ui.common.choices import keep
from umwe.ui.common.frame import dead_end, headline, link_to
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, list_languages
from umwe.ui.components import mount
from umwe.ui.components.map import replay_map
from umwe.ui.train.stage import STEPS, encode_chart, stage_charts

TITLE = "How the space formed"
AT_THE_START = "At the start", "Each language is a cloud of its own, turned its own way."


def show_replay_mode(selection: Selection, for_headline: DeltaGenerator) -> None:
    """Play the run's checkpoints, also those that an unfinished run has so far."""
    run, record = selection.run, selection.record
    with st.spinner("Projecting the checkpoints"):
        found = replay(run, selection.dictionary)
    with for_headline:
        headline(TITLE, _finding(selection, found) if found else "")
    if found is None:
        with dead_end("This run has no checkpoints, so there is no training to replay.", "replay"):
            if record.state == "finished":
                st.button("See its finished map", on_click=keep, args=("section", None))
            link_to("Space", "Watch the demo instead", run=DEMO)
        return
    history = History(selection.languages, run.events())
    data: dict[str, Any] = {
        "map": replay_map(found, run.name, record).encoded(),
        "charts": [encode_chart(chart, history, found.events) for chart in stage_charts(history)],
        "phases": [_phase(event) for event in found.events],
        "how": (
            f"{language_name(found.languages[0])} words stand still; every other word waits in "
            "its language's cloud until a map brings it nearer to one of them than chance would."
        ),
    }
    mount("space/replay.js", "replay", data)
    if record.state in ACTIVE:
        link_to("Train", "Watch it train live")


def _phase(event: Event) -> tuple[str, str]:
    """Return the title and the sentence that caption a checkpoint."""
    if event.phase == "mat" and (event.step or 0) <= 1:
        return AT_THE_START
    return STEPS.get(event.phase, STEPS["mpsr"])


def _finding(selection: Selection, found: Replay) -> str:
    stops = f"Each of the {len(found.events)} stops is a real checkpoint"
    if selection.record.state != "finished":
        return f"{stops}. This run is **{selection.record.state}**, so they are all it has so far."
    if failed := not_aligned(selection.record):
        return f"{stops}. {bold(list_languages(failed))} did not align."
    return f"{stops}: **words leave their own language and join their translations**."
