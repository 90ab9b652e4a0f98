"""Scores runs for a page, keeps the result, and describes it for exported files."""

from collections.abc import Hashable, Sequence

import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.comparison.scores import Comparison, label_views
from umwe.analysis.comparison.tables import table_notes
from umwe.analysis.view import View
from umwe.core.choices import Retrieval
from umwe.data.dictionaries.collection import Gold
from umwe.ui.common.frame import progress
from umwe.ui.common.text import RETRIEVAL_RULES


def score(views: Sequence[View], gold: Gold, rule: Retrieval) -> Comparison:
    """Compare some runs, with a progress bar if that has not been done before."""
    key = _key(views, gold, rule)
    with progress("Scoring each pair. The scores are kept, so this happens once."):
        comparison = in_memory(
            key, lambda: Comparison(label_views(views), gold, rule), lambda _: 2**23 * len(views)
        )
    st.session_state.setdefault("scored", set()).add(key)
    return comparison


def was_scored(views: Sequence[View], gold: Gold, rule: Retrieval) -> bool:
    """Tell whether this session has already waited for the same comparison."""
    return _key(views, gold, rule) in st.session_state.get("scored", ())


def describe(comparison: Comparison, measure: str = "P@1") -> list[str]:
    """List the sentences that travel with a comparison's exported tables and figures."""
    title = f"{measure} on {comparison.gold.name}, by {RETRIEVAL_RULES[comparison.rule]}."
    if limit := next(iter(comparison.views.values())).limit:
        title += f" Provisional: among the {limit:,} most frequent words."
    return table_notes(comparison, title)


def _key(views: Sequence[View], gold: Gold, rule: Retrieval) -> Hashable:
    files = tuple((path, path.stat().st_mtime_ns) for path in gold.files())
    runs = tuple((name, view.key) for name, view in label_views(views).items())
    return "comparison", runs, gold, files, rule
