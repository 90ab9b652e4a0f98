"""Draws the Errors page's Causes section: the table for a paper, and two runs side by side."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.errors.causes import BY_NAME, RULES
from umwe.analysis.errors.counts import GROUPINGS
from umwe.analysis.errors.report import Errors
from umwe.analysis.errors.side_by_side import SideBySide
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.figures.errors import accuracy_bars, cause_bars, causes_side_by_side
from umwe.ui.common.choices import choose_flag, choose_one
from umwe.ui.common.downloads import offer_file, offer_table
from umwe.ui.common.figures import offer_figure, show_figure
from umwe.ui.common.frame import card, headline, show_no_dictionary
from umwe.ui.common.runs import finished_runs, run_label
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import bold, list_languages, plain
from umwe.ui.errors.controls import name_pair, sample_seed
from umwe.ui.errors.examining import examine, has_test_words

ALONE = ""
COUNTED = {"cause": "Likely causes", "category": "Your categories"}
GROUPS = {
    "frequency": "frequency rank",
    "translations": "number of translations in the dictionary",
    "spelling": "whether a translation is spelled alike",
}
PERCENT = {
    name: st.column_config.NumberColumn(format="%.1f%%", width=65)
    for name in ("share", "low", "high")
}
EXAMPLES = st.column_config.TextColumn(width=380, help="Word → prediction (dictionary).")


def show_causes(selection: Selection, heading: DeltaGenerator, controls: DeltaGenerator) -> None:
    """Draw the causes of one pair's errors or of all pairs', alone or beside another run's."""
    view, gold = selection.view, selection.dictionary
    with controls:
        other = _choose_other_run(selection)
        everything = len(view.languages) > 2 and choose_flag("All pairs", "all_pairs")
    pair = None if everything else selection.pair
    title = f"What goes wrong {f'from {name_pair(selection)}' if pair else 'in all pairs'}?"
    if not has_test_words(view, gold, pair):
        with heading:
            headline(title)
        show_no_dictionary(selection, list_languages(pair or view.languages))
        return
    errors = examine(view, gold, pair)
    if other:
        both = side_by_side(errors, examine(other, gold, pair))
        finding = describe_difference(both)
        _show_side_by_side(selection, both, pair)
    else:
        finding = _describe_commonest(errors)
        _show_summary(errors)
        _show_details(selection, errors)
    with heading:
        headline(title, finding)


def side_by_side(first: Errors, second: Errors) -> SideBySide:
    """Set two runs' errors beside each other, under the names that the app gives the runs."""
    both, labels = first.beside(second), [run_label(x.view.folder) for x in (first, second)]
    if labels[0] != labels[1]:
        both.names = labels
    return both


def describe_difference(both: SideBySide, words: str = "words") -> str:
    """Say in Markdown how two runs score on the words that they share, and whether they differ."""
    found, (first, second) = both.difference(), map(bold, both.names)
    verdict = f"That is no clear difference (±{found.margin:.1f} for these words)."
    if not both.same_candidates:
        verdict = "They choose among different words, so this does not rank them."
    elif found.clear:
        verdict = f"That is beyond the ±{found.margin:.1f} for these words, but seeds differ too."
    return (
        f"On the same {len(both.words):,} {words}, {first} gets {found.first:.1f}% right and "
        f"{second} {found.second:.1f}%. {verdict}"
    )


def _choose_other_run(selection: Selection) -> View | None:
    runs = {
        name: run
        for name, run in finished_runs().items()
        if name != selection.name and set(selection.pair) <= run.record().inputs.keys()
    }
    chosen = choose_one(
        "Compare with",
        "with",
        [ALONE, *runs],
        format_func=lambda name: f"Beside {run_label(runs[name])}" if name else "Compare with…",
        label_visibility="collapsed",
        width=290,
    )
    return View(runs[chosen]) if chosen else None


def _describe_commonest(errors: Errors) -> str:
    named = errors.wrong["cause"].value_counts().drop("unexplained", errors="ignore")
    if named.empty:
        return f"There are {len(errors.wrong):,} errors, and no rule names a cause."
    cause, share = BY_NAME[named.index[0]], named.iloc[0] / len(errors.wrong)
    return (
        f"Of {len(errors.wrong):,} errors, **{share:.0%}** have the likely cause "
        f"{bold(cause.name)}. {cause.meaning}"
    )


def _show_summary(errors: Errors) -> None:
    by = "cause"
    if (errors.wrong["category"] != "").any():
        style = {"format_func": COUNTED.get, "horizontal": True, "label_visibility": "collapsed"}
        by = choose_one("Count by", "count_by", list(COUNTED), None, st.radio, **style)
    table, notes = errors.summary(by), errors.notes(by, sample_seed())
    if table.empty:
        return
    left, right = st.columns([2, 3])
    with left, card("bars", height="stretch"):
        show_figure(chart := cause_bars(table), "causes")
        offer_figure(chart, "causes", " ".join(notes))
    with right, card("table", height="stretch"):
        show_table(table.reset_index(), PERCENT | {"examples": EXAMPLES}, row_height=46)
        st.caption(plain(f"{notes[1]} Low and high are the ends of a share's 95% interval."))
        with st.container(horizontal=True):
            offer_file("Download CSV", "errors.csv", lambda: errors.to_csv(by, sample_seed()))
            offer_file("Download LaTeX", "errors.tex", lambda: errors.to_latex(by, sample_seed()))


def _show_details(selection: Selection, errors: Errors) -> None:
    with st.expander("Which words are hard?"):
        by = choose_one("Accuracy by", "by", GROUPINGS, format_func=GROUPS.get, width=360)
        show_figure(chart := accuracy_bars(errors.accuracy(by), GROUPS[by]), "groups")
        offer_figure(chart, "groups", " ".join(selection.description))
    with st.expander("Hubs: the wrong answers that many words get"):
        show_table(errors.hubs(), {"attracts": "first choice of", "words": "test words"})
    with st.expander("How a cause is chosen"):
        rules = [f"1. **{cause.name}**. {cause.meaning} {cause.description}" for cause in RULES]
        st.markdown("\n".join(["An error takes the first cause whose rule applies.\n", *rules]))


def _show_side_by_side(selection: Selection, both: SideBySide, pair: Pair | None) -> None:
    about = [*selection.description, f"Beside it: run {both.names[1]}."]
    left, right = st.columns([2, 3])
    with left, card("bars", height="stretch"):
        show_figure(chart := causes_side_by_side(both.counts()), "causes")
        with st.container(horizontal=True):
            offer_figure(chart, "causes", " ".join(about))
            offer_table(both.counts().reset_index(), "causes", about, label="Download counts")
    with right, card("differing", height="stretch"):
        table = _differing_words(both).drop(columns=["pair"] if pair else [])
        st.markdown(f"**{len(table):,} words** are right in one run and wrong in the other.")
        show_table(table, height=330)
        offer_table(table, "differing-words", about)


def _differing_words(both: SideBySide) -> pd.DataFrame:
    words = both.differing()
    table = words[["pair", "word"]].copy()
    for name, ending in zip(both.names, ("", "_other")):
        remark = ("✗ " + words[f"cause{ending}"]).where(~words[f"right{ending}"], "✓")
        table[f"{name} says"] = words[f"prediction{ending}"] + "  " + remark
    return table.assign(dictionary=words["gold"])
