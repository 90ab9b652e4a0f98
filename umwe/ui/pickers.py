"""Choosing a run and gold data, within the visitor's rights."""

from contextlib import suppress

import streamlit as st

from umwe.core.errors import InputError
from umwe.data.gold import Gold
from umwe.runs.folder import RunFolder
from umwe.runs.workspace import DEMO, demo_runs, find_run, workspace_runs
from umwe.ui.choices import choose_one, preselect, recall, type_text
from umwe.ui.frame import errors_shown
from umwe.ui.rights import full_rights
from umwe.ui.text import plain


def visible_runs() -> dict[str, RunFolder]:
    """By the name that the URL uses: a workspace or demo run's own, else its path."""
    demos = {run.name: run for run in demo_runs()}
    if not full_rights():
        return demos
    runs = demos | {run.name: run for run in workspace_runs()}
    opened: dict[str, RunFolder] = st.session_state.setdefault("opened runs", {})
    for name in "|".join(recall(key) or "" for key in ("run", "runs", "overlay")).split("|"):
        if name and name not in runs:
            with suppress(InputError):
                opened[name] = find_run(name)
    return runs | {name: run for name, run in opened.items() if run.record_file.exists()}


def finished_runs() -> dict[str, RunFolder]:
    finished = {}
    for name, run in visible_runs().items():
        with suppress(InputError):  # A damaged run explains itself when it is chosen on Train.
            if run.record().state == "finished":
                finished[name] = run
    return finished


def choose_run() -> RunFolder:
    runs, asked = visible_runs(), recall("run")
    if asked and asked not in runs:
        st.warning(plain(f"There is no run {asked[:200]!r}, so this is the demo."))
    return runs[choose_one("Run", "run", list(runs), DEMO)]


def open_by_folder() -> None:
    """For runs outside the workspace, even one that the command line is still training."""
    if not full_rights():
        return
    with st.popover("Open a folder", icon=":material/folder_open:"), st.form("open", border=False):
        path = st.text_input("A run's folder").strip().strip('"')
        if st.form_submit_button("Open") and path:
            with errors_shown():
                folder = find_run(path)
                st.session_state.setdefault("opened runs", {})[str(folder.path)] = folder
                preselect("run", str(folder.path))
                st.rerun()


def choose_folder(label: str, key: str, help: str, placeholder: str = "") -> str | None:
    typed = full_rights() and type_text(label, key, help=help, placeholder=placeholder)
    return typed.strip('"') if typed else None


def choose_gold() -> Gold:
    explanation = "A folder of files named SRC-TGT.5000-6500.txt or SRC-TGT.txt."
    return Gold.open(
        choose_folder("Dictionaries", "dictionaries", explanation, Gold.open(None).name)
    )
