"""Choosing what to compare, and scoring it."""

from collections.abc import Sequence
from typing import cast, get_args

import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.comparison import Comparison, label_views
from umwe.analysis.view import View
from umwe.core.choices import Retrieval, Stage
from umwe.data.gold import Gold
from umwe.runs.workspace import demo_runs
from umwe.ui.choices import choose_many, choose_one, recall
from umwe.ui.pickers import choose_gold, finished_runs

STAGES: dict[Stage, str] = {
    "shared-metric": "shared-metric",
    "orthogonal": "orthogonal",
    "mat": "after MAT",
}
RULES = """**csls** holds back hubs by their neighbours' closeness, **invsoftmax** by how strongly
all source words are drawn to them. **cosine** does not."""


def choose_comparison() -> Comparison | None:
    runs = finished_runs()
    for_runs, for_stages, for_gold, for_rule = st.columns([5.6, 2.6, 2.3, 1.6])
    with for_runs:
        usual = [recall("run") or "", *(run.name for run in demo_runs())]
        names = choose_many("Runs", "runs", list(runs), usual)
    with for_stages:
        stages = choose_many(
            "Finish",
            "stages",
            list(STAGES),
            ["shared-metric"],
            format_func=STAGES.get,
            help="Each run stores both finishes, and its state before refinement.",
        )
    with for_gold:
        gold = choose_gold()
    with for_rule:
        rule = choose_one("Retrieval", "retrieval", get_args(Retrieval), help=RULES)
    views = [View(runs[name], cast(Stage, stage)) for name in names for stage in stages]
    views = [view for view in views if view.stored]
    return score(views, gold, cast(Retrieval, rule)) if views else None


def score(views: Sequence[View], gold: Gold, rule: Retrieval) -> Comparison:
    labelled, bar = label_views(views), st.empty()

    def compute() -> Comparison:
        text = "Scoring each pair. The scores are kept, so this happens once."
        return Comparison(labelled, gold, rule, lambda share: bar.progress(share, text))

    files = tuple((path, path.stat().st_mtime_ns) for path in sorted(gold.folder.glob("*-*")))
    key = "comparison", tuple((name, view.key) for name, view in labelled.items()), files, rule
    comparison = in_memory(key, compute, lambda _: 2**24 * len(views))
    bar.empty()
    return comparison
