"""The options that Train's form folds away. Each is remembered for as long as the tab is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

import streamlit as st

from umwe.core.choices import Finish, Preset
from umwe.core.errors import InputError
from umwe.core.settings.config import FEWEST_WORDS, MOST_WORDS, Config, configure, configure_like
from umwe.core.settings.methods import METHODS
from umwe.core.settings.recipe import PRESETS, Recipe
from umwe.runs.folder import RunFolder
from umwe.runs.record import Group
from umwe.runs.starting.groups import free_group_name, group_configs, parse_seeds, parse_sweep
from umwe.ui.common.runs import finished_runs, run_label
from umwe.ui.common.text import LAST_STEPS, typed_path
from umwe.ui.train.languages import language_of_choice, with_distinct_names
from umwe.ui.train.launcher import known_gpu

REMEMBERED: dict[str, Any] = {"persist_state": "session"}
PRESET_LABELS = {"fast": "fast", "paper": "the paper's long schedule"}
STARTS = {
    "adversarial": "nothing (unsupervised)",
    "identical": "words spelled alike",
    "dictionary": "a dictionary",
}


@dataclass
class Options:
    """What the form asks for."""

    languages: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    """The arguments of `configure`."""
    recipe: dict[str, Any] = field(default_factory=dict)
    """The preset's numbers that were changed."""
    dictionaries: str | None = None
    base: RunFolder | None = None
    with_baselines: bool = False
    seeds: str = ""
    sweep: str = ""
    group_name: str = ""
    on_gpu: bool = False
    changes: list[str] = field(default_factory=list)
    """Each option that differs from its default, in words."""

    def configs(self) -> list[Config]:
        """Return the configuration of each run to start, the chosen method's first."""
        if self.base:
            own = {name: x for name, x in self.values.items() if name not in ("method", "preset")}
            return [configure_like(self.base.record().config, self.recipe, **own)]
        methods = [self.values["method"], *(METHODS if self.with_baselines else ())]
        return [self._config({}, method=method) for method in dict.fromkeys(methods)]

    def group(self) -> list[tuple[Group, Config]]:
        """Return the runs of the group that is asked for, or none if it is a single run."""
        if not (self.seeds or self.sweep or self.group_name):
            return []
        if self.base:
            raise InputError("A group cannot extend a run. Clear one of the two in Options.")
        sweep = parse_sweep([self.sweep] if self.sweep else [])
        if self.with_baselines:
            sweep.setdefault("method", [config.method for config in self.configs()])
        seeds = parse_seeds(self.seeds) if self.seeds else [self.values["seed"]]
        return group_configs(free_group_name(self.group_name or None), seeds, sweep, self._config)

    def _config(self, settings: Mapping[str, Any], **changed: Any) -> Config:
        values = self.values | changed
        if values["method"] in METHODS and METHODS[values["method"]].supervised:
            values["start"] = None
        return configure({**self.recipe, **settings}, **values)


def choose_options(languages: Mapping[str, str]) -> Options:
    """Draw the options for the chosen `languages`, which maps each to its name."""
    options = Options()
    for_method, for_training, for_data = st.columns(3)
    with for_method:
        _choose_method(options)
    with for_training:
        _choose_training(options)
    with for_data:
        _choose_data(options, languages)
    _choose_group(options)
    if st.toggle("Change the preset's own numbers", key="train recipe", **REMEMBERED):
        _choose_recipe(options)
    return options


def _choose_method(options: Options) -> None:
    values = options.values
    labels = {name: entry.label for name, entry in METHODS.items()}
    explanation = "\n\n".join(f"**{x.label}**: {x.description}" for x in METHODS.values())
    values["method"] = _select(options, "Method", labels, help=explanation)
    values["preset"] = _select(options, "Preset", PRESET_LABELS)
    values["seed"] = _ask(options, st.number_input, "Seed", 0, min_value=0, max_value=2**32 - 1)
    gpu = known_gpu()
    devices = {"auto": f"automatic ({gpu or 'CPU'})", "cpu": "CPU"} | ({"cuda": gpu} if gpu else {})
    values["device"] = _select(options, "Device", devices)
    options.on_gpu = bool(gpu) and values["device"] != "cpu"
    options.with_baselines = _ask(options, st.checkbox, "Train the baselines too", False)


