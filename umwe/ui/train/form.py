"""Asking for a run, and starting it."""

from pathlib import Path
from typing import Any, get_args

import streamlit as st

from umwe.core.choices import Method, Preset
from umwe.core.config import Config, configure, configure_like
from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES
from umwe.data.languages import language_name
from umwe.runs.folder import RunFolder
from umwe.runs.starting import classroom
from umwe.runs.starting.plan import Languages, make_plan
from umwe.runs.status import cost_notice
from umwe.ui.common.choices import keep
from umwe.ui.common.frame import errors_shown
from umwe.ui.train.launcher import known_gpu, launch, launch_small
from umwe.ui.train.settings import choose_more, choose_recipe
from umwe.workspace.library import added, language_of

METHODS = """**mat-mpsr** aligns all languages together, in one space. **pivot** maps each to and
from the first language. **direct** learns a map for every pair. **supervised** does too, from a
dictionary."""


def show_train_form() -> None:
    with st.container(border=True), errors_shown():
        columns = st.columns([6.6, 1.55, 1.1, 1.0, 1.65, 1.2], vertical_alignment="bottom")
        bundled = columns[0].multiselect(
            "Languages",
            [*LANGUAGES, *(f"{language_of(Path(name))}={name}" for name in added("vectors"))],
            list(PAPER_LANGUAGES),
            format_func=_label,
            help="The first is the shared space, and the pivot. Add your own on the Data page.",
        )
        options: dict[str, Any] = {
            "method": columns[1].selectbox("Method", get_args(Method), help=METHODS),
            "preset": columns[2].selectbox(
                "Preset", get_args(Preset), help="**paper** is the authors' own, long schedule."
            ),
            "seed": columns[3].number_input("Seed", 0, 2**32 - 1, help="Same seed, same run."),
        }
        gpu = known_gpu()
        devices = {"auto": f"auto ({gpu or 'CPU'})", "cpu": "CPU"} | ({"cuda": gpu} if gpu else {})
        options["device"] = columns[4].selectbox(
            "Device", [*devices], format_func=devices.__getitem__
        )
        pressed = columns[5].button(
            "Train", type="primary", icon=":material/play_arrow:", width="stretch"
        )
        with st.expander("More settings"):
            own, base, dictionaries, with_baselines = choose_more(options)
            settings = choose_recipe(options["preset"])

        languages = [*bundled, *own]
        if base:
            kept = base.record()
            languages = [name for name in languages if name not in kept.inputs]
            configs = [
                configure_like(kept.config, settings, **options | {"method": None, "preset": None})
            ]
        else:
            methods = [options["method"], *(get_args(Method) if with_baselines else ())]
            configs = [_for_method(method, settings, options) for method in dict.fromkeys(methods)]
        on_gpu = bool(gpu) and options["device"] != "cpu"
        for notice in filter(None, (cost_notice(c, len(languages), on_gpu) for c in configs)):
            st.warning(notice, icon=":material/schedule:")
        if pressed:
            _start(languages, configs, dictionaries, base)


def show_small_form() -> None:
    """For visitors, where the host allows it."""
    with st.container(border=True), errors_shown():
        columns = st.columns([4, 3, 1.2, 1.6, 1.3], vertical_alignment="bottom")
        languages = columns[0].multiselect(
            "Languages",
            list(LANGUAGES),
            ["es", "pt"],
            language_name,
            max_selections=classroom.MOST_LANGUAGES,
        )
        steps = columns[1].slider("Adversarial steps, at most", 50, classroom.MOST_STEPS, 2000, 50)
        seed = columns[2].number_input("Seed", 0, 2**32 - 1)
        rescue = columns[3].toggle("Rescue", True)
        st.caption(f"A small run, on {classroom.WORDS:,} words a language. Runs wait their turn.")
        if columns[4].button("Train", type="primary", icon=":material/play_arrow:"):
            with st.spinner("Starting the trainer"):
                keep("run", launch_small(classroom.plan_small(languages, steps, seed, rescue)).name)
            st.rerun()


def offer_weak_supervision(run: RunFolder) -> None:
    record = run.record()
    if record.config.method == "supervised" or record.imported:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        identical = st.button("Try again from words spelled alike")
        seeded = st.button("Try again from a dictionary")
        folder = st.text_input("Folder with SRC-TGT.txt", placeholder="the bundled dictionaries")
    st.caption("Either makes a new run, which is labelled weakly supervised.")
    if identical or seeded:
        start = "identical" if identical else "dictionary"
        with errors_shown():
            config = record.config.model_copy(update={"start": start})
            _start(dict.fromkeys(record.inputs, run), [config], folder, None)


def _label(choice: str) -> str:
    language, _, source = choice.partition("=")
    if not source:
        return language_name(language)
    return f"{language} ({'added' if source == language else source})"


def _for_method(method: Method, settings: dict[str, Any], options: dict[str, Any]) -> Config:
    start = None if method == "supervised" else options["start"]
    return configure(settings, **options | {"method": method, "start": start})


def _start(languages: Languages, configs: list[Config], gold: str, base: RunFolder | None) -> None:
    folder = gold.strip().strip('"') or None
    with st.spinner("Checking the inputs and starting the trainer"):
        plans = [
            make_plan(languages, config, folder if config.start == "dictionary" else None, base)
            for config in configs
        ]
        keep("run", launch(plans).name)
    st.rerun()
