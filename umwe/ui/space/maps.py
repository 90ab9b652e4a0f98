"""The Space page's maps: waiting for UMAP, the figure, and the table of a selection."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.projection.layout import (
    Projection,
    UmapFit,
    project_by_pca,
    start_umap,
    warm_up_umap,
)
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.analysis.sheets import to_csv
from umwe.analysis.view import View
from umwe.data.languages import language_name
from umwe.ui.common.choices import link_query
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import errors_shown, meanwhile
from umwe.ui.common.plots import show
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import finished_runs
from umwe.ui.common.saving import offer_figure, offer_file
from umwe.ui.common.text import plain
from umwe.ui.common.verdicts import name_view
from umwe.ui.space.figure import Drawing, draw
from umwe.ui.space.look import BEFORE, NOTHING, Look
from umwe.ui.translate.candidates import is_known

MOST_DESCRIBED = 500


def show_maps(view: View, look: Look) -> None:
    clouds = [PointCloud(view, look.languages, look.words)]
    if look.beside == BEFORE:
        clouds.insert(0, PointCloud(view, look.languages, look.words, before=True))
    elif look.beside != NOTHING:
        other = View(finished_runs()[look.beside])
        shared = [x for x in look.languages if x in other.languages] or other.languages[:12]
        clouds.append(PointCloud(other, shared, look.words))
    vocabulary = view.vocabulary(look.source) if look.searched else None
    if unknown := [word for word in look.searched if vocabulary and vocabulary.find(word) is None]:
        if len(unknown) == 1:
            is_known(view, look.source, unknown[0])
        else:
            st.warning(
                plain(
                    f"Not among the {language_name(look.source)} words: {', '.join(unknown[:20])}."
                )
            )
    for number, (column, cloud) in enumerate(zip(st.columns(len(clouds)), clouds)):
        with column, errors_shown():
            if len(clouds) > 1:
                st.markdown(f"**{BEFORE if cloud.before else plain(cloud.view.folder.name)}**")
            _show_cloud(cloud, look, f"map-{number}", alone=len(clouds) == 1)
    meanwhile(lambda: clouds[-1].vectors, *[warm_up_umap] * full_rights())


def _show_cloud(cloud: PointCloud, look: Look, key: str, alone: bool) -> None:
    fit = start_umap(cloud, look.settings) if look.umap else None
    if fit and fit.error:
        st.error(fit.error)
    elif fit and not fit.result:
        st.fragment(_follow, run_every=0.5)(fit)
    with st.spinner("Placing the words"):
        flat = (fit and fit.result) or project_by_pca(cloud, look.settings.dimensions)
        found = (
            cloud.search(look.searched, look.source)
            if look.source in cloud.view.languages
            else pd.DataFrame()
        )

        def compute() -> Drawing:
            return draw(
                cloud,
                flat,
                found,
                look.colouring,
                look.labels,
                look.lines,
                look.gold,
                760 if alone else 520,
            )

        drawing = in_memory(
            ("drawing", cloud.key, cloud.view.key, repr(look), flat, alone, st.context.theme.type),
            compute,
            lambda _: 500 * len(cloud.points),
        )
    about = (
        f"{'Before alignment. ' * cloud.before}{name_view(cloud.view)}. "
        f"{'PCA' if flat.axes is not None else 'UMAP'} of {len(cloud.points):,} words in "
        f"{cloud.space_name}."
    )
    about += f" Dictionary: {look.gold.name}." * (look.colouring == "right or wrong")
    st.fragment(_show_drawing)(cloud, flat, drawing, found, about, key, alone)


def _follow(fit: UmapFit) -> None:
    if fit.result or fit.error:
        st.rerun()
    st.progress(fit.progress, f"{fit.stage}. Until UMAP is done, this is PCA.")


def _show_drawing(
    cloud: PointCloud,
    flat: Projection,
    drawing: Drawing,
    found: pd.DataFrame,
    about: str,
    key: str,
    alone: bool,
) -> None:
    """A selection runs only this again, and the figure stays the same, so its zoom is kept."""
    left, right = st.columns([2, 1]) if alone else (st.container(), st.container())
    with left:
        modes: dict[str, Any] = {"on_select": "rerun", "selection_mode": ("points", "lasso", "box")}
        event = show(drawing.figure, key, {"scrollZoom": True, "displayModeBar": True}, **modes)
        st.caption(
            plain(
                f"{about} A map can mislead: of a word's 10 true neighbours, {flat.kept:.0f}% are "
                "among its 10 nearest here."
            )
        )
        offer_figure(drawing.figure, key, about)
    with right, errors_shown():
        if len(points := drawing.selected(event["selection"]["points"])):
            first = points[cloud.points["frequency_rank"].to_numpy()[points].argsort(kind="stable")]
            st.markdown(
                f"**{len(points):,} selected**, with the truly nearest foreign word on the map"
            )
            table = pd.concat(
                [cloud.describe(first[:MOST_DESCRIBED]), cloud.points.iloc[first[MOST_DESCRIBED:]]]
            )
            _show_words(
                table,
                key,
                lambda: pd.concat(
                    map(cloud.describe, np.array_split(first, len(first) // 1000 + 1))
                ),
            )
        elif len(found):
            st.markdown("**Neighbours in every language**")
            failed = [] if found["aligned"].all() else ["aligned"]
            _show_words(
                found[["word", "language", "cosine", "searched", "plotted", *failed]],
                key,
                lambda: found,
            )
            if flat.axes is None and not found["plotted"].all():
                st.caption(
                    "Words that are not plotted are drawn beside their nearest plotted ones."
                )
        elif alone:
            st.markdown(
                "**Lasso or click some words**, or find one. Scroll to zoom. Some of those on "
                "the map:"
            )
            _show_words(cloud.points.iloc[drawing.labelled], key, lambda: cloud.points)


def _show_words(table: pd.DataFrame, key: str, whole: Callable[[], pd.DataFrame]) -> None:
    query = link_query()
    links = [
        f"Translate?{urlencode(query | {'from': x, 'word': w})}"
        for w, x in zip(table["word"][:5000], table["language"])
    ]
    table = (
        table[:5000]
        .drop(columns="frequency_rank" if "cosine" in table else [], errors="ignore")
        .assign(link=links)
    )
    link = st.column_config.LinkColumn("", display_text="translate")
    show_table(
        table, {"link": link, "language": st.column_config.TextColumn("in", width=40)}, height=400
    )
    offer_file("These words as CSV", f"{key}.csv", lambda: to_csv(whole().round(4)))
