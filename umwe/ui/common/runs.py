"""Lists the runs that this visitor may see, and names them for the screen."""

import re
from contextlib import suppress
from pathlib import Path

import streamlit as st

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.files.atomic import write_atomically
from umwe.runs.finding import demo_runs, find_run, workspace_runs
from umwe.runs.folder import RunFolder
from umwe.runs.managing import shared_runs
from umwe.runs.review.labels import Labels, LabelStore, SavedLabels
from umwe.runs.starting.classroom import class_runs
from umwe.runs.status import not_aligned
from umwe.ui.common.choices import recall
from umwe.ui.common.rights import full_rights
from umwe.ui.common.text import method_label
from umwe.ui.common.verdicts import typical_quality
from umwe.workspace.store import home

# The browser remembers the names of a student's runs in this cookie, which frame.js writes.
CLASS_COOKIE = "umwe-class-runs"
MOST_OPENED = 20
MOST_LANGUAGES_LISTED = 8


def visible_runs() -> dict[str, RunFolder]:
    """List the user's own runs and then the demos, by the name that links use.

    That is the folder's name, or its whole path for a run outside the workspace.
    """
    demos = {run.name: run for run in demo_runs()}
    own = own_class_runs()
    if full_rights():
        own |= {run.name: run for run in workspace_runs()}
        own |= {str(run.path): run for run in _opened_runs()}
        for name in _linked_names() - own.keys() - demos.keys():
            with suppress(InputError):
                own[name] = find_run(name)
    else:
        for run in shared_runs():
            taken = (demos | own).get(run.name, run).path != run.path
            own[f"{run.name}-shared" if taken else run.name] = run
    return own | {name: run for name, run in demos.items() if name not in own}


def finished_runs() -> dict[str, RunFolder]:
    """List the visible runs that have maps to use."""
    finished = {}
    for name, run in visible_runs().items():
        with suppress(InputError):  # A damaged run explains itself when it is chosen.
            if run.record().state == "finished":
                finished[name] = run
    return finished


def own_class_runs() -> dict[str, RunFolder]:
    """List the small class runs that this browser has started, or has opened by a link."""
    remembered = st.context.cookies.to_dict().get(CLASS_COOKIE, "")
    names = st.session_state.setdefault("class runs", set(re.findall(r"[\w-]+", remembered)))
    runs = {run.name: run for run in class_runs() if run.name in names | _linked_names()}
    names.update(runs)
    return runs


def labels_of(run: RunFolder) -> LabelStore:
    """Return a run's labels: the owner's saved ones, or a visitor's own for this visit."""
    if full_rights():
        return SavedLabels(run)
    return st.session_state.setdefault(f"labels of {run.record().id}", Labels())


def open_folder(path: str) -> str:
    """Add a run's folder to the list for good, and return the name that links use for it."""
    run = find_run(path)
    for name, listed in visible_runs().items():
        if listed.path == run.path:
            return name
    paths = [str(other.path) for other in [run, *_opened_runs()]][:MOST_OPENED]
    write_atomically(_opened_file(), "\n".join(paths).encode())
    return str(run.path)


def run_label(run: RunFolder) -> str:
    """Name a run briefly: a demo by its method and languages, and any other by its own name."""
    if run.path.parent != DEMO_RUNS:
        return run.name
    record = run.record()
    return f"{method_label(record)}, {len(record.inputs)} languages"


def run_state(run: RunFolder) -> str:
    """Say in a few words how a run stands. A finished run that did not align says that instead."""
    try:
        record = run.record()
    except InputError:
        return "damaged"
    failed = not_aligned(record)
    return f"failed to align {', '.join(failed)}" if failed else record.state


def run_summary(run: RunFolder) -> str:
    """Give a run's languages, method, state, expected score and date in one line."""
    try:
        record = run.record()
    except InputError:
        return "damaged"
    languages = " ".join(record.inputs)
    if len(record.inputs) > MOST_LANGUAGES_LISTED:
        languages = f"{len(record.inputs)} languages"
    state = run_state(run)
    if not not_aligned(record) and (quality := typical_quality(record)):
        state += f" · {quality.grade}, about {quality.low}–{quality.high}% right"
    if run.path.parent == DEMO_RUNS:
        return f"{languages} · {state} · {run.name}"
    created = record.created.astimezone()
    return f"{languages} · {method_label(record)} · {state} · {created.day} {created:%b, %H:%M}"


def _linked_names() -> set[str]:
    linked = "|".join(recall(key) or "" for key in ("run", "runs", "overlay"))
    return set(linked.split("|")) - {""}


def _opened_file() -> Path:
    return home() / "opened-runs.txt"


def _opened_runs() -> list[RunFolder]:
    listed = _opened_file().read_text("utf-8") if _opened_file().exists() else ""
    runs = (RunFolder(Path(line)) for line in listed.split("\n") if line)
    return [run for run in runs if run.record_file.exists()]
