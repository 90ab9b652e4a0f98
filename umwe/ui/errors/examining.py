"""Examines a run's errors for the page. A large run first gets a provisional answer."""

from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

import streamlit as st
from cachetools import LRUCache, cached

from umwe.analysis.errors.predictions import is_examined
from umwe.analysis.errors.report import Errors
from umwe.analysis.evaluation.accuracy import load_test_set, load_test_sets, was_learned
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.data.dictionaries.collection import Gold
from umwe.runs.review.labels import Labels
from umwe.ui.common.frame import progress
from umwe.ui.common.runs import labels_of

POLL_SECONDS = 1

_background = ThreadPoolExecutor(1)
_started: LRUCache[object, Future[None]] = LRUCache(64)


def has_test_words(view: View, gold: Gold, pair: Pair | None) -> bool:
    """Tell whether the dictionary has words to score this pair on, or for None any pair."""
    tests = [load_test_set(view, gold, *pair)] if pair else load_test_sets(view, gold)
    return any(test and test.gold.size and not was_learned(view, test).all() for test in tests)


def examine(view: View, gold: Gold, pair: Pair | None) -> Errors:
    """Return the errors of all the run's words, with a progress bar while they are found."""
    with progress("Examining the errors. They are kept, so this happens once."):
        return Errors(view, gold, pair, labels_of(view.folder))


def examine_quickly(view: View, gold: Gold, pair: Pair) -> Errors | None:
    """Return a pair's errors, or None with no dictionary.

    On a large run they are those of the frequent words, and say so, until the rest are ready.
    """
    frequent = view.provisional()
    if frequent and has_test_words(frequent, gold, pair):
        whole, test = _started.get(_job_key(view, gold, pair)), load_test_set(view, gold, *pair)
        is_ready = whole.done() if whole else bool(test and is_examined(view, test))
        if not is_ready:
            provisional = examine(frequent, gold, pair)
            whole = _examine_in_background(view, gold, pair)
            if not whole.done():
                _show_provisional(whole, frequent.size(pair[1]), view.size(pair[1]))
                return provisional
    return examine(view, gold, pair) if has_test_words(view, gold, pair) else None


def _job_key(view: View, gold: Gold, pair: Pair) -> object:
    return view.key, gold, pair


@cached(_started, _job_key, Lock())
def _examine_in_background(view: View, gold: Gold, pair: Pair) -> Future[None]:
    def fill_the_cache() -> None:
        Errors(view, gold, pair, Labels())

    return _background.submit(fill_the_cache)


@st.fragment(run_every=POLL_SECONDS)
def _show_provisional(whole: Future[None], frequent: int, everything: int) -> None:
    if whole.done():
        st.rerun()
    st.caption(
        f":orange-badge[Provisional] This looks at only {frequent:,} of the {everything:,} words, "
        "which flatters the run. The full result will replace it; your decisions are kept."
    )
