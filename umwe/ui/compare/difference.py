"""Two entries against each other: by pair, and word by word."""

import streamlit as st

from umwe.analysis.comparison.disagreements import OUTCOMES, word_table
from umwe.analysis.comparison.scores import Comparison
from umwe.analysis.sheets import MARKS, MARKS_KEY, to_csv
from umwe.core.choices import pair_name
from umwe.ui.common.choices import choose_one, keep
from umwe.ui.common.plots import show
from umwe.ui.common.saving import offer_file
from umwe.ui.common.text import plain
from umwe.ui.compare.figures import heat_map

POINTS = st.column_config.NumberColumn(format="%+.2f")


def show_difference(comparison: Comparison) -> None:
    names = list(comparison.views)
    if len(names) < 2:
        st.info("Choose a second run or finish, to see where they differ.")
        return
    left, right = st.columns([3, 2], gap="medium")
    with right:
        a = choose_one("A", "a", names)
        others = [name for name in names if name != a]
        pivots = [name for name in others if comparison.views[name].record.config.method == "pivot"]
        b = choose_one("B", "b", others, next(iter(pivots), None))
        st.dataframe(
            comparison.summary(a, b).rename(columns={"difference": "A − B"}),
            column_config={"A − B": POINTS, "low": POINTS, "high": POINTS, "clear": "beyond noise"},
        )
        st.caption(
            "P@1 of A less that of B, with a 95% paired bootstrap interval over test words. A "
            "cell is blue where A wins and orange where B does, and grey where the interval "
            "holds zero. By chance alone, one cell in twenty has a colour. The intervals do not "
            f"cover the spread between seeds. {MARKS_KEY} Click a cell to see its words."
        )
    with left:
        marks = (
            comparison.marks()[[a, b]]
            .map(MARKS.get)
            .agg(lambda row: "".join(dict.fromkeys(row)), axis=1)
        )
        show(
            heat_map(comparison.difference(a, b), marks),
            "heat map",
            on_select=_clicked,
            selection_mode="points",
        )
    _show_words(comparison, a, b)


def _clicked() -> None:
    for point in st.session_state["heat map"]["selection"]["points"]:
        keep("pair", pair_name(point["y"], point["x"]))


def _show_words(comparison: Comparison, a: str, b: str) -> None:
    pairs = {pair_name(*pair): pair for pair in comparison.shared}
    left, right = st.columns([1, 4], vertical_alignment="bottom")
    with left:
        name = choose_one("Words of", "pair", ["none", *pairs])
    if name == "none":
        return
    with st.spinner("Translating the test words"):
        table = word_table(comparison, pairs[name], a, b)
    counts = table["outcome"].value_counts()
    with right:
        outcome = choose_one(
            "Outcome",
            "outcome",
            OUTCOMES,
            "only A",
            st.radio,
            horizontal=True,
            format_func=lambda option: f"{option} ({counts.get(option, 0):,})",
        )
    st.dataframe(table[table["outcome"] == outcome].drop(columns="outcome"), hide_index=True)
    if any("halfway" in column for column in table):
        st.caption(
            plain(
                f"Halfway is the nearest {comparison.pivot} word after the first hop. If a "
                "dictionary accepts it, the second hop went wrong; if not, the first."
            )
        )
    offer_file("These words as CSV", f"{name}.csv", lambda: to_csv(table))
