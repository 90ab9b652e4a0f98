"""Start runs from the app: one at a time, and with no wait for torch to be imported."""

import time
from collections.abc import Sequence
from pathlib import Path
from threading import Lock

import streamlit as st

from umwe.core.errors import InputError
from umwe.runs.finding import active, workspace_runs
from umwe.runs.folder import RunFolder
from umwe.runs.record import Record
from umwe.runs.starting.classroom import class_runs, make_room
from umwe.runs.starting.groups import folder_for
from umwe.runs.starting.launch import Trainer, gpu_name
from umwe.runs.starting.plan import Plan
from umwe.runs.starting.queue import ahead_of
from umwe.ui.common.rights import full_rights, may_train_small

FIRST_POINT_SECONDS = 2

_lock = Lock()
_standby: list[Trainer] = []

known_gpu = st.cache_resource(show_spinner=False)(gpu_name)


def warm_up() -> None:
    """Start a trainer ahead of the owner's click, so that torch is imported by then."""
    with _lock:
        if full_rights() and not _standby and not _active():
            _standby.append(Trainer())


def launch(plans: Sequence[Plan]) -> RunFolder:
    """Queue the runs behind those in progress, and return the first."""
    _need(full_rights())
    with _lock:
        first, *_ = [_same_as(plan) or _start(plan, folder_for(plan.record)) for plan in plans]
    deadline = time.monotonic() + FIRST_POINT_SECONDS
    while len(_active()) <= len(plans) and not first.events() and time.monotonic() < deadline:
        time.sleep(0.05)  # So that the page opens on a curve, and not a whole poll before one.
    return first


def launch_small(plan: Plan) -> RunFolder:
    """Queue a visitor's small run."""
    _need(may_train_small())
    with _lock:
        return _same_as(plan, class_runs()) or _start(plan, make_room())


def resume(run: RunFolder) -> None:
    """Put a stopped or failed run at the back of the queue."""
    _need(full_rights())
    with _lock:
        if run.record().resumable:
            with _trainer() as trainer:
                trainer.resume(run, after=_active())


def waiting_for(run: RunFolder) -> list[RunFolder]:
    """List the runs that are ahead of a queued run."""
    return ahead_of(run.record(), _active())


def _need(right: bool) -> None:
    if not right:
        raise InputError("Training is not available to visitors.")


def _same_as(plan: Plan, among: Sequence[RunFolder] | None = None) -> RunFolder | None:
    """Find an active run that does what the plan asks, as after a double click."""

    def request(record: Record) -> object:
        return (
            record.config,
            list(record.inputs.items()),
            bool(record.group),
            record.extends,
            record.learned,
        )

    for run in active(workspace_runs() if among is None else among):
        seeds = run.seeds_file.read_bytes() if run.seeds_file.exists() else None
        same_seeds = seeds == plan.files.get(run.seeds_file.name)
        if same_seeds and request(run.record()) == request(plan.record):
            return run
    return None


def _start(plan: Plan, out: Path | None) -> RunFolder:
    with _trainer() as trainer:
        return trainer.start(plan, out, after=_active())


def _trainer() -> Trainer:
    """Take the trainer that was started ahead, or else start one."""
    waiting = _standby.pop() if _standby else None
    return waiting if waiting and waiting.alive() else Trainer()


def _active() -> list[RunFolder]:
    return active(workspace_runs() + class_runs())
