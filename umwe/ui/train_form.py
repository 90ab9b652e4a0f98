"""Asking for a run: the few choices that matter, and the rest folded away."""

from pathlib import Path
from typing import Any, get_args

import streamlit as st

from umwe.core.choices import Finish, Method, Preset, Start
from umwe.core.config import MOST_WORDS, Config, configure, configure_like
from umwe.core.recipe import PRESETS, Recipe
from umwe.data.bundled import LANGUAGES
from umwe.runs import classroom
from umwe.runs.folder import RunFolder
from umwe.runs.importing import language_of
from umwe.runs.library import added
from umwe.runs.plan import Languages, make_plan
from umwe.runs.status import cost_notice
from umwe.ui.choices import preselect
from umwe.ui.frame import errors_shown
from umwe.ui.launcher import known_gpu, launch, launch_small
from umwe.ui.pickers import finished_runs
from umwe.ui.text import language_name

METHODS = """**mat-mpsr** aligns all languages together, in one space. **pivot** maps each to and
from the first language. **direct** learns a map for every pair. **supervised** does too, from a
dictionary."""


def show_train_form() -> None:
    with st.container(border=True), errors_shown():
        columns = st.columns([6.6, 1.55, 1.1, 1.0, 1.65, 1.2], vertical_alignment="bottom")
        bundled = columns[0].multiselect(
            "Languages",
            [*LANGUAGES, *(f"{language_of(Path(name))}={name}" for name in added("vectors"))],
            list(LANGUAGES),
            format_func=language_name,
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
            own, base, dictionaries, with_baselines = _more_choices(options)
            settings = _recipe_settings(options["preset"])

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
        seed, rescue = (
            columns[2].number_input("Seed", 0, 2**32 - 1),
            columns[3].toggle("Rescue", True),
        )
        st.caption(f"A small run, on {classroom.WORDS:,} words a language. Runs wait their turn.")
        if columns[4].button("Train", type="primary", icon=":material/play_arrow:"):
            with st.spinner("Starting the trainer"):
                preselect(
                    "run", launch_small(classroom.plan_small(languages, steps, seed, rescue)).name
                )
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
        preselect("run", launch(plans).name)
    st.rerun()


def _more_choices(options: dict[str, Any]) -> tuple[list[str], RunFolder | None, str, bool]:
    """Adds to `options`. Returns the user's files, a run to extend, dictionaries, baselines."""
    usual = configure(preset=options["preset"])
    left, middle, right = st.columns(3)
    files = left.text_area(
        "Your own vectors, one NAME=FILE a line",
        placeholder="nl=cc.nl.300.vec",
        help="As fastText, word2vec or GloVe write them, most frequent word first.",
    )
    options["max_vocab"] = left.number_input(
        "Words to read", 1000, MOST_WORDS, value=usual.max_vocab, step=1000
    )
    options["keep_case"] = left.checkbox("Keep case", help="Otherwise words are lower-cased.")
    options["start"] = middle.selectbox(
        "Start",
        get_args(Start),
        help="**adversarial** needs nothing. **identical** starts from words spelled alike, and "
        "**dictionary** from 25 or more known pairs; such runs are weakly supervised.",
    )
    dictionaries = middle.text_input("Dictionaries to learn from", placeholder="the bundled ones")
    options["rescue"] = middle.checkbox(
        "Rescue stragglers",
        usual.rescue,
        help="Try self-learning on languages that MAT leaves out.",
    )
    options["finish"] = right.selectbox(
        "Finish",
        get_args(Finish),
        get_args(Finish).index(usual.finish),
        help="**orthogonal** keeps the paper's pure rotations. **shared-metric** also stresses "
        "the directions that languages agree on, and translates better. A run stores both.",
    )
    runs = finished_runs()
    base = right.selectbox(
        "Extend a run",
        list(runs),
        None,
        placeholder="none",
        help="Add the languages that it lacks, without moving the others.",
    )
    with_baselines = right.checkbox("Queue the baselines too", help="The other three methods.")
    own = [line.strip() for line in files.splitlines() if line.strip()]
    return own, runs[base] if base else None, dictionaries, with_baselines


def _recipe_settings(preset: Preset) -> dict[str, Any]:
    """A widget for each field of the recipe. Returns those that were changed."""
    if not st.toggle("Change the preset's own numbers"):
        return {}
    changed, columns = {}, st.columns(4)
    for index, (name, usual) in enumerate(PRESETS[preset]):
        field, column = Recipe.model_fields[name], columns[index * 4 // len(Recipe.model_fields)]
        common: dict[str, Any] = {"help": field.description, "key": f"{preset} {name}"}
        label = name.replace("_", " ").capitalize()
        value: Any
        if field.annotation is bool:
            value = column.checkbox(label, usual, **common)
        elif choices := get_args(field.annotation):
            value = column.selectbox(label, choices, choices.index(usual), **common)
        elif field.annotation is float:
            value = column.number_input(label, value=float(usual), format="%g", **common)
        else:
            value = column.number_input(label, value=usual, **common)
        if value != usual:
            changed[name] = value
    return changed
