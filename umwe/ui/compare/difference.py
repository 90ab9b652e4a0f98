"""Two entries against each other: a matrix of pairs, and the words behind the chosen cell."""

from typing import Any

import pandas as pd
import streamlit as st

from umwe.analysis.comparison.disagreements import word_table
from umwe.analysis.comparison.scores import Comparison
from umwe.core.choices import Pair, pair_name
from umwe.data.display import is_content_word
from umwe.data.languages import language_name
from umwe.figures.comparison import difference_matrix, entry_colours, shade
from umwe.ui.common.choices import choose_one, keep, mirror_in_url, recall
from umwe.ui.common.downloads import offer_table
from umwe.ui.common.figures import offer_figure
from umwe.ui.common.frame import card, progress
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import describe_pair, plain
from umwe.ui.common.words import with_capitals
from umwe.ui.compare.rivals import entry_titles
from umwe.ui.compare.scoring import describe
from umwe.ui.components import mount

OUTCOMES = ["only A", "only B", "both right", "neither"]


@st.fragment
def show_difference(comparison: Comparison) -> None:
    """Draw where the first entry gains on another, and beside it the words of one pair."""
    a, *others = comparison.entries
    titles = entry_titles(comparison)
    with st.container(horizontal=True, key="difference"):
        with card("matrix"):
            row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
            with row:
                st.markdown(f"**Where {plain(titles[a])} gains on**", width="content")
                more: dict[str, Any] = {"format_func": titles.get, "label_visibility": "collapsed"}
                b = choose_one("Compare with", "b", others, **more)
            pair = _show_matrix(comparison, a, b)
            with row:
                about = " ".join([f"{a} less {b}.", *describe(comparison)])
                offer_figure(lambda: difference_matrix(comparison, a, b), "pairs", about)
        with card("differing"):
            _show_words(comparison, pair, a, b)


def _show_matrix(comparison: Comparison, a: str, b: str) -> Pair:
    """Draw the matrix, and return the chosen pair: at first the one that differs most."""
    differences, colours = comparison.difference(a, b), entry_colours(comparison)
    failed = comparison.failures()[[a, b]].any(axis=1)
    pairs = {pair_name(*pair): pair for pair in comparison.shared}
    chosen = pairs.get(recall("pair") or "", differences["difference"].abs().idxmax())
    cells: list[dict[str, Any]] = [
        {
            "pair": name,
            "source": pair[0],
            "target": pair[1],
            "text": f"{row.difference:+.1f}".replace("-", "−") + " ✗" * bool(failed[name]),
            "about": f"{describe_pair(pair)}: {row.difference:+.1f} points, "
            f"{row.low:+.1f} to {row.high:+.1f}" + ", did not align" * bool(failed[name]),
            "colour": colours[a if strength > 0 else b],
            "strength": abs(strength),
        }
        for (name, pair), row, strength in zip(
            pairs.items(), differences.itertuples(), shade(differences).tolist()
        )
    ]

    def choose() -> None:
        keep("pair", str(st.session_state["matrix"]["picked"]))
        mirror_in_url()

    data = {"languages": comparison.languages, "cells": cells, "chosen": pair_name(*chosen)}
    mount("compare/matrix.js", "matrix", data, on_picked_change=choose)
    return chosen


def _show_words(comparison: Comparison, pair: Pair, a: str, b: str) -> None:
    """List the test words that only one of two runs gets right. A group shows its first seed."""
    titles = entry_titles(comparison)
    run_a, run_b = comparison.runs_of(a)[0], comparison.runs_of(b)[0]
    with st.container(key="translating"), progress("Translating the test words"):
        words = word_table(comparison, pair, run_a, run_b)
    top = st.container(horizontal=True, vertical_alignment="center")
    top.markdown(f"**{plain(describe_pair(pair))}: who gets a word right**", width="stretch")
    counts = words["outcome"].value_counts()
    labels = dict(zip(OUTCOMES, [f"only {titles[a]}", f"only {titles[b]}", "both", "neither"]))
    outcome = choose_one(
        "Which run gets the word right",
        "outcome",
        OUTCOMES,
        "only B" if counts.get("only B", 0) > counts.get("only A", 0) else None,
        st.pills,
        format_func=lambda option: plain(f"{labels[option]} ({counts.get(option, 0):,})"),
        required=True,
        label_visibility="collapsed",
    )
    table = _examples_first(comparison, words, pair, run_a).query("outcome == @outcome")
    columns = _headings(comparison, a, b)
    table = table[[column for column in columns if column in table]]
    languages = {"word": pair[0]} | dict.fromkeys(["A says", "B says", "gold"], pair[1])
    show_table(with_capitals(comparison.views[run_a], table, **languages), columns, height=213)
    with top:
        name = f"{pair_name(*pair)}-{labels[outcome].replace(' ', '-')}"
        offer_table(table, name, describe(comparison), columns)


def _examples_first(
    comparison: Comparison, words: pd.DataFrame, pair: Pair, run: str
) -> pd.DataFrame:
    """Move the rows whose words are no good examples to the end."""
    rows = comparison.shared[pair].rows[run]
    is_example = [
        is_content_word(word, pair[0], row) and all(is_content_word(x, pair[1], row) for x in said)
        for word, row, *said in zip(words["word"], rows, words["A says"], words["B says"])
    ]
    return pd.concat([words[is_example], words.drop(words.index[is_example])])


def _headings(comparison: Comparison, a: str, b: str) -> dict[str, Any]:
    """Name the word table's columns after the runs, in the order in which they are shown."""
    columns: dict[str, Any] = {"word": "word"}
    last: dict[str, Any] = {"gold": "the dictionary"}
    for side, entry in {"A": a, "B": b}.items():
        title, run = entry_titles(comparison)[entry], comparison.runs_of(entry)[0]
        pivot = language_name(comparison.views[run].record.pivot)
        columns[f"{side} halfway"] = st.column_config.TextColumn(
            f"{title}'s {pivot}", help=f"The nearest {pivot} word after the first of its two hops."
        )
        columns[f"{side} says"] = run if title == entry else f"{title} ({run})"
        last[f"{side} wrong hop"] = st.column_config.TextColumn(
            f"{title}'s wrong hop",
            help="The second, if a dictionary accepts the word halfway, and else the first.",
        )
    return columns | last
