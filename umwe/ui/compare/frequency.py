"""Compare's section on how accuracy falls with a word's frequency rank, after each phase."""

from typing import cast

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.comparison.tables import as_text
from umwe.analysis.view import View
from umwe.core.choices import Stage
from umwe.figures.comparison import frequency_lines
from umwe.figures.style import NEUTRAL, entry_colour
from umwe.ui.common.downloads import offer_table
from umwe.ui.common.figures import offer_figure, show_figure
from umwe.ui.common.frame import card, headline
from umwe.ui.common.tables import show_table
from umwe.ui.compare.rivals import Rivals
from umwe.ui.compare.scoring import describe

PHASES = {"mat": "adversarial", "orthogonal": "refined", "shared-metric": "weighted"}
COLOURS = dict(zip(PHASES.values(), [NEUTRAL, entry_colour(1), entry_colour(0)]))


def show_frequency(rivals: Rivals, heading: DeltaGenerator) -> None:
    """Draw the chosen run's accuracy by frequency rank, with a line for each phase of training."""
    with heading:
        headline("Are rare words harder?")
    runs = [rivals.selection.runs[name] for name in rivals.own]
    views = [View(run, cast(Stage, stage)) for stage in PHASES for run in runs]
    comparison = rivals.compare([view for view in views if view.has_maps])
    if comparison is None:
        return
    bands = comparison.by_frequency()
    phases = {entry: PHASES[comparison.view_of(entry).stage or ""] for entry in comparison.entries}
    table = as_text(comparison, bands).rename(columns=phases)
    bands = bands.rename(columns=phases | {f"{x} SD": f"{name} SD" for x, name in phases.items()})
    with st.container(key="finding"):
        st.markdown(_finding(bands, PHASES[rivals.view.stage or ""]))
    chart = frequency_lines(bands, {name: COLOURS[name] for name in phases.values()})
    for_chart, for_table = st.columns([3, 2])
    with for_chart, card("frequency"):
        show_figure(chart, "frequency")
        offer_figure(chart, "frequency", " ".join(describe(comparison)))
    with for_table, card("bands"):
        table = table.rename_axis("frequency rank").reset_index()
        show_table(table)
        offer_table(table, "by-frequency", describe(comparison))
        note = (
            "The lines are the maps after adversarial training, after refinement, and after the "
            "weighted last step. The paper adds refinement because the discriminators see only "
            "frequent words; if that matters, it gains most on the right."
        )
        axes = rivals.selection.record.config.recipe.game_dimensions
        if axes and "adversarial" in bands:
            note += f" Its gain here includes that of going from {axes} dimensions to all."
        st.caption(note)


def _finding(bands: pd.DataFrame, last: str) -> str:
    frequent, rare = bands.iloc[0], bands.iloc[-1]
    finding = f"Top-1 accuracy is **{frequent[last]:.0f}%** at frequency ranks {frequent.name}"
    if len(bands) == 1:
        return f"{finding}, which is where all the test words are."
    finding += f", and **{rare[last]:.0f}%** at {rare.name}."
    if "adversarial" in bands:
        gains = [band["refined"] - band["adversarial"] for band in (frequent, rare)]
        finding += f" Refinement changes the first by {gains[0]:+.0f} points, and the second by"
        finding += f" {gains[1]:+.0f}."
    return finding
