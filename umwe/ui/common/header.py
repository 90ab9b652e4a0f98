"""The header's two controls, the run and Settings, and the row of settings that were changed."""

from collections import Counter
from contextlib import suppress
from typing import get_args

import streamlit as st

from umwe.core.choices import Retrieval
from umwe.core.errors import InputError
from umwe.data.dictionaries.collection import Gold
from umwe.ui.common.choices import choose_one, keep, recall
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import open_folder, run_label, run_summary
from umwe.ui.common.selection import Selection, visible_dictionaries
from umwe.ui.common.text import LAST_STEPS, RETRIEVAL_RULES, describe_run, plain, typed_path

BUNDLED = ""
LAST_STEP_NOTES = {
    "shared-metric": "Also stresses the directions that the languages agree on.",
    "orthogonal": "Only turns each language, and keeps all its distances.",
    "mat": "The maps as adversarial training left them.",
}
RETRIEVAL_NOTES = {
    "csls": "Holds back hubs: words that are close to everything.",
    "cosine": "Takes the closest word, hub or not.",
    "invsoftmax": "Holds back words that many others are drawn to.",
    "spelling": "Also favours words that are spelled alike.",
}


def show_run_control(selection: Selection) -> None:
    """Draw the button that names the run, and opens the list of runs and its full description."""
    labels = {name: run_label(run) for name, run in selection.runs.items()}
    uses = Counter(labels.values())
    labels = {name: label if uses[label] == 1 else name for name, label in labels.items()}
    with st.popover(plain(labels[selection.name]), key="run-control", wrap=False):
        choose_one(
            "Run: one training of some languages",
            "run",
            list(labels),
            selection.name,
            st.radio,
            format_func=lambda name: plain(labels[name]),
            captions=[plain(run_summary(run)) for run in selection.runs.values()],
        )
        with suppress(InputError):  # The page says what is wrong with a damaged run.
            st.caption(plain(describe_run(selection.run.name, selection.record, selection.stage)))
        if full_rights():
            _offer_to_open_a_folder()


def show_settings(selection: Selection) -> None:
    """Draw the Settings control: the last step, the retrieval rule and the test dictionary."""
    with st.popover("Settings", key="settings"):
        if full_rights() or visible_dictionaries():
            _choose_dictionary(selection)
        if len(selection.stages) > 1:
            choose_one(
                "Last step of training",
                "finish",
                selection.stages,
                widget=st.radio,
                format_func=LAST_STEPS.get,
                captions=[LAST_STEP_NOTES[stage] for stage in selection.stages],
            )
        choose_one(
            "Retrieval rule: how a translation is picked",
            "retrieval",
            get_args(Retrieval),
            widget=st.radio,
            format_func=RETRIEVAL_RULES.get,
            captions=[RETRIEVAL_NOTES[rule] for rule in get_args(Retrieval)],
        )


def show_changed_settings(selection: Selection) -> None:
    """Show each setting that differs from its default, as a button that puts it back."""
    changed = {}
    if selection.stage:
        changed["finish"] = f"Last step: {LAST_STEPS[selection.stage]}"
    if selection.retrieval != "csls":
        changed["retrieval"] = f"Retrieval rule: {RETRIEVAL_RULES[selection.retrieval]}"
    if selection.dictionary != Gold() and recall("dictionaries"):
        changed["dictionaries"] = f"Test dictionary: {selection.dictionary.name}"
    with st.container(horizontal=True, horizontal_alignment="right", key="changed-settings"):
        for key, text in changed.items():
            st.button(
                plain(text),
                key=f"reset {key}",
                on_click=keep,
                args=(key, None),
                icon=":material/close:",
                icon_position="right",
            )


def _offer_to_open_a_folder() -> None:
    """Take a run from outside the workspace, even one that the command line is still training."""
    with st.form("open a folder", border=False, clear_on_submit=True):
        row = st.container(horizontal=True, vertical_alignment="bottom", wrap=False)
        path = typed_path(row.text_input("Or open a run's folder"))
        if row.form_submit_button("Open") and path:
            try:
                keep("run", open_folder(path))
            except (InputError, OSError) as error:
                st.error(plain(error))
            else:
                st.rerun()


def _choose_dictionary(selection: Selection) -> None:
    choose_one(
        "Test dictionary: what translations are checked against",
        "dictionaries",
        list(dict.fromkeys([BUNDLED, *visible_dictionaries(), selection.dictionary_name])),
        selection.dictionary_name,
        format_func=lambda name: name or Gold().name,
    )
    if not full_rights():
        return

    def use_typed_folder() -> None:
        if folder := typed_path(st.session_state["dictionary folder"]):
            keep("dictionaries", folder)
        st.session_state["dictionary folder"] = ""

    st.text_input(
        "Or a folder of dictionaries",
        key="dictionary folder",
        on_change=use_typed_folder,
        placeholder="with files named like en-de.txt",
    )
