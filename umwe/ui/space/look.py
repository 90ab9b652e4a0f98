"""Choosing what the Space page draws, and how."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.projection.layout import UmapSettings
from umwe.analysis.projection.point_cloud import MOST_POINTS, USUAL_WORDS
from umwe.analysis.view import View
from umwe.data.dictionaries.collection import Gold
from umwe.data.dictionaries.word_lists import split_words
from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_flag, choose_many, choose_number, choose_one, type_text
from umwe.ui.common.pickers import choose_source
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import finished_runs
from umwe.ui.common.selection import Selection
from umwe.ui.space.figure import COLOURINGS

MOST_FOR_A_VISITOR = 18_000
MOST_SEARCHED = 200
NOTHING, BEFORE = "nothing", "before alignment"


class Look(NamedTuple):
    languages: list[str]
    words: int
    umap: bool
    settings: UmapSettings
    colouring: str
    labels: bool
    lines: bool
    source: str
    searched: list[str]
    beside: str
    gold: Gold


def choose_look(
    view: View, gold: Gold, columns: Sequence[DeltaGenerator], more: DeltaGenerator
) -> Look:
    with columns[1]:
        source = choose_source(Selection())
    with columns[0]:
        searched = split_words(
            type_text("Find a word, or paste a list", "find", placeholder="water, fire"),
            view.vocabulary(source),
        )
    with columns[2]:
        colouring = choose_one("Colour by", "colour", list(COLOURINGS))
    with columns[3]:
        others = [name for name, run in finished_runs().items() if run.path != view.folder.path]
        beside = choose_one("Beside it", "beside_map", [NOTHING, BEFORE, *others])
    with more:
        languages = choose_many(
            "Languages", "languages", view.languages, view.languages[:12], format_func=language_name
        )
        languages = languages or view.languages[:12]
        most = (MOST_POINTS if full_rights() else MOST_FOR_A_VISITOR) // len(languages)
        words = choose_number(
            "Words of each", "words", 50, most, USUAL_WORDS, st.number_input, step=500
        )
        with st.container(horizontal=True):
            radio: dict[str, Any] = {"widget": st.radio, "horizontal": True}
            umap = choose_one("Projection", "projection", ["UMAP", "PCA"], **radio) == "UMAP"
            dimensions = int(choose_one("In", "dimensions", ["2-D", "3-D"], **radio)[0])
        neighbours = choose_number(
            "UMAP's neighbours",
            "neighbours",
            5,
            50,
            15,
            disabled=not umap,
            help="Fewer show fine detail; more, the overall shape.",
        )
        min_dist = choose_number(
            "UMAP's least distance",
            "min_dist",
            0.0,
            0.9,
            0.1,
            step=0.05,
            disabled=not umap,
            help="How tightly words may pack.",
        )
        labels = choose_flag("Labels", "labels", True)
        lines = choose_flag("Lines between some translations", "lines", True)
    settings = UmapSettings(dimensions, neighbours, min_dist)
    return Look(
        languages,
        words,
        umap,
        settings,
        colouring,
        labels,
        lines,
        source,
        searched[:MOST_SEARCHED],
        beside,
        gold,
    )
