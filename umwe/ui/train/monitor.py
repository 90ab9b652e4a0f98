"""Watching a run: its progress, its verdict and its curves."""

import time
from collections.abc import Mapping
from contextlib import nullcontext

import streamlit as st

from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.core.choices import State
from umwe.data.dictionaries.collection import Gold
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.record import Record
from umwe.runs.status import caption, duration, not_aligned, status
from umwe.ui.common.cores import sparing_the_trainer
from umwe.ui.common.frame import errors_shown, link_to
from umwe.ui.common.plots import show
from umwe.ui.common.rights import discreetly, full_rights
from umwe.ui.common.text import plain
from umwe.ui.common.verdicts import show_verdicts, warn_of_failures
from umwe.ui.space.replay import show_latest
from umwe.ui.train.curves import DASHES, PANELS, History, curve_figure
from umwe.ui.train.form import offer_weak_supervision
from umwe.ui.train.launcher import resume

# On a small machine, drawing takes the trainer's cores.
POLL_SECONDS = 3.0
SCORING_SECONDS = 0.25
EARLY_EVENTS = 10


def show_monitor(runs: Mapping[str, RunFolder], gold: Gold) -> None:
    """The first run is the one in view; the others are laid over it."""
    states = [run.record().state for run in runs.values()]
    active = any(state in ACTIVE for state in states)
    polling = active and not st.toggle("Pause the curves", help="Each update resets their zoom.")
    st.fragment(_draw, run_every=POLL_SECONDS if polling else None)(runs, gold, states)


def _draw(runs: Mapping[str, RunFolder], gold: Gold, states: list[State]) -> None:
    training = any(state in ACTIVE for state in states)
    with errors_shown(), sparing_the_trainer() if training else nullcontext():
        records = {name: run.record() for name, run in runs.items()}
        if [record.state for record in records.values()] != states:
            st.rerun()  # The whole page, which also ends the polling.
        name = next(iter(runs))
        with st.container(border=True):
            _show_state(runs[name], records[name])
        with nullcontext() if training else st.spinner("Scoring checkpoints"):
            histories = {name: _history(run, records[name], gold) for name, run in runs.items()}
        _show_curves(histories, gold, runs[name])


def _show_state(run: RunFolder, record: Record) -> None:
    now = status(run)
    with st.container(horizontal=True, vertical_alignment="center"):
        if record.state in ACTIVE:
            left = f", about {duration(now['seconds_left'])} left" if now["seconds_left"] else ""
            doing = "Waiting for earlier runs" if record.state == "queued" else now["phase"]
            st.progress(now["progress"], f"**{doing}**{left}")
            if full_rights():
                st.button("Stop", icon=":material/stop:", on_click=run.request_stop)
        elif record.state == "finished":
            done = (
                "**Imported**" if record.imported else f"**Finished** in {duration(now['seconds'])}"
            )
            st.markdown(done, width="content")
            show_verdicts(record)
            link_to("Translate", "Translate with this run")
        else:
            said = f"**{record.state.title()}** after {duration(now['seconds'])}. "
            (st.error if record.state == "failed" else st.warning)(
                said + plain(discreetly(record.error or ""))
            )
            if full_rights() and st.button("Resume", icon=":material/play_arrow:", type="primary"):
                resume(run)
                st.rerun()
    st.caption(plain(f"{run.name}: {caption(record)}, on {record.device}"))
    warn_of_failures(record, with_advice=True)
    if not_aligned(record) and full_rights():
        offer_weak_supervision(run)


def _history(run: RunFolder, record: Record, gold: Gold) -> History:
    """While a run trains, scoring gets a moment at each poll, and catches up at the next."""
    events, deadline = run.events(), time.monotonic() + SCORING_SECONDS
    for event in events:
        if event.checkpoint and (record.state not in ACTIVE or time.monotonic() < deadline):
            if record.state in ACTIVE and event.step == 1 and len(events) < EARLY_EVENTS:
                continue  # The first curves should not wait for the dictionaries.
            if scores := checkpoint_accuracy(run, event.checkpoint, gold):
                event.values["p1"] = scores
    return History(record, events)


def _show_curves(histories: Mapping[str, History], gold: Gold, run: RunFolder) -> None:
    if len(histories) > 1:
        styles = (
            f"{DASHES[i % len(DASHES)]}: {name} ({caption(h.record)})"
            for i, (name, h) in enumerate(histories.items())
        )
        st.caption(plain("; ".join(styles)))
    picture, *cells = (cell for _ in range(2) for cell in st.columns(4))
    for cell, panel in zip(cells, PANELS):
        with cell:
            source = f" Dictionary: {plain(gold.name)}." if "p1" in panel.metrics else ""
            st.markdown(f"**{panel.title}**", help=panel.explanation + source)
            if chart := curve_figure(panel, histories):
                show(chart, panel.title)
            else:
                st.caption("Needs a checkpoint and a dictionary." if source else "Nothing logged.")
    record, events = next(iter(histories.values()))
    scored = "from the experiment's log" if record.imported else f"on {gold.name}"
    st.caption(plain(f"P@1 is {scored}. A pair has the colour of its later language."))
    if record.state not in ACTIVE or len(events) >= EARLY_EVENTS:
        with picture:
            show_latest(run, gold)
