"""Draws the button that retrains a run with the user's corrections, and what came of it."""

from contextlib import suppress

import streamlit as st

from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.review.entries import all_entries, stored_entries
from umwe.runs.starting.retraining import plan_retraining
from umwe.runs.status import cost_notice, status
from umwe.ui.common.frame import card, link_to
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import labels_of, run_state
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, counted, plain
from umwe.ui.errors.causes import describe_difference, side_by_side
from umwe.ui.errors.controls import name_pair
from umwe.ui.errors.examining import examine, has_test_words
from umwe.ui.train.launcher import known_gpu, launch


def show_retraining(selection: Selection) -> None:
    """Offer a retraining, and compare the run with its latest retraining and with its parent."""
    run, record = selection.run, selection.record
    entries = all_entries(run, labels_of(run))
    parent, child = _relatives(selection)
    newest = stored_entries(selection.runs[child] if child else run).entries
    is_new = any(entry.kind != "given" for entry in entries) and set(entries) != set(newest)
    offered = full_rights() and is_new
    if not (offered or parent or child):
        return
    with card("retraining"):
        if parent:
            _show_comparison(selection, run, selection.runs[parent])
        if child:
            _show_child(selection, child)
        if offered:
            count = sum(entry.kind != "given" for entry in entries)
            with st.container(horizontal=True, vertical_alignment="center"):
                if st.button("Retrain with my corrections", type="primary"):
                    with st.spinner("Starting"):
                        launch([plan_retraining(run)])
                    st.rerun()
                cost = cost_notice(record.config, len(record.inputs), bool(known_gpu())) or ""
                st.markdown(
                    f"A new, weakly supervised run learns from the {counted(count, 'pair')} that "
                    f"you fixed or judged right. This run stays as it is. {plain(cost)}"
                )


def _relatives(selection: Selection) -> tuple[str | None, str | None]:
    """Name the run that this one was retrained from, and the newest that was retrained from it."""
    parent, children = None, []
    for name, run in selection.runs.items():
        with suppress(InputError):  # A damaged run explains itself when it is chosen.
            record = run.record()
            if record.id == stored_entries(selection.run).parent:
                parent = name
            if run.entries_file.exists() and stored_entries(run).parent == selection.record.id:
                children.append((record.created, name))
    return parent, max(children)[1] if children else None


def _show_child(selection: Selection, name: str) -> None:
    child = selection.runs[name]
    state = child.record().state
    if state in ACTIVE:
        _show_progress(child)
    elif state == "finished":
        _show_comparison(selection, child, selection.run)
    else:
        st.markdown(f"The retraining {bold(child.name)} {run_state(child)}.")
    with st.container(horizontal=True):
        if state == "finished":
            link_to("Translate", "Translate with it", run=name)
            link_to("Errors", "See both runs' causes", **{"section": "Causes", "with": name})
        else:
            link_to("Train", "Watch it train" if state in ACTIVE else "Resume it", run=name)


@st.fragment(run_every=1)
def _show_progress(child: RunFolder) -> None:
    now = status(child)
    if now["state"] not in ACTIVE:
        st.rerun()
    st.progress(now["progress"], f"Retraining as {bold(child.name)}: {plain(now['phase'])}")


def _show_comparison(selection: Selection, child: RunFolder, parent: RunFolder) -> None:
    gold, pair = selection.dictionary, selection.pair
    views = [View(child), View(parent)]
    supervision = views[0].record.supervision
    said = f"{bold(child.name)} is {bold(parent.name)} retrained, and is {supervision}."
    if not all(has_test_words(view, gold, pair) for view in views):
        st.markdown(f"{said} With no dictionary, review a sample of it to learn how good it is.")
        return
    after, before = (examine(view, gold, pair) for view in views)
    words = f"unreviewed {name_pair(selection)} words"
    st.markdown(f"{said}  \n{describe_difference(side_by_side(after, before), words)}")
