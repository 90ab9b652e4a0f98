"""Train's form: the languages and a Train button, with everything else folded away."""

from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.core.errors import InputError
from umwe.core.settings.config import Config
from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.record import Group
from umwe.runs.starting import classroom
from umwe.runs.starting.groups import plan_group
from umwe.runs.starting.plan import Languages, Plan, make_plan
from umwe.runs.status import cost_notice, not_aligned
from umwe.ui.common.choices import keep
from umwe.ui.common.frame import errors_shown, link_to
from umwe.ui.common.rights import full_rights, may_train_small
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import plain
from umwe.ui.train.languages import choice_label, choose_languages, own_choices
from umwe.ui.train.launcher import launch, launch_small
from umwe.ui.train.options import REMEMBERED, Options, choose_options


def show_form(selection: Selection) -> None:
    """Draw the form that this user may use, and at its right what can be done with the run."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    notices = st.container()
    with errors_shown():
        if full_rights():
            _show_owners_form(row, notices)
        elif may_train_small():
            _show_visitors_form(row, notices)
        else:
            row.caption("Only the host can train here. This is a replay.", width="content")
    with row.container(horizontal=True, horizontal_alignment="right", key="run-actions"):
        if selection.record.state == "finished" and not not_aligned(selection.record):
            link_to("Translate", "Translate with this run")
        elif selection.record.state in ACTIVE and full_rights():
            st.button("Stop", icon=":material/stop:", on_click=selection.run.request_stop)


def start_runs(
    languages: Languages,
    configs: list[Config],
    dictionaries: str | None = None,
    base: RunFolder | None = None,
) -> None:
    """Queue a run for each configuration, and show the first.

    A run that starts from a dictionary learns from `dictionaries`, or else from those in Settings.
    """
    with st.spinner("Reading the vectors"):
        plans = [_plan(languages, config, dictionaries, base) for config in configs]
        _select(launch(plans))
    st.rerun()


def _start_group(options: Options, members: list[tuple[Group, Config]]) -> None:
    with st.spinner(f"Queueing {len(members)} runs"):
        plans = plan_group(members, lambda x: _plan(options.languages, x, options.dictionaries))
        _select(launch(plans))
    st.rerun()


def _select(run: RunFolder) -> None:
    """Choose a new run, and forget a typed word whose language it lacks."""
    with suppress(InputError):
        if Selection().source not in run.record().inputs:
            keep("word", None)
    keep("run", run.name)


def _plan(
    languages: Languages, config: Config, dictionaries: str | None, base: RunFolder | None = None
) -> Plan:
    folder = dictionaries or Selection().dictionary_name or None
    return make_plan(languages, config, folder if config.start == "dictionary" else None, base)


def _show_owners_form(row: DeltaGenerator, notices: DeltaGenerator) -> None:
    with row:
        chosen = _choose_languages([*LANGUAGES, *own_choices().values()], list(PAPER_LANGUAGES))
        pressed = _train_button()
        with st.popover("Options"), st.container(key="training-options"):
            options = choose_options({choice: choice_label(choice) for choice in chosen})
        if options.changes:  # In the row, since a line of its own would push the stage down.
            st.caption(plain("; ".join(options.changes)), width="content")
    with notices:
        count, configs = len(options.languages), options.configs()
        for notice in filter(None, (cost_notice(each, count, options.on_gpu) for each in configs)):
            st.warning(notice, icon=":material/schedule:")
        if pressed and options.base and not count:
            st.error("Choose a language that the run to be extended does not have yet.")
        elif pressed and not options.base and count < 2:
            st.error("Choose at least two languages to align.")
        elif pressed and (members := options.group()):
            _start_group(options, members)
        elif pressed:
            start_runs(options.languages, configs, options.dictionaries, options.base)


def _show_visitors_form(row: DeltaGenerator, notices: DeltaGenerator) -> None:
    with row:
        languages = _choose_languages(list(LANGUAGES), ["es", "pt"])
        pressed = _train_button()
        with st.popover("Options"):
            steps = st.slider(
                "Adversarial steps, at most",
                min_value=50,
                max_value=classroom.MOST_STEPS,
                value=2000,
                step=50,
                key="small steps",
                **REMEMBERED,
            )
            seed = st.number_input("Seed", 0, 2**32 - 1, key="small seed", **REMEMBERED)
            fallback = st.toggle("Fallback", True, key="small fallback", **REMEMBERED)
    with notices:
        st.caption(
            f"A small run: up to {classroom.MOST_LANGUAGES} languages of {classroom.WORDS:,} "
            f"words, {steps:,} steps, seed {seed}, fallback {'on' if fallback else 'off'}."
        )
        if pressed:
            with st.spinner("Starting the trainer"):
                plan = classroom.plan_small(languages, steps, seed, fallback)
                _select(launch_small(plan))
            st.rerun()


def _choose_languages(choices: list[str], usual: list[str]) -> list[str]:
    label = "Languages to align"
    chosen = choose_languages(label, "languages", choices, usual, label_visibility="collapsed")
    return sorted(chosen, key=choices.index)


def _train_button() -> bool:
    return st.button("Train", type="primary", icon=":material/play_arrow:", key="start")
