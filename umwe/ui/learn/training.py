"""Lessons 1 to 3: the problem, the adversarial game, and refinement."""

import math

import numpy as np
import pandas as pd
import streamlit as st

from umwe.analysis import lessons
from umwe.analysis.view import View
from umwe.core.linalg import polar
from umwe.data.bundled import LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.data.files.tensors import read_tensors
from umwe.figures.style import BAD, BARE, GOOD, NEUTRAL, colour, entry_colour, figure, segments
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.common.choices import choose_flag, choose_number, choose_one, keep
from umwe.ui.common.columns import show_table
from umwe.ui.common.plots import show
from umwe.ui.common.verdicts import show_caption
from umwe.ui.space.label_placement import spread_labels

FLOW = """digraph {
  rankdir=LR; bgcolor=transparent; nodesep=0.15; ranksep=0.25
  node [shape=box, style="filled,rounded", fillcolor="#E8EAEE", color="#8A8F98"]
  node [fontname=sans, fontsize=11]
  edge [color="#8A8F98"]
  "Spanish\\nword" -> "encoder\\nM (es)" -> "shared\\nspace"
    -> "decoder\\nM (en), transposed" -> "English\\ndiscriminator"
}"""
SUBSTEPS = [
    "**Line 1.** The discriminator sees a batch of real English words and a batch of converted "
    "Spanish ones, and learns to tell them apart. *Its regions have just changed.*",
    "**Line 2.** The map takes a step that makes the converted words look more real: towards the "
    "blue. *The orange words have just moved.*",
    "**Line 3.** The map is pulled back to a pure rotation, so that it cannot win by squashing "
    "the words together.",
]


def show_problem() -> None:
    demo = View(demo_run(DEMO))
    english, spanish = lessons.two_clouds(demo)
    spanish = spanish @ lessons.plane_rotation(130, False)

    def solve() -> None:
        degrees, mirrored = lessons.rotation_angle(polar(spanish.T @ english))
        keep("turn", str(degrees))
        keep("mirror", str(int(mirrored)))

    left, right = st.columns([5, 6], gap="large")
    with left:
        st.markdown(
            "Word vectors learned separately for two languages have much the same **shape**, but "
            "lie at different angles. Turn the Spanish words until they fit the English ones."
        )
        degrees = choose_number("Turn, in degrees", "turn", 0, 359, 0)
        with st.container(horizontal=True, vertical_alignment="center"):
            turned = spanish @ lessons.plane_rotation(degrees, choose_flag("Mirror", "mirror"))
            st.button("Let Procrustes do it", on_click=solve, type="primary")
            st.markdown(f"Mean distance: **{np.linalg.norm(turned - english, axis=1).mean():.2f}**")
        st.markdown(
            "Procrustes finds the best turn with one SVD, but it needs to be told which words "
            "belong together: it is **supervised**. umwe is **unsupervised**: it has no such "
            "pairs. And it aligns not **two** languages but **many**. Each has one map M, its "
            "encoder into a shared space; the transpose is its decoder. A discriminator then "
            "judges whether what arrives looks like a real word."
        )
        st.graphviz_chart(FLOW, width="stretch")
    with right:
        inks = [colour(language) for language in ("en", "es") for _ in english]
        points = np.vstack([english, turned])
        reach = 1.1 * np.linalg.norm(np.vstack([english, spanish]), axis=1).max()
        notes, ranges = spread_labels(
            points,
            [*lessons.CLOUD, *lessons.CLOUD.values()],
            (480, 480),
            inks,
            np.array([[-reach] * 2, [reach] * 2]),
        )
        dots = {
            "x": points[:, 0],
            "y": points[:, 1],
            "mode": "markers",
            "marker": {"color": inks, "size": 11},
            "hoverinfo": "skip",
        }
        axes = {
            "xaxis": BARE | {"range": ranges[0]},
            "yaxis": BARE | {"range": ranges[1], "scaleanchor": "x"},
        }
        show(
            figure(
                [segments(english, turned), dots], 490, showlegend=False, annotations=notes, **axes
            ),
            "clouds",
        )
        st.caption(
            "The bundled vectors of these words, each language on its own two principal axes."
        )


