"""Compare's first screen: the finding, a dot for each entry, and the matrix of pairs."""

from typing import Any, cast

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.comparison.scores import Comparison, NothingToScore
from umwe.analysis.view import View
from umwe.core.choices import Stage
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.data.languages import language_name
from umwe.figures.comparison import accuracy_dots, entry_colours
from umwe.runs.status import duration
from umwe.ui.common.figures import offer_figure
from umwe.ui.common.frame import card, headline
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import ACCURACY, counted, plain
from umwe.ui.compare.difference import show_difference
from umwe.ui.compare.finding import SMALL_GAP, STEP_NAMES, finding, question
from umwe.ui.compare.rivals import Rivals, entry_titles
from umwe.ui.compare.scoring import describe, score, was_scored
from umwe.ui.components import mount

TICK_STEPS = [0.2, 0.5, 1, 2, 5, 10, 20]
MOST_TICKS = 5


def show_overview(rivals: Rivals, heading: DeltaGenerator) -> None:
    """Draw the answer. A large run's comes from its frequent words first, and then from all."""
    selection = rivals.selection
    under_each_step = [rivals.views(), *_under_the_other_step(rivals)]
    with st.container():  # Progress comes and goes in here, and so moves nothing below it.
        provisional = _provisional(selection, under_each_step)
        shown = provisional or under_each_step
        comparison = rivals.compare(shown[0])
        under_other_step = rivals.compare(shown[1]) if comparison and shown[1:] else None
    with heading:
        headline(question(comparison))
    if comparison is None:
        rivals.show_missing()
        return
    with st.container(key="finding"):
        st.markdown(finding(comparison, under_other_step))
    status = st.container() if provisional else None
    rivals.show_missing()
    _show_standings(rivals, comparison)
    if len(comparison.entries) > 1:
        show_difference(comparison)
    _show_method(comparison)
    if status:
        with status:
            st.info(
                f"**Provisional**: among the {FREQUENT_WORDS:,} most frequent words, which is an "
                "easier test. The scores among all words will replace these."
            )
            for views in under_each_step:
                rivals.compare(views)
        st.rerun()


def _provisional(selection: Selection, comparisons: list[list[View]]) -> list[list[View]]:
    """Cut a large run's comparisons to the frequent words, until the whole ones are scored."""
    how = selection.dictionary, selection.retrieval
    if not selection.view.provisional() or all(was_scored(views, *how) for views in comparisons):
        return []
    cut = [[view.frequent() for view in views] for views in comparisons]
    try:
        score(cut[0], *how)
    except NothingToScore:  # The dictionary tests only rare words.
        return []
    return cut


def _under_the_other_step(rivals: Rivals) -> list[list[View]]:
    """Return the same runs under the other last step, if there are several and all have both."""
    views = rivals.views()
    others = STEP_NAMES.keys() - {view.stage for view in views}
    if not rivals.chosen or len(others) != 1 or len({view.stage for view in views}) > 1:
        return []
    other = cast(Stage, others.pop())
    under_other = rivals.views(other)
    is_stored = all(view.stage == other and not view.record.imported for view in under_other)
    return [under_other] if is_stored else []


def _show_standings(rivals: Rivals, comparison: Comparison) -> None:
    standings, pairs = comparison.standings(), len(comparison.shared)
    titles, colours = entry_titles(comparison), entry_colours(comparison)
    rows = [
        _row(comparison, entry, standing) | {"title": titles[entry], "colour": colours[entry]}
        for entry, standing in zip(standings.index, standings.to_dict("records"))
    ]
    with card("standings"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            heading = f"**{ACCURACY[0].upper()}{ACCURACY[1:]} over {counted(pairs, 'pair')}**"
            st.markdown(f"{heading} · :gray[{_how_to_read(comparison)}]", width="stretch")
            rivals.show_picker()
            about = " ".join(describe(comparison))
            offer_figure(lambda: accuracy_dots(comparison, titles), "accuracy", about)
        mount("compare/dots.js", "dots", {"rows": rows, "ticks": _ticks(standings)})


def _row(comparison: Comparison, entry: str, standing: dict[str, float]) -> dict[str, Any]:
    record = comparison.view_of(entry).record
    hints = {
        "mat-mpsr": "all at once",
        "pivot": f"through {language_name(record.pivot)}",
        "direct": "a map for each pair",
        "supervised": "from a dictionary",
    }
    hint = f"from {record.imported}" if record.imported else hints.get(record.config.method, "")
    value, maps = f"{standing['p1']:.1f}", int(standing["maps"])
    if standing["runs"] > 1:
        value += f" ± {standing['sd']:.1f}"
        hint = f"{standing['runs']:.0f} seeds, {hint}"
    is_failed = bool(comparison.failures()[entry].any())
    return {
        "entry": entry,
        "hint": "failed to align" if is_failed else hint,
        "failed": is_failed,
        "value": value,
        **{
            end: None if np.isnan(standing[end]) else standing[end] for end in ("p1", "low", "high")
        },
        "maps": counted(maps, "map"),
        "time": "" if record.imported else duration(standing["seconds"]),
    }


def _how_to_read(comparison: Comparison) -> str:
    first, *others = comparison.entries
    if not others:
        return "The share of test words whose first translation is right."
    reading = "A bar that crosses the dotted line is a tie."
    is_measured = all(comparison.knows_seed_spread(first, other) for other in others)
    return reading if is_measured else f"{reading} With one seed, so is a gap under {SMALL_GAP}."


def _ticks(standings: pd.DataFrame) -> list[float]:
    """Choose round percentages that span all the dots and bars."""
    if len(standings) == 1:
        return [0, 25, 50, 75, 100]
    values = standings[["p1", "low", "high"]]
    low, high = max(values.min().min() - 0.1, 0), min(values.max().max() + 0.1, 100)
    step = next(step for step in TICK_STEPS if (high - low) / step <= MOST_TICKS)
    return (step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)).round(1).tolist()


def _show_method(comparison: Comparison) -> None:
    with st.expander("What was compared, and how"):
        st.markdown(
            "Top-1 accuracy is the share of test words whose first translation is in the "
            "dictionary. A bar is the 95% interval of a run's difference from the first one. It "
            "covers the luck of the test words and, where a setting has several seeds, the spread "
            "between them; Train's options queue several. In the matrix, a cell has the winner's "
            "colour if its interval excludes zero, as one in twenty does by chance."
        )
        st.markdown("\n".join(f"- {plain(note)}" for note in describe(comparison)))
