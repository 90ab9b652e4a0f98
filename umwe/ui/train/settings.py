"""The Train page's folded-away settings."""

from typing import Any, get_args

import streamlit as st

from umwe.core.choices import Finish, Preset, Start
from umwe.core.config import MOST_WORDS, configure
from umwe.core.recipe import PRESETS, Recipe
from umwe.runs.folder import RunFolder
from umwe.ui.common.runs import finished_runs


def choose_more(options: dict[str, Any]) -> tuple[list[str], RunFolder | None, str, bool]:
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


def choose_recipe(preset: Preset) -> dict[str, Any]:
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
