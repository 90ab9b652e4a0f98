"""The Data page's ways out, and its housekeeping of runs."""

import io
import tempfile
import zipfile
from pathlib import Path
from typing import cast

import pandas as pd
import streamlit as st

from umwe.analysis.export import APPLY
from umwe.api import Run
from umwe.core.choices import Format, Pair
from umwe.core.errors import InputError
from umwe.runs import managing
from umwe.runs.archive import write_zip
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.status import caption, not_aligned
from umwe.ui.common.choices import choose_flag, choose_one, keep
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import errors_shown
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.runs import visible_runs
from umwe.ui.common.saving import offer_file
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import plain
from umwe.ui.common.verdicts import show_caption, warn_of_failures

FORMATS = {
    "vec": "Aligned vectors as text, for gensim, MUSE and fastText",
    "bin": "Aligned vectors in word2vec's binary format",
    "matrices": "The matrices, with the NumPy that applies them",
    "dictionary": "Induced dictionaries, in MUSE's format and as CSV",
    "projector": "TSV for the Embedding Projector",
}
# A download is held in memory; an export to a folder is not.
MOST_DOWNLOADED_NUMBERS = 10**8


def show_export() -> None:
    selection = Selection()
    folder, view = selection.run, selection.view
    for_pair, for_source, for_target = st.columns(3, vertical_alignment="bottom")
    pair: Pair | None = None
    with for_pair:
        one = not view.record.config.joint or choose_flag("Only one pair", "one_pair")
    if one:
        with for_source:
            source = choose_source(selection)
        with for_target:
            pair = source, choose_target(selection)
    warn_of_failures(view.record)
    format = cast(
        Format,
        choose_one("Format", "format", list(FORMATS), None, st.radio, format_func=FORMATS.get),
    )
    if format == "matrices":
        st.code(APPLY)

    def export(out: str) -> list[Path]:
        return Run(folder, view.stage).export(out, format, *pair or ())

    def zipped() -> bytes:
        with (
            tempfile.TemporaryDirectory() as out,
            zipfile.ZipFile(packed := io.BytesIO(), "w") as archive,
        ):
            export(out)
            for path in Path(out).iterdir():
                archive.write(path, path.name)
        return packed.getvalue()

    with st.container(horizontal=True, vertical_alignment="bottom"):
        small = format == "matrices" or _is_small(folder)
        offer_file(
            "Download", f"{folder.name}-{format}.zip", zipped, type="primary", disabled=not small
        )
        out = st.text_input("Or into a folder on this machine", width=420).strip().strip('"')
        pressed = st.button("Export", disabled=not out)
    if pressed:
        with st.spinner("Writing"):
            st.success(
                plain(
                    f"Wrote {', '.join(path.name for path in export(out)) or 'no vectors'} "
                    f"to {out}."
                )
            )
    show_caption(
        view, more="" if small else "This run is too large to download. Export it to a folder."
    )


def show_runs() -> None:
    shared = {run.path for run in managing.shared_runs()}
    rows = [(name, *_summary(run), run.path in shared) for name, run in visible_runs().items()]
    show_table(
        pd.DataFrame(rows, columns=["run", "state", "languages", "what", "shared"]), height=250
    )
    run = Selection().run
    with st.container(horizontal=True, vertical_alignment="center"):
        state = _summary(run)[0]
        if state != "damaged":
            ready = state not in ACTIVE and _is_small(run)
            hint = (
                None
                if ready
                else "Once it has ended. For a large run: umwe export RUN --format zip"
            )
            offer_file(
                "Download as a zip",
                f"{run.name}.zip",
                lambda: _zipped(run),
                disabled=not ready,
                help=hint,
            )
            st.session_state["sharing"] = run.path in shared
            st.toggle(
                "Visitors may see it",
                key="sharing",
                on_change=lambda: managing.share(run, st.session_state["sharing"]),
            )
        if managing.is_in_workspace(run):
            _offer_changes(run)
        else:
            st.caption("Only runs in the workspace can be renamed or deleted.")


def _offer_changes(run: RunFolder) -> None:
    # Keyed by run, so that a second click cannot land on the run that is shown next.
    with st.popover("Rename", icon=":material/edit:"), st.form(f"rename {run.path}", border=False):
        name = st.text_input("New name", run.name).strip()
        if st.form_submit_button("Rename"):
            with errors_shown():
                keep("run", managing.rename(run, name).name)
                st.rerun()
    with st.popover("Delete", icon=":material/delete:", key=f"deleting {run.path}"):
        st.markdown(f"Delete **{plain(run.name)}**? This cannot be undone.")
        if st.button("Delete it for good", type="primary", key=f"delete {run.path}"):
            with errors_shown():
                managing.delete(run)
                keep("run", "")
                st.rerun()


def _summary(run: RunFolder) -> tuple[str, str, str]:
    try:
        record = run.record()
    except InputError as error:
        return "damaged", "", str(error)
    languages = (f"{x} (not aligned)" if x in not_aligned(record) else x for x in record.inputs)
    return record.state, ", ".join(languages), caption(record)


def _is_small(run: RunFolder) -> bool:
    return (
        sum(x.words * x.dimensions for x in run.record().inputs.values()) <= MOST_DOWNLOADED_NUMBERS
    )


def _zipped(run: RunFolder) -> bytes:
    write_zip(run, packed := io.BytesIO())
    return packed.getvalue()
