"""Starting runs from the app: one at a time, and with no wait for torch to be imported."""

import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

import streamlit as st

from umwe.core.errors import InputError
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.launch import Trainer, gpu_name
from umwe.runs.plan import Plan
from umwe.runs.workspace import workspace_runs
from umwe.ui.rights import full_rights

FIRST_POINT_SECONDS = 2

_lock = Lock()
_standby: list[Trainer] = []

known_gpu = st.cache_resource(show_spinner=False)(gpu_name)


def warm_up() -> None:
    with _lock:
        if full_rights() and not _standby and not _active():
            _standby.append(Trainer())


def launch(plans: Sequence[Plan]) -> RunFolder:
    """Queue the runs behind those in progress, and return the first."""
    if not full_rights():
        raise InputError("Training is not available to visitors.")
    with _lock:
        first, *_ = [_launch(plan) for plan in plans]
    deadline = time.monotonic() + FIRST_POINT_SECONDS
    while len(_active()) <= len(plans) and not first.events() and time.monotonic() < deadline:
        time.sleep(0.05)  # So that the page opens on a curve, and not a whole poll before one.
    return first


def _launch(plan: Plan) -> RunFolder:
    active = _active()
    for run in active:  # A double click asks for the same run twice.
        record = run.record()
        if (record.config, list(record.inputs.items())) == (
            plan.record.config,
            list(plan.record.inputs.items()),
        ):
            return run
    waiting = _standby.pop() if _standby else None
    with waiting if waiting and waiting.alive() else Trainer() as trainer:
        return trainer.start(plan, None, after=active)


def _active() -> list[RunFolder]:
    active = []
    for run in workspace_runs():
        with suppress(InputError):  # A damaged run holds up nothing.
            if run.record().state in ACTIVE:
                active.append(run)
    return active
