"""Sends the user's files to the steps for what they turn out to hold, whichever door they took."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from umwe.analysis.export.workbook_edits import is_lexicon_workbook
from umwe.data.formats import kind_of
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import list_languages, plain
from umwe.ui.data.doors import finish
from umwe.ui.data.export import offer_to_save_edits
from umwe.ui.data.steps import Receipt, Steps, keep_receipt
from umwe.ui.data.vectors import show_vectors
from umwe.ui.data.word_lists import show_word_list


def show_files(selection: Selection, steps: Steps, paths: Sequence[Path]) -> bool:
    """Draw the middle steps: for all the vectors first, and then for one other file at a time.

    Return whether there was a file to show.
    """
    if not paths:
        return False
    kinds = {path: "workbook" if is_lexicon_workbook(path) else kind_of(path) for path in paths}
    vectors = [path for path in paths if kinds[path] == "vectors"]
    if waiting := len(paths) - (len(vectors) or 1):
        steps.language.caption(f"Word lists that come next: {waiting}.")
    if vectors:
        show_vectors(steps, vectors)
    elif kinds[paths[0]] == "workbook":
        _show_workbook(selection, steps, paths[0])
    else:
        show_word_list(selection, steps, paths[0], kinds[paths[0]] == "similarity")
    return True


def _show_workbook(selection: Selection, steps: Steps, path: Path) -> None:
    steps.language.markdown(f"{plain(path.name)} is a lexicon from umwe, and names its languages.")
    if saved := offer_to_save_edits(selection, path):
        done = f"Saved your edits to {selection.run.name}: {len(saved.edits):,}."
        keep_receipt(Receipt(list_languages(saved.pair), done, saved.notes()))
        finish([path])
        st.rerun()
