"""The Data page's Runs section: the list of runs, and sharing, renaming and deleting one."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from umwe.core.errors import InputError
from umwe.runs import managing
from umwe.runs.examples import examples_notice
from umwe.runs.folder import RunFolder
from umwe.runs.integrity import check_maps
from umwe.runs.status import caption, not_aligned
from umwe.ui.common.choices import keep
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import errors_shown
from umwe.ui.common.runs import visible_runs
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import plain
from umwe.ui.data.export import offer_zip


def show_runs() -> None:
    """List the runs, and offer what can be done with the selected one."""
    shared = {run.path for run in managing.shared_runs()}
    rows = [(name, *_summary(run), run.path in shared) for name, run in visible_runs().items()]
    show_table(
        pd.DataFrame(rows, columns=["run", "state", "languages", "what", "shared"]), height=250
    )
    run = Selection().run
    with st.container(horizontal=True, vertical_alignment="center"):
        state = _summary(run)[0]
        if state != "damaged":
            offer_zip(run, "Download as a zip")
            st.session_state["sharing"] = run.path in shared
            st.toggle(
                "Visitors may see it",
                key="sharing",
                on_change=lambda: managing.share(run, st.session_state["sharing"]),
            )
            if notice := examples_notice(run):
                st.caption(plain(notice))
        if managing.is_in_workspace(run):
            _offer_changes(run)
        else:
            st.caption("Only runs in the workspace can be renamed or deleted.")


def _offer_changes(run: RunFolder) -> None:
    """Draw the Rename and Delete controls."""
    # Keyed by the run's id, so that a late click cannot land on a run that has taken its place.
    key = str(run.path)
    with suppress(InputError):
        key += run.record().identity
    with st.popover("Rename", icon=":material/edit:"), st.form(f"rename {key}", border=False):
        name = st.text_input("New name", run.name).strip()
        if st.form_submit_button("Rename"):
            with errors_shown():
                keep("run", managing.rename(run, name).name)
                st.rerun()
    with st.popover("Delete", icon=":material/delete:", key=f"deleting {key}"):
        st.markdown(f"Delete **{plain(run.name)}**? This cannot be undone.")
        if st.button("Delete it for good", type="primary", key=f"delete {key}"):
            with errors_shown():
                managing.delete(run)
                keep("run", "")
                st.rerun()


def _summary(run: RunFolder) -> tuple[str, str, str]:
    """Return a run's state, languages and description, or why it is damaged."""
    try:
        record = run.record()
        if record.state == "finished":
            check_maps(run, record)
    except InputError as error:
        return "damaged", "", str(error)
    languages = (f"{x} (not aligned)" if x in not_aligned(record) else x for x in record.inputs)
    return record.state, ", ".join(languages), caption(record)
