"""Train's folded-away curves, over which other runs can be laid."""

from collections.abc import Mapping

import plotly.graph_objects as go
import streamlit as st

from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.data.dictionaries.collection import Gold
from umwe.figures.training import CHARTS, DASHES, Chart, History, curve_figure
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.ui.common.choices import choose_many, recall
from umwe.ui.common.figures import offer_figure, show_figure
from umwe.ui.common.frame import errors_shown
from umwe.ui.common.runs import run_label, run_state, run_summary
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, describe_run, plain
from umwe.ui.train.stage import stage_charts

PER_ROW = 3
LINE_STYLES = dict(zip(DASHES, ["Solid", "Dotted", "Dashed", "Dash-dotted", "Long dashes"]))


def show_diagnostics(selection: Selection) -> None:
    """Draw the Diagnostics section. Nothing in it is computed until it is opened."""
    section = st.expander("Diagnostics", bool(recall("overlay")), key="open", on_change="rerun")
    if not section.open:
        return
    others = {name: run for name, run in selection.runs.items() if name != selection.name}
    with section, errors_shown():
        overlaid = choose_many(
            "Compare with",
            "overlay",
            list(others),
            [],
            format_func=lambda name: f"{run_label(others[name])} ({run_state(others[name])})",
            placeholder="other runs",
            max_selections=len(DASHES) - 1,
        )
        runs = {selection.name: selection.run} | {name: others[name] for name in overlaid}
        if any(run.record().state in ACTIVE for run in runs.values()):
            st.button("Update these curves", icon=":material/refresh:")
        if overlaid:
            _show_key(runs)
        with st.spinner("Scoring the checkpoints"):
            histories = {name: _history(run, selection.dictionary) for name, run in runs.items()}
        about = " ".join(describe_run(run.name, run.record()) for run in runs.values())
        _show_charts(histories, about)


def _show_key(runs: Mapping[str, RunFolder]) -> None:
    """Say which line is which run, and whether that run failed."""
    lines = [
        f"{style}: {bold(run_label(run))}, {plain(run_summary(run))}"
        for style, run in zip(LINE_STYLES.values(), runs.values())
    ]
    st.container(key="overlay-key").markdown("  \n".join(lines))


def _history(run: RunFolder, gold: Gold) -> History:
    events = run.events()
    for event in events:
        if event.checkpoint and (scores := checkpoint_accuracy(run, event.checkpoint, gold)):
            event.values["p1"] = scores
    return History(list(run.record().inputs), events)


def _show_charts(histories: Mapping[str, History], about: str) -> None:
    """Draw every chart that the stage does not show, and the stage's too when runs are compared."""
    on_stage = stage_charts(next(iter(histories.values()))) if len(histories) == 1 else []
    figures = [(chart, curve_figure(chart, histories)) for chart in CHARTS if chart not in on_stage]
    drawn = [(chart, figure) for chart, figure in figures if figure]
    if not drawn:
        st.markdown("This run has logged nothing more.")
    for start in range(0, len(drawn), PER_ROW):
        for column, (chart, figure) in zip(st.columns(PER_ROW), drawn[start : start + PER_ROW]):
            with column:
                _show_title(chart, figure, about)
                show_figure(figure, chart.title)
    for column, chart in zip(st.columns(PER_ROW), on_stage):
        if figure := curve_figure(chart, histories):
            with column:
                _show_title(chart, figure, about)


def _show_title(chart: Chart, figure: go.Figure, about: str) -> None:
    """Name a chart, beside the button that saves it."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{chart.title}**", help=chart.explanation, width="stretch")
        labelled = go.Figure(figure).update_yaxes(title=chart.title.partition(",")[0])
        offer_figure(labelled, next(iter(chart.metrics)), about)