def _choose_training(options: Options) -> None:
    values, preset = options.values, options.values["preset"]
    usual = configure(preset=preset)
    weak = "A run that starts from spelling or from a dictionary is weakly supervised."
    values["start"] = _select(options, "Start from", STARTS, help=weak)
    folder = _ask(
        options, st.text_input, "Dictionaries to learn from", "", placeholder="as in Settings"
    )
    options.dictionaries = typed_path(folder) or None
    finishes = sorted(get_args(Finish), key=lambda finish: finish != usual.finish)
    values["finish"] = _select(
        options, "Last step", {name: LAST_STEPS[name] for name in finishes}, scope=preset
    )
    runs = finished_runs()
    labels = {"": "none"} | {name: run_label(run) for name, run in runs.items()}
    keeps = "Adds the chosen languages that it lacks, and moves none of the others."
    options.base = runs.get(_select(options, "Extend a run", labels, help=keeps))
    further_tries = "Further tries, by other means, for a language that has not aligned."
    values["rescue"] = _ask(
        options, st.checkbox, "Fallback", usual.rescue, scope=preset, help=further_tries
    )


def _choose_data(options: Options, languages: Mapping[str, str]) -> None:
    pivot = "The others are drawn around it, and the pivot method translates through it."
    first = _select(options, "First language", {"": "the first chosen", **languages}, help=pivot)
    options.values["max_vocab"] = _ask(
        options,
        st.number_input,
        "Words to read",
        configure().max_vocab,
        min_value=FEWEST_WORDS,
        max_value=MOST_WORDS,
        step=1000,
    )
    files = _ask(
        options, st.text_area, "Vector files, one NAME=FILE a line", "", placeholder="nl=nl.vec"
    )
    options.values["keep_case"] = _ask(options, st.checkbox, "Keep capitals", False)
    typed = [line.strip() for line in files.splitlines() if line.strip()]
    ordered = with_distinct_names(sorted(languages, key=lambda language: language != first))
    present = options.base.record().inputs if options.base else {}
    options.languages = [x for x in [*ordered, *typed] if language_of_choice(x) not in present]


def _choose_group(options: Options) -> None:
    """Draw the boxes that turn the run into a group of runs, which Compare shows as mean and SD."""
    boxes = {
        "Several seeds": ("such as 0-4", "Queues a run for each. Compare shows their mean and SD."),
        "Sweep a setting": ("such as steps=500,5000", "Queues the seeds for each of the values."),
        "Name of the group": ("group-1", None),
    }
    typed = []
    for column, (label, (example, purpose)) in zip(st.columns(len(boxes)), boxes.items()):
        typed.append(_ask(options, column.text_input, label, "", placeholder=example, help=purpose))
    options.seeds, options.sweep, options.group_name = map(str.strip, typed)


def _choose_recipe(options: Options) -> None:
    """Draw a widget for each of the preset's numbers."""
    preset: Preset = options.values["preset"]
    columns = st.columns(4)
    for index, (name, usual) in enumerate(PRESETS[preset]):
        described, label = Recipe.model_fields[name], name.replace("_", " ").capitalize()
        more: dict[str, Any] = {"help": described.description, "scope": f"{preset} recipe"}
        with columns[index * len(columns) // len(Recipe.model_fields)]:
            if described.annotation is bool:
                value = _ask(options, st.checkbox, label, usual, **more)
            elif choices := get_args(described.annotation):
                value = _select(options, label, {x: str(x) for x in (usual, *choices)}, **more)
            elif described.annotation is float:
                value = _ask(options, st.number_input, label, float(usual), format="%g", **more)
            else:
                value = _ask(options, st.number_input, label, usual, **more)
        if value != usual:
            options.recipe[name] = value


def _select(
    options: Options, label: str, choices: Mapping[Any, str], scope: str = "", **more: Any
) -> Any:
    """Draw a select box whose default is the first of `choices`, and note a change from it."""
    key = f"train {scope} {label}"
    value = st.selectbox(
        label, list(choices), format_func=choices.__getitem__, key=key, **REMEMBERED, **more
    )
    if value != next(iter(choices)):
        options.changes.append(f"{label.lower()}: {choices[value]}")
    return value


def _ask(
    options: Options, widget: Any, label: str, usual: Any, scope: str = "", **more: Any
) -> Any:
    """Draw a widget that starts at `usual`, and note a change. A `scope` has values of its own."""
    value = widget(label, value=usual, key=f"train {scope} {label}", **REMEMBERED, **more)
    if value != usual:
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        options.changes.append(f"{label.lower()}: {shown}")
    return value
