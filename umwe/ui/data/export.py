"""The Data page's Export section: the run's own zip first, then its results for other tools."""

import io
import tempfile
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import streamlit as st

from umwe.analysis.export.formats import APPLY, FORMATS
from umwe.api import Run
from umwe.core.choices import Format
from umwe.runs.archive import write_zip
from umwe.runs.examples import examples_notice
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.labels import SavedLabels
from umwe.ui.common.choices import choose_flag, choose_one
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.saving import offer_file
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import plain
from umwe.ui.common.verdicts import warn_of_failures

# A download is held in memory; an export to a folder is not.
MOST_DOWNLOADED_NUMBERS = 10**8
TOO_LARGE = "This is too large to download. Export it to a folder."
ALIGNED_SPACE = "the aligned space"


def show_export() -> None:
    """Let the user choose a format, and download the export or write it to a folder."""
    selection = Selection()
    descriptions = {name: format.description for name, format in FORMATS.items()}
    chosen = choose_one(
        "Format", "format", list(FORMATS), None, st.radio, format_func=descriptions.get
    )
    if chosen == "zip":
        _show_backup(selection.run)
    else:
        _show_results(selection, cast(Format, chosen))


def offer_zip(run: RunFolder, label: str, labels: bool = True, **more: Any) -> None:
    """Draw the button that downloads the whole run."""

    def zipped() -> bytes:
        packed = io.BytesIO()
        write_zip(run, packed, labels)
        return packed.getvalue()

    obstacle = None if _is_small(run) else TOO_LARGE
    if run.record().state in ACTIVE:
        obstacle = "Wait for the run to end, or stop it."
    offer_file(label, f"{run.name}.zip", zipped, disabled=bool(obstacle), help=obstacle, **more)


def _show_backup(run: RunFolder) -> None:
    count = len(SavedLabels(run).read())
    labels = bool(count) and choose_flag(f"With its labels ({count:,})", "with_labels", True)
    st.caption("Import results makes the same run of this zip again, on any machine.")
    if notice := examples_notice(run):
        st.caption(plain(notice))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offer_zip(run, "Download the run", labels, type="primary")
        out = _choose_folder()
    if out:
        _write(lambda: Run(run).export(out, "zip", labels=labels), out)


def _show_results(selection: Selection, format: Format) -> None:
    run = Run(selection.run, selection.view.stage)
    options = _choose_options(selection, format)
    warn_of_failures(selection.record)
    if format == "matrices":
        st.code(APPLY)

    def zipped() -> bytes:
        packed = io.BytesIO()
        with tempfile.TemporaryDirectory() as out, zipfile.ZipFile(packed, "w") as archive:
            run.export(out, format, **options)
            for path in Path(out).iterdir():
                archive.write(path, path.name)
        return packed.getvalue()

    st.caption("This is for other tools. Only the whole run, the first format, is a backup.")
    small = format == "matrices" or (_is_small(selection.run) and "words" not in options)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, hint = f"{run.name}-{format}.zip", None if small else TOO_LARGE
        offer_file("Download", name, zipped, type="primary", disabled=not small, help=hint)
        out = _choose_folder()
    if out:
        _write(lambda: run.export(out, format, **options), out)


def _choose_options(selection: Selection, format: Format) -> dict[str, Any]:
    """Draw the controls that the format takes, and return the arguments of `Run.export`."""
    options: dict[str, Any] = {}
    languages = selection.languages
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not selection.record.config.joint or choose_flag("Only one pair", "one_pair"):
            languages = [choose_source(selection), choose_target(selection)]
            options["source"], options["target"] = languages
        if "--space" in FORMATS[format].options:
            space = choose_one(
                "Space",
                "space",
                [ALIGNED_SPACE, *languages],
                format_func=lambda x: x if x == ALIGNED_SPACE else f"the original space of {x}",
                help="In a language's original space its vectors stay as they were, so a model "
                "that was trained on them can read the other languages.",
            )
            options["space"] = None if space == ALIGNED_SPACE else space
        if format in ("vec", "bin") and choose_flag("Every word of the original files", "whole"):
            options["words"] = "all"
    return options


def _choose_folder() -> str | None:
    """Draw the box for a folder and its button. Return the folder once the button is pressed."""
    out = st.text_input("Or into a folder on this machine", width=420).strip().strip('"')
    return out if st.button("Export", disabled=not out) else None


def _write(export: Callable[[], list[Path]], out: str) -> None:
    """Run an export, and show what it wrote and what it left out."""
    recording = warnings.catch_warnings(record=True, action="always", category=UserWarning)
    with st.spinner("Writing"), recording as notices:
        names = ", ".join(path.name for path in export())
    st.success(plain(f"Wrote {names or 'no vectors'} to {out}."))
    for notice in notices:
        if notice.category is UserWarning:
            st.info(plain(str(notice.message)))


def _is_small(run: RunFolder) -> bool:
    numbers = sum(given.words * given.dimensions for given in run.record().inputs.values())
    return numbers <= MOST_DOWNLOADED_NUMBERS
