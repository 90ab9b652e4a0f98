"""Lessons 4 to 6: hubs, the three ways to join many languages, and failure."""

from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from umwe.analysis import lessons
from umwe.analysis.comparison.disagreements import word_table
from umwe.analysis.lessons import HOP_PAIR, HUB_PAIR
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.config import Config
from umwe.data.bundled import LESSONS, PAPER_LANGUAGES
from umwe.data.dictionaries.collection import Gold
from umwe.figures.style import BARE, GOOD, NEUTRAL, colour, figure, segments
from umwe.figures.text import for_plot
from umwe.runs.finding import DEMO, demo_run
from umwe.runs.folder import RunFolder
from umwe.ui.common.choices import choose_flag, choose_number, choose_one
from umwe.ui.common.columns import show_table
from umwe.ui.common.plots import show
from umwe.ui.common.text import plain
from umwe.ui.common.verdicts import show_caption, show_verdicts
from umwe.ui.compare.setup import score
from umwe.ui.space.replay import show_replay


def show_hubs() -> None:
    demo = View(demo_run(DEMO), "orthogonal")
    victims = lessons.hub_errors(demo)
    left, right = st.columns([5, 6], gap="large")
    with left:
        st.markdown(
            "In many dimensions a few words, the **hubs**, are near to nearly everything, and "
            "win translations that are not theirs. **CSLS** makes each candidate pay for how "
            "close it is to its ten nearest foreign words. From German into English that lifts "
            f"P@1 from {victims.attrs['cosine']:.1f} to {victims.attrs['csls']:.1f}. These "
            f"{len(victims):,} words are wrong by cosine and right by CSLS."
        )
        show_table(victims, height=380)
    with right:
        choices = victims.drop_duplicates("by cosine").head(40).set_index("word")
        for_word, for_weight = st.columns(2, gap="medium")
        with for_word:
            word = choose_one("German word", "victim", list(choices.index))
        with for_weight:
            weight = choose_number(
                "How much a hub pays: 0 is cosine, 1 is CSLS", "penalty", 0.0, 1.0, 0.0, step=0.05
            )
        found = rank_translations(demo, [word], *HUB_PAIR, 40, "cosine")
        penalties = (
            weight * demo.retriever(*HUB_PAIR).penalties(found["frequency_rank"].to_numpy() - 1) / 2
        )
        found = found.assign(left=found["cosine"] - penalties, paid=penalties).nlargest(8, "left")
        common = {"type": "bar", "orientation": "h", "y": list(map(for_plot, found["translation"]))}
        inks = [
            GOOD if said == choices.loc[word, "by CSLS"] else colour("en")
            for said in found["translation"]
        ]
        bars = [
            common
            | {
                "x": found["left"],
                "name": "score (green: the right word)",
                "marker": {"color": inks},
                "texttemplate": "%{x:.3f}",
            },
            common
            | {
                "x": found["paid"],
                "name": "paid for being a hub",
                "marker": {"color": NEUTRAL, "opacity": 0.35},
            },
        ]
        show(
            figure(
                bars,
                400,
                barmode="stack",
                yaxis={"autorange": "reversed", "type": "category"},
                xaxis={"title": "cosine"},
            ),
            "hubs",
        )
    show_caption(demo, Gold())


def show_routes() -> None:
    left, right = st.columns([5, 6], gap="large")
    with left:
        st.markdown(
            "**Direct** learns a map for every ordered pair. **Pivot** learns maps only to and "
            "from English, and sends the other pairs through it. **Joint** learns N − 1 maps, "
            "into a space that all of them shape."
        )
    with right:
        count = choose_number("Languages", "count", 3, 12, 6)
    for column, (title, method) in zip(
        st.columns(3), {"Direct": "direct", "Pivot": "pivot", "Joint": "mat-mpsr"}.items()
    ):
        with column:
            st.markdown(
                f"**{title}: {Config.model_validate({'method': method}).map_count(count)} maps**",
                text_alignment="center",
            )
            show(_graph(method, count), method, {"staticPlot": True})
    views = [View(demo_run(name)) for name in (DEMO, f"{DEMO}-pivot")]
    table = word_table(
        score(views, Gold(), "csls"), HOP_PAIR, *(view.folder.name for view in views)
    )
    counts = table["outcome"].value_counts()
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.markdown(
            "A pivot's **errors compound**: what the first hop loses, the second cannot bring "
            f"back. From German into French, {counts['only A']} test words are right only "
            f"jointly, and {counts['only B']} only through English."
        )
        hop = choose_one(
            "Show those whose wrong hop was the",
            "hop",
            ["first", "second"],
            None,
            st.radio,
            horizontal=True,
        )
        for view in views:
            show_caption(view, Gold())
    with right:
        lost = table[(table["outcome"] == "only A") & (table["B wrong hop"] == hop)]
        titles = {
            "word": "German",
            "B halfway": "halfway, in English",
            "B says": "pivot says",
            "A says": "joint says",
        }
        show_table(lost[list(titles)], titles, height=220)


def show_failure() -> None:
    st.markdown(
        "Two real runs on the same vectors. In one, MAT was cut short and there was no rescue. "
        "Their **losses** look equally healthy. Could you tell from those which one failed?"
    )
    told = choose_flag("Show the verdicts", "verdicts", True)
    runs = {"failed": RunFolder(LESSONS / "cut-short"), "good": demo_run(DEMO)}
    for column, (key, run) in zip(st.columns(2, gap="medium"), runs.items()):
        with column:
            show_replay(run, Gold(), key, compact=True)
            if told:
                margins = ", ".join(
                    f"{x} {verdict.margin:.2f}" for x, verdict in run.record().languages.items()
                )
                show_verdicts(run.record())
                st.caption(plain(f"Margins over chance: {margins}."))
    st.markdown(
        "A loss says only how the two players stand against each other. The **verdict** asks "
        "something else: do the map's matches, among words that it was not fitted to, beat those "
        "of a random start? It needs no dictionary."
    )


def _graph(method: str, count: int) -> go.Figure:
    names = [*PAPER_LANGUAGES, *(f"l{n}" for n in range(len(PAPER_LANGUAGES) + 1, 13))][:count]
    on_ring = count - (method == "pivot")
    angles = 2 * np.pi * np.arange(on_ring) / on_ring
    at = np.vstack(
        [np.zeros((count - on_ring, 2)), np.column_stack([np.sin(angles), np.cos(angles)])]
    )
    ends = (
        at[np.array(list(combinations(range(count), 2))).T] if method == "direct" else (at, 0 * at)
    )
    nodes = {
        "x": at[:, 0],
        "y": at[:, 1],
        "mode": "markers+text",
        "text": names,
        "textfont": {"color": "white"},
    }
    nodes["marker"] = {"size": 26, "color": [colour(name, names) for name in names]}
    centre = {
        "x": [0],
        "y": [0],
        "mode": "markers+text",
        "text": ["shared"],
        "marker": {"size": 52, "color": NEUTRAL},
        "textfont": {"color": "white"},
    }
    axis = BARE | {"range": [-1.25, 1.25]}
    traces = [segments(*ends), nodes, *([centre] if method == "mat-mpsr" else [])]
    return figure(traces, 190, showlegend=False, xaxis=axis, yaxis=axis | {"scaleanchor": "x"})
