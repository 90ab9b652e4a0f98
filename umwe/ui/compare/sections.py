"""The Compare page's tables, and its views by frequency and by cost."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from umwe.analysis import sheets
from umwe.analysis.comparison.scores import Comparison
from umwe.analysis.evaluation.accuracy import MEASURES
from umwe.data import published
from umwe.ui.common.choices import choose_one
from umwe.ui.common.plots import show
from umwe.ui.common.saving import offer_file
from umwe.ui.common.selection import stored_views
from umwe.ui.common.text import plain
from umwe.ui.compare.figures import cost_scatter, frequency_lines, growth_lines
from umwe.ui.compare.setup import score

MEASURES_HELP = """**P@k**: the percentage of test words with a right translation among the first k
candidates. **MRR@10**: the mean of 1/rank, as a percentage; 0 beyond rank 10."""


def show_table(comparison: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        measure = choose_one(
            "Measure", "measure", list(MEASURES), None, st.radio,
            format_func=MEASURES.get, horizontal=True, help=MEASURES_HELP,
        )  # fmt: skip
        title = f"{MEASURES[measure]} on {comparison.gold.name}, by {comparison.rule}."
        marked = sheets.marked_table(comparison, measure)
        notes = sheets.table_notes(comparison, title)
        offer_downloads("table-1", sheets.csv_table(comparison, measure), marked, notes)
    right = {name: st.column_config.TextColumn(alignment="right") for name in marked}
    st.dataframe(marked, column_config=right, height=420)
    st.caption(
        plain(
            f"{title} Seconds are measured training time. en-xx is the mean from one source, "
            "xx-en into one target. Coverage is the percentage of the dictionary's source words "
            f"that can be tested. {sheets.MARKS_KEY}"
        )
    )
    if ((seeds := comparison.over_seeds(measure))["seeds"] > 1).any():
        st.markdown("**Runs that differ only in their seed**, under the first one's name")
        st.dataframe(seeds.round(2))


def offer_downloads(stem: str, numbers: pd.DataFrame, text: pd.DataFrame, notes: list[str]) -> None:
    offer_file("CSV", f"{stem}.csv", lambda: sheets.to_csv(numbers, notes))
    offer_file("LaTeX", f"{stem}.tex", lambda: sheets.to_latex(text, notes))


def show_frequency(comparison: Comparison) -> None:
    st.markdown(
        "The paper adds MPSR because the discriminators see only frequent words, so that rare ones "
        "may be left misaligned. If so, refinement should gain most on the right of this chart."
    )
    runs = {view.folder.name: view.folder for view in comparison.views.values()}
    run = runs[choose_one("Run", "banded", list(runs), width=300)]
    views = list(stored_views(run).values())[::-1]
    bands = score(views, comparison.gold, comparison.rule).by_frequency()
    names = {"mat": "after MAT", "orthogonal": "after MPSR", "shared-metric": "and the finish"}
    bands.columns = pd.Index([*(names[view.stage or ""] for view in views), "words"])
    if "after MAT" in bands:
        gain = bands["after MPSR"] - bands["after MAT"]
    else:
        gain = None
        st.info("This run did not start from the adversarial game, so it has no state after MAT.")
    left, right = st.columns([3, 2])
    with left:
        show(frequency_lines(bands), "frequency")
    right.dataframe(bands.drop(columns="words").assign(**{"MPSR's gain": gain}).round(1))
    if gain is not None and (count := views[0].record.config.recipe.game_dimensions):
        right.caption(
            f"This run's game used {count} principal axes, so the gain includes that of going on "
            "to all dimensions."
        )


def show_cost(comparison: Comparison) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("**Accuracy against training time**")
        show(cost_scatter(comparison), "cost")
    with right:
        st.markdown("**Maps against the number of languages**")
        show(growth_lines(), "growth")


def show_published() -> None:
    st.warning(
        f"Published figures, not measured here: {published.CITATION}. They are on fastText's "
        "Wikipedia vectors with 200,000 candidates, and cannot be compared with the runs above."
    )
    tables: dict[str, tuple[Mapping[str, tuple[float, ...]], list[str]]] = {
        "Cost": (published.COST, published.COST_COLUMNS),
        "Table 1: P@1": (published.TRANSLATION, published.TRANSLATION_COLUMNS),
        "Table 2: similarity": (published.SIMILARITY, published.SIMILARITY_COLUMNS),
    }
    for column, (title, (rows, names)) in zip(st.columns([3, 4, 4]), tables.items()):
        column.markdown(f"**{title}**")
        column.dataframe(pd.DataFrame(list(rows.values()), list(rows), names))
    st.caption("Direct pt-es is known here only to the whole number.")
