"""Choosing what to compare, and scoring it."""

from collections.abc import Sequence

import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.comparison.scores import Comparison, label_views
from umwe.analysis.view import View
from umwe.core.choices import Retrieval
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import demo_runs
from umwe.ui.common.choices import choose_many, recall
from umwe.ui.common.frame import progress
from umwe.ui.common.runs import finished_runs
from umwe.ui.common.selection import Selection, stored_views
from umwe.ui.common.text import LAST_STEPS


def choose_comparison(selection: Selection) -> Comparison | None:
    runs = finished_runs()
    for_runs, for_stages = st.columns([2, 1])
    with for_runs:
        usual = [recall("run") or "", *(run.name for run in demo_runs())]
        names = choose_many("Runs", "runs", list(runs), usual)
    with for_stages:
        stages = choose_many(
            "Finish",
            "stages",
            list(LAST_STEPS),
            ["shared-metric"],
            format_func=LAST_STEPS.get,
            help="Each run stores both finishes, and its state before refinement.",
        )
    views = []
    for name in names if stages else ():
        stored = stored_views(runs[name])
        views += [stored[stage] for stage in stages if stage in stored] or [View(runs[name])]
    return score(views, selection.dictionary, selection.retrieval) if views else None


def score(views: Sequence[View], gold: Gold, rule: Retrieval) -> Comparison:
    labelled = label_views(views)
    files = tuple((path, path.stat().st_mtime_ns) for path in gold.files())
    key = "comparison", tuple((name, view.key) for name, view in labelled.items()), files, rule
    with progress("Scoring each pair. The scores are kept, so this happens once."):
        return in_memory(
            key, lambda: Comparison(labelled, gold, rule), lambda _: 2**23 * len(views)
        )
