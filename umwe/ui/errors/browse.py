"""The Errors page's linked charts, filters and table."""

from collections.abc import Callable

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.errors.causes import CAUSES
from umwe.analysis.errors.counts import GROUPINGS, accuracy_by, group_of, sample_of
from umwe.analysis.errors.predictions import RIGHT
from umwe.analysis.errors.report import Errors
from umwe.analysis.sheets import to_csv
from umwe.figures.style import NEUTRAL, entry_colour, figure
from umwe.ui.common.choices import choose_number, choose_one, keep, recall, type_text
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import meanwhile
from umwe.ui.common.plots import show
from umwe.ui.common.saving import offer_file
from umwe.ui.errors.error_detail import name_of, prepare_story, show_story

ERRORS, EVERYTHING, ANY = "all errors", "all test words", "any"
TITLES = {
    "frequency": "frequency rank",
    "translations": "gold translations",
    "spelling": "spelling in the gold",
}
SHOWN = ["word", "prediction", "gold", "gold_rank", "cause", "category", "in_fact_right"]
RULES = "  \n".join(f"**{name}**: {rule}" for name, rule in CAUSES.items())


def show_words(errors: Errors) -> None:
    words = errors.words
    for_cause, for_by, for_group, for_text, for_sample, for_seed = st.columns(
        [2.2, 2.2, 2, 2, 1.8, 1.3]
    )
    with for_cause:
        cause = choose_one(
            "Cause",
            "cause",
            [ERRORS, *CAUSES, RIGHT, EVERYTHING],
            help=f"The first rule that applies.  \n{RULES}",
        )
    with for_by:
        by = choose_one("Accuracy by", "by", GROUPINGS, format_func=TITLES.get)
    groups = group_of(words, by)
    with for_group:
        group = choose_one(
            "Only", "group", [ANY, *groups.cat.remove_unused_categories().cat.categories]
        )
    with for_text:
        text = type_text("Containing", "containing", live=True).lower()
    with for_sample:
        size, seed = _choose_sample(for_seed)

    within = words if group == ANY else words[groups == group]
    left, right = st.columns(2, gap="medium")
    with left:
        counts = within.loc[~within["right"], "cause"].value_counts()
        show(
            _cause_bars(counts, cause),
            "causes",
            on_select=_filtering("causes", "cause", "y"),
            selection_mode="points",
        )
    with right:
        show(
            _accuracy_bars(accuracy_by(words, by), group),
            "groups",
            on_select=_filtering("groups", "group", "x"),
            selection_mode="points",
        )

    shown = sample_of(words[~words["right"]], size, seed) if size else words
    shown = shown if group == ANY else shown[groups[shown.index] == group]
    if cause != EVERYTHING:
        shown = shown[~shown["right"] if cause == ERRORS else shown["cause"] == cause]
    if text:
        shown = shown[
            (shown["word"] + " " + shown["prediction"] + " " + shown["gold"])
            .str.lower()
            .str.contains(text, regex=False)
        ]
    _show_list(
        errors,
        shown,
        f"table {len(errors.tests)} {errors.tests[0].pair} {cause} {group} {text} {size} {seed}",
    )


def _choose_sample(for_seed: DeltaGenerator) -> tuple[int, int]:
    explanation = "Label a random sample in its order, and the Labels tab estimates the true P@1."
    size = choose_one(
        "Random sample", "sample", ["none", "50", "100", "200", "500"], help=explanation
    )
    with for_seed:
        seed = choose_number("Seed", "seed", 0, 10**6, 0, st.number_input, disabled=size == "none")
    return (0 if size == "none" else int(size)), seed


def _show_list(errors: Errors, shown: pd.DataFrame, key: str) -> None:
    def pick(place: int) -> None:
        keep("error", name_of(shown.iloc[place % len(shown)]))

    def clicked() -> None:
        for place, _ in st.session_state[key]["selection"]["cells"]:
            pick(place)

    pair, _, word = (recall("error") or "").partition(" ")
    places = ((shown["word"] == word) & (shown["pair"] == pair)).to_numpy().nonzero()[0].tolist()
    left, right = st.columns([6, 5], gap="medium")
    with left:
        columns = ["pair"] * (len(errors.tests) > 1) + SHOWN
        narrow = {"gold": st.column_config.TextColumn(width=130)}
        show_table(
            shown[columns],
            narrow,
            height=420,
            key=key,
            on_select=clicked,
            selection_mode="single-cell",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            offer_file("CSV", "test-words.csv", lambda: to_csv(shown))
            st.text(f"{len(shown):,} words")
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            at = places[0] if places else -1
            st.button(
                "Previous",
                icon=":material/arrow_upward:",
                on_click=pick,
                args=(at - 1,),
                disabled=at < 1,
            )
            st.button(
                "Next",
                icon=":material/arrow_downward:",
                on_click=pick,
                args=(at + 1,),
                disabled=shown.empty,
                type="primary",
            )
            st.text(f"{at + 1:,} of {len(shown):,}" if places else "")
        if places:
            show_story(errors, shown.iloc[at])
        elif shown.empty:
            st.info("No word passes these filters. Widen one of them.")
        else:
            st.info("Click a word for its story, and to label it. Or press Next.")
            meanwhile(prepare_story(errors, shown.iloc[0]))


def _filtering(chart: str, widget: str, axis: str) -> Callable[[], None]:
    def clicked() -> None:
        for point in st.session_state[chart]["selection"]["points"]:
            keep(widget, "" if recall(widget) == str(point[axis]) else str(point[axis]))

    return clicked


def _inks(names: pd.Index, chosen: str) -> list[str]:
    return [entry_colour(0) if chosen not in names or name == chosen else NEUTRAL for name in names]


def _cause_bars(counts: pd.Series, chosen: str) -> go.Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": list(counts.index),
        "x": counts.tolist(),
        "text": [f"{count:,} ({count / counts.sum():.0%})" for count in counts],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": _inks(counts.index, chosen)},
        "hovertemplate": "%{y}: click to filter<extra></extra>",
    }
    across = {"visible": False, "fixedrange": True, "range": [0, 1.25 * max(counts, default=1)]}
    return figure(
        [bars], 200, xaxis=across, yaxis={"autorange": "reversed", "fixedrange": True, "dtick": 1}
    )


def _accuracy_bars(table: pd.DataFrame, chosen: str) -> go.Figure:
    reach = {"array": table["high"] - table["p1"], "arrayminus": table["p1"] - table["low"]}
    bars = {
        "type": "bar",
        "x": list(table.index),
        "y": table["p1"],
        "text": [f"{p1:.0f}%<br>of {words:,}" for p1, words in zip(table["p1"], table["words"])],
        "textposition": "inside",
        "insidetextanchor": "start",
        "textangle": 0,
        "error_y": reach | {"color": NEUTRAL, "thickness": 1},
        "marker": {"color": _inks(table.index, chosen)},
        "hovertemplate": "%{x}: click to filter<extra></extra>",
    }
    up = {"title": "P@1", "range": [0, 100], "fixedrange": True}
    return figure([bars], 200, xaxis={"type": "category", "fixedrange": True}, yaxis=up)
