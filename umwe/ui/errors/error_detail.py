"""One error's story, and the user's label for it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from umwe.analysis.errors.causes import CAUSES
from umwe.analysis.errors.error_detail import baselines, neighbourhoods, translations_by_run
from umwe.analysis.errors.predictions import deepest_rank
from umwe.analysis.errors.report import Errors
from umwe.analysis.translation.ranking import rank_translations
from umwe.core.choices import Pair, split_pair
from umwe.data.languages import language_name
from umwe.figures.style import BARE, colour, figure
from umwe.figures.text import for_plot
from umwe.runs.folder import RunFolder
from umwe.runs.labels import LONGEST_NOTE, Labels, SavedLabels
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import errors_shown, link_to
from umwe.ui.common.plots import show
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import finished_runs
from umwe.ui.common.text import plain
from umwe.ui.space.label_placement import spread_labels

SUGGESTED = ["synonym", "related word", "antonym", "inflection", "other sense", "unrelated"]


def label_store(run: RunFolder) -> Labels | SavedLabels:
    if full_rights():
        return SavedLabels(run)
    return st.session_state.setdefault(f"labels of {run.record().id}", Labels())


def name_of(row: pd.Series) -> str:
    return f"{row['pair']} {row['word']}"


def prepare_story(errors: Errors, row: pd.Series) -> Callable[[], object]:
    views = [errors.view, *baselines(errors.view, _pair(row), finished_runs().values())]
    return lambda: translations_by_run(views, _pair(row), row["word"], [])


def show_story(errors: Errors, row: pd.Series) -> None:
    view, pair, word, gold = errors.view, _pair(row), row["word"], row["gold"].split(", ")
    st.subheader(plain(f"{word} → {row['prediction']}"), anchor=False)
    rank = f"past {deepest_rank(view, pair)}" if pd.isna(row["gold_rank"]) else row["gold_rank"]
    st.markdown(plain(f"Gold: {row['gold']} (rank {rank})."))
    if not row["right"]:
        st.caption(f"**{row['cause'].capitalize()}.** {CAUSES[row['cause']]}")
        _show_label(errors, row)
    with st.spinner("Mapping the vocabularies"):
        found = rank_translations(view, [word], *pair, 5)
        said = translations_by_run(
            baselines(view, pair, finished_runs().values()), pair, word, gold
        )
    known = [answer for answer in gold if answer in view.vocabulary(pair[1]).rows][:3]
    show(
        _picture(
            neighbourhoods(view, pair, word, [*found["translation"], *known]), row, view.languages
        ),
        "story",
    )
    found = found.assign(csls=found["score"], in_gold=found["translation"].isin(gold))
    show_table(found[["translation", "csls", "cosine", "frequency_rank", "in_gold"]])
    lines = [
        f"{x.run} says **{plain(x.translation)}** "
        f"{'✓' if x.in_gold else '✗'}{'' if x.aligned else ' (not aligned)'}"
        for x in said.assign(run=said["run"].map(plain)).itertuples()
    ]
    st.markdown(
        "  \n".join(lines) or "There are no baselines on these vectors yet. Train can queue them."
    )
    link_to("Translate", "Open it in Translate", **{"word": word, "from": pair[0], "to": pair[1]})


def _pair(row: pd.Series) -> Pair:
    source, target = split_pair(row["pair"])
    return source, target


def _show_label(errors: Errors, row: pd.Series) -> None:
    def saving(field: str) -> dict[str, Any]:
        key = f"{field} of {errors.view.record.id} {name_of(row)} {row['prediction']}"
        kept = {"category": row["category"] or None, "in_fact_right": bool(row["in_fact_right"])}
        st.session_state[key] = kept.get(field, row[field])

        def save() -> None:
            value = st.session_state[key]
            with errors_shown():
                errors.label(row["word"], row["pair"], **{field: "" if value is None else value})

        return {"key": key, "on_change": save}

    used = [name for name in errors.labels()["category"] if name]
    for_category, for_note = st.columns(2)
    options = list(dict.fromkeys([*used, *SUGGESTED]))
    for_category.selectbox(
        "Your category",
        options,
        None,
        accept_new_options=True,
        placeholder="choose or type",
        **saving("category"),
    )
    for_note.text_input("Note", max_chars=LONGEST_NOTE, **saving("note"))
    st.checkbox("The prediction is in fact right", **saving("in_fact_right"))


def _picture(points: pd.DataFrame, row: pd.Series, languages: list[str]) -> go.Figure:
    source = points["language"][0]
    gold = points["word"].isin(row["gold"].split(", ")) & (points["language"] != source)
    main = (points.index == 0) | (
        (points["word"] == row["prediction"]) & (points["language"] != source)
    )
    points = points.assign(
        symbol=gold.map({True: "star", False: "circle"}),
        size=7 + 7 * (gold | main),
        label=[
            f"<b>{for_plot(w)}</b>" if bold else for_plot(w)
            for w, bold in zip(points["word"], main)
        ],
    )
    traces = [
        {
            "x": part["x"],
            "y": part["y"],
            "mode": "markers",
            "name": for_plot(language_name(language) + ("" if language == source else " (★ gold)")),
            "text": part["label"],
            "customdata": part["cosine"],
            "marker": {
                "color": colour(language, languages),
                "size": part["size"],
                "symbol": part["symbol"],
            },
            "hovertemplate": "%{text}: cosine %{customdata:.2f} with the word<extra></extra>",
        }
        for language, part in points.groupby("language", sort=False)
    ]
    inks = [colour(language, languages) for language in points["language"]]
    labels, ranges = spread_labels(
        points[["x", "y"]].to_numpy(), points["label"].tolist(), (500, 250), inks, margin=0.16
    )
    return figure(
        traces,
        280,
        annotations=labels,
        xaxis=BARE | {"range": ranges[0]},
        yaxis=BARE | {"range": ranges[1]},
    )
