"""The Data page's Export section: the run's own zip first, then its results for other tools."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.cache import in_memory
from umwe.analysis.export.formats import APPLY, FORMATS, MOST_WORKBOOK_WORDS, WORKBOOK_WORDS
from umwe.analysis.export.workbook_edits import Edits, read_edits, save_edits
from umwe.api import Run
from umwe.core.choices import Format, pair_name
from umwe.core.errors import InputError
from umwe.data.files.atomic import digest
from umwe.runs.archive import write_zip
from umwe.runs.examples import examples_notice, languages_with_examples
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.review.labels import SavedLabels
from umwe.ui.common.choices import choose_flag, choose_number, choose_one
from umwe.ui.common.downloads import ask_for_file, deliver, offer_file
from umwe.ui.common.frame import card, headline, link_to, progress
from umwe.ui.common.pickers import choose_source, choose_target
from umwe.ui.common.runs import run_label
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import bold, list_languages, plain, typed_path
from umwe.ui.common.uploads import as_file
from umwe.ui.common.verdicts import warn_of_failures
from umwe.ui.data.steps import noting_warnings

# A download is held in memory; an export to a folder is not.
MOST_DOWNLOADED_NUMBERS = 10**8
TOO_LARGE = "This is too large to download. Export it to a folder."
ALIGNED_SPACE = "the aligned space"


def show_export(selection: Selection, heading: DeltaGenerator) -> None:
    """Let the user choose a format, and download the export or write it to a folder."""
    with heading:
        headline(
            "Take it with you",
            f"{bold(run_label(selection.run))} exports whole, or in parts for people and tools.",
        )
    descriptions = {name: format.description for name, format in FORMATS.items()}
    for_formats, for_options = st.columns([2, 3], gap="xsmall")
    with for_formats, card("formats", height="stretch"):
        chosen = choose_one(
            "Format", "format", list(FORMATS), None, st.radio, format_func=descriptions.get
        )
    with for_options, card("export", height="stretch"):
        if chosen == "zip":
            _show_backup(selection.run)
        elif chosen == "workbook":
            _show_workbook(selection)
        else:
            _show_results(selection, cast(Format, chosen))


def offer_to_save_edits(selection: Selection, path: Path) -> Edits | None:
    """Show a workbook's edits, and return them once the user has saved them to the run."""
    key = "workbook edits", path.name, digest(path)
    found = in_memory(key, lambda: read_edits(path), lambda read: 300 * len(read.edits))
    if not set(found.pair) <= set(selection.languages):
        raise InputError(
            f"{path.name} is for {list_languages(found.pair)}. Choose its run in the header."
        )
    for note in found.notes():
        st.warning(plain(note))
    if not found.edits:
        st.info("No row has an edit to save. Change a translation, or set a status to right.")
        return None
    label = plain(f"Save the edits to {run_label(selection.run)}")
    pressed = st.button(label, type="primary")
    st.caption(f"Edited rows: {len(found.edits):,}. The others count for nothing.")
    show_table(pd.DataFrame(list(found.edits.values())))
    if not pressed:
        return None
    with st.spinner("Saving"):
        save_edits(selection.view, found)
    return found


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
    st.markdown("Bring this zip to the Data page of any machine, and it is the same run again.")
    if notice := examples_notice(run):
        st.info(plain(notice))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offer_zip(run, "Download the run", labels, type="primary")
        out = _choose_folder()
    if out:
        _write(lambda: Run(run).export(out, "zip", labels=labels), out)


def _show_workbook(selection: Selection) -> None:
    run = Run(selection.run, selection.view.stage)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pair = choose_source(selection), choose_target(selection)
        words = choose_number(
            "Most frequent words", "rows", 1, MOST_WORKBOOK_WORDS, WORKBOOK_WORDS, st.number_input
        )
    warn_of_failures(selection.record)
    if pair[0] in languages_with_examples(selection.run):
        st.info("An example sentence from your text goes along with each word.")
    name = f"{pair_name(*pair)}.xlsx"
    if ask_for_file("Download the workbook", "workbook"):
        with progress("Translating"), tempfile.TemporaryDirectory() as out:
            deliver("workbook", name, run.export(out, "workbook", *pair, words)[0].read_bytes())
    st.markdown(
        "Type over a wrong translation, or set a status to *right* or *wrong*. Then give the file "
        "back: your edits come first in Translate and in exports, and a run can learn from them."
    )
    if upload := st.file_uploader("Give back an edited workbook"):
        place = st.empty()
        with as_file(upload) as path, place.container():
            saved = offer_to_save_edits(selection, path)
        if saved:
            with place.container():
                st.success(f"Edits saved: {len(saved.edits):,}. They are now your own entries.")
                link_to("Errors", "See them, and retrain", section="Your labels")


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
    out = typed_path(st.text_input("Or into a folder on this machine", width=300))
    return out if st.button("Export", disabled=not out) else None


def _write(export: Callable[[], list[Path]], out: str) -> None:
    """Run an export, and show what it wrote and what it left out."""
    with st.spinner("Writing"), noting_warnings() as notes:
        names = ", ".join(path.name for path in export())
    st.success(plain(f"Wrote {names or 'no vectors'} to {out}."))
    for note in notes:
        st.info(plain(note))


def _is_small(run: RunFolder) -> bool:
    numbers = sum(given.words * given.dimensions for given in run.record().inputs.values())
    return numbers <= MOST_DOWNLOADED_NUMBERS
