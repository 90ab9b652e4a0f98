"""Choosing a run, languages and gold data, within the visitor's rights."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast, get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.view import View
from umwe.core.choices import Retrieval, Stage
from umwe.core.errors import InputError
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import DEMO, demo_runs, find_run, workspace_runs
from umwe.runs.folder import RunFolder
from umwe.runs.managing import shared_runs
from umwe.runs.starting.classroom import class_runs
from umwe.ui.common.choices import choose_one, preselect, recall, type_text
from umwe.ui.common.frame import errors_shown, link_to
from umwe.ui.common.rights import full_rights
from umwe.ui.common.text import language_name, plain
from umwe.workspace.library import added, open_gold

OWN_FINISH = "the run's own"
STAGES: dict[str, str] = {
    "shared-metric": "shared-metric",
    "orthogonal": "orthogonal",
    "mat": "after MAT",
}
RULES = """**csls** holds back hubs by their neighbours' closeness, **invsoftmax** by how strongly
all source words are drawn to them. **cosine** does not."""


def visible_runs() -> dict[str, RunFolder]:
    """By the name that the URL uses: a workspace or demo run's own, else its path."""
    runs = {run.name: run for run in demo_runs()}
    opened: dict[str, RunFolder] = st.session_state.setdefault("opened runs", {})
    linked = "|".join(recall(key) or "" for key in ("run", "runs", "overlay")).split("|")
    if full_rights():
        runs |= {run.name: run for run in workspace_runs()}
        for name in (name for name in linked if name and name not in runs):
            with suppress(InputError):
                opened[name] = find_run(name)
    else:
        for run in shared_runs():
            taken = runs.get(run.name, run).path != run.path
            runs[f"{run.name}-shared" if taken else run.name] = run
    opened |= {run.name: run for run in class_runs() if run.name in linked}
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


def stored_views(run: RunFolder) -> dict[str, View]:
    return {stage: view for stage in STAGES if (view := View(run, cast(Stage, stage))).has_maps}


def choose_finish(run: RunFolder) -> View:
    views, labels = stored_views(run), {OWN_FINISH: run.record().config.finish, **STAGES}
    others = [stage for stage in views if stage != labels[OWN_FINISH]]
    explanation = "A run stores both finishes, and its state before refinement."
    finish = choose_one(
        "Finish", "finish", [OWN_FINISH, *others], format_func=labels.get, help=explanation
    )
    return views.get(finish) or View(run)


def need_finished(run: RunFolder) -> None:
    if (state := run.record().state) != "finished":
        st.info(f"This run is {state}, so it has no maps to use. Choose a finished one.")
        link_to("Train", "See it on the Train page")
        st.stop()


def choose_source(view: View) -> str:
    return choose_one("From", "from", view.languages, format_func=language_name)


def choose_target(view: View, source: str, label: str = "Into") -> str:
    others = [language for language in view.languages if language != source]
    return choose_one(label, "to", others, format_func=language_name)


def choose_pair(columns: Sequence[DeltaGenerator]) -> tuple[View, str, str]:
    """In four columns: the source, the target, the run and its finish."""
    for_source, for_target, for_run, for_finish = columns
    with for_run:
        run = choose_run()
    need_finished(run)
    with for_finish:
        view = choose_finish(run)
    with for_source:
        source = choose_source(view)
    with for_target:
        return view, source, choose_target(view, source)


def choose_rule() -> Retrieval:
    return cast(Retrieval, choose_one("Retrieval", "retrieval", get_args(Retrieval), help=RULES))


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
    """One that is not there is said to be missing, and the bundled one is used."""
    names = "".join(f" Or the added **{plain(name)}**." for name in added("dictionaries"))
    explanation = f"A folder of files named SRC-TGT.5000-6500.txt or SRC-TGT.txt.{names}"
    typed = choose_folder("Dictionaries", "dictionaries", explanation, Gold().name)
    try:
        return open_gold(typed)
    except InputError as error:
        st.warning(plain(f"{error} These are the bundled ones."))
        return Gold()
