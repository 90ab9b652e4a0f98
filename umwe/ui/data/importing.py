"""The Data page's steps for what is aligned already: a run's zip, or another tool's result."""

import os
from pathlib import Path

import streamlit as st

import umwe
from umwe.data.export_notes import is_note
from umwe.ui.common.text import plain, typed_path
from umwe.ui.data.aligning import open_run
from umwe.ui.data.doors import ask_for_files, finish
from umwe.ui.data.steps import Steps, choose_language, noting_warnings
from umwe.workspace.library import added, guess_language, language_of


def show_import(steps: Steps) -> bool:
    """Ask for the files and their languages, and offer to import them. Return False if none."""
    with steps.have:
        uploaded, typed = ask_for_files("result", st.text_area)
    lines = [typed_path(line) for line in typed.splitlines() if line.strip()]
    given = [*map(str, uploaded), *lines]
    if not given:
        return False
    with steps.language:
        named = [_with_language(text, len(given) == 1) for text in given]
        learned = st.selectbox(
            "Dictionaries that the tool learned from, if any",
            list(added("dictionaries")),
            None,
            placeholder="None, a collection, or a folder's path",
            accept_new_options=True,
            help="Those pairs are left out of tests.",
        )
    st.markdown("This becomes a run as it is, with no training. Each language is then checked.")
    if st.button("Import", type="primary", disabled=not all(named)):
        with st.spinner("Reading and checking"), noting_warnings() as notes:
            run = umwe.import_run(list(filter(None, named)), dictionaries=learned)
        finish()
        open_run(run.name, notes)
    return True


def _with_language(text: str, is_alone: bool) -> str | None:
    """Return a path as `import_run` takes it: a file of aligned vectors gets its language."""
    path = Path(text)
    # Unlike pathlib, os.path answers False for a name that no file could have.
    if is_alone or is_note(path.name) or not os.path.isfile(text):  # noqa: PTH113
        st.caption(plain(f"{path.name} says which languages it has."))
        return text
    guess = guess_language(path.name) or (None if "-" in path.name else language_of(path))
    language = choose_language(f"Language of {path.name}", text, guess or None)
    return language and f"{language}={text}"