def show_game() -> None:
    tape = read_tensors(LESSONS / "game.safetensors")
    steps, last = tape["steps"].tolist(), 3 * len(tape["steps"]) - 1
    left, right = st.columns([5, 6], gap="large")
    with left:
        st.markdown(
            "With no pairs to go by, the map learns from a **game** (Algorithm 1). A "
            "discriminator colours the plane: blue where it expects real English words, orange "
            "where it expects converted Spanish ones."
        )
        place = choose_number("Step through it", "moment", 0, last, 0)
        moment, line = divmod(place, 3)
        with st.container(horizontal=True):
            st.button(
                "Next line",
                on_click=keep,
                args=("moment", str(min(place + 1, last))),
                type="primary",
            )
            st.button("Next step shown", on_click=keep, args=("moment", str(min(place + 3, last))))
        st.info(f"Step {steps[moment]}. {SUBSTEPS[line]}")
        losses = [
            {
                "y": values,
                "x0": 1,
                "name": name,
                "mode": "lines",
                "line": {"color": entry_colour(n), "width": 1.5},
            }
            for n, (name, values) in enumerate(
                zip(("discriminator's loss", "map's loss"), tape["losses"].T)
            )
        ]
        chart = figure(losses, 190, xaxis={"title": "step"})
        chart.add_hline(math.log(2), line={"color": NEUTRAL, "dash": "dot", "width": 1})
        show(chart.add_vline(steps[moment], line={"color": NEUTRAL}), "losses")
        st.caption(
            "The dotted line is guessing. While the discriminator is below it, it sees a "
            "difference that the map can learn from. When both settle on it, the clouds look "
            "alike, which does not prove that the right words met."
        )
    with right:
        grid, turned = tape["grid"], tape["spanish"] @ tape["maps"][moment, line]
        shades = [
            [0, "rgba(213,94,0,0.4)"],
            [0.5, "rgba(138,143,152,0.03)"],
            [1, "rgba(0,114,178,0.4)"],
        ]
        regions = {
            "type": "heatmap",
            "x": grid,
            "y": grid,
            "z": tape["regions"][moment],
            "zmin": 0.15,
            "zmax": 0.85,
        }
        regions |= {
            "colorscale": shades,
            "showscale": False,
            "zsmooth": "best",
            "hoverinfo": "skip",
        }
        clouds = [
            {
                "x": at[:, 0],
                "y": at[:, 1],
                "mode": "markers",
                "name": name,
                "hoverinfo": "skip",
                "marker": {"color": colour(language), "size": 5},
            }
            for at, language, name in (
                (tape["english"], "en", "real English"),
                (turned, "es", "converted Spanish"),
            )
        ]
        axis = BARE | {"range": [grid[0], grid[-1]], "constrain": "domain"}
        show(figure([regions, *clouds], 490, xaxis=axis, yaxis=axis | {"scaleanchor": "x"}), "game")
        st.caption(
            "A recording of umwe's own trainer, on two principal axes of the bundled vectors' "
            "frequent words."
        )


def show_refinement() -> None:
    demo, pair = View(demo_run(DEMO)), lessons.LEXICON_PAIR
    left, right = st.columns([5, 6], gap="large")
    with left:
        st.markdown(
            "The game leaves a rough map. **Refinement** (Algorithm 2) takes the words that are "
            "each other's nearest neighbours as a lexicon, fits the map to it, and looks again. "
            "A better map finds more pairs, and more pairs make a better map. How few of the "
            "game's pairs are enough to start it?"
        )
        start = choose_one(
            "Pairs to start from",
            "start_pairs",
            list(map(str, lessons.FIRST_PAIRS)),
            "20",
            st.radio,
            horizontal=True,
        )
        number = choose_number("Round", "round", 0, lessons.ROUNDS, 1)
        lexica, scores = lessons.refine_from(demo, int(start))
        parts = {
            "right": scores["right"],
            "wrong": scores["wrong"],
            "not in the dictionary": scores["pairs"] - scores["right"] - scores["wrong"],
        }
        fading = [1 if n == number else 0.45 for n in scores.index]
        bars = [
            {"type": "bar", "y": y, "name": name, "marker": {"color": ink, "opacity": fading}}
            for (name, y), ink in zip(parts.items(), (GOOD, BAD, NEUTRAL))
        ]
        show(
            figure(
                bars,
                260,
                barmode="stack",
                xaxis={"title": "round", "dtick": 1},
                yaxis={"title": "mutual neighbours"},
            ),
            "rounds",
        )
    with right:
        lexicon = lexica[number]
        earlier = set(map(tuple, lexica[number - 1].T.tolist())) if number else set()
        table = pd.DataFrame(
            {
                name: demo.words(x)[rows]
                for name, x, rows in zip(("English", "Spanish"), pair, lexicon)
            }
        )
        table = table.assign(
            new=[tuple(rows) not in earlier for rows in lexicon.T.tolist()],
            in_gold=lessons.in_gold(demo, pair, lexicon),
        )
        st.markdown(
            f"**The lexicon of round {number}**: {len(table):,} pairs, {table['new'].sum():,} of "
            "them new"
        )
        show_table(table, height=430)
    show_caption(
        View(demo.folder, "mat"),
        Gold(),
        f"On {lessons.LEXICON_WORDS:,} words and {lessons.LEXICON_AXES} axes. The dictionary only "
        "marks the pairs.",
    )
