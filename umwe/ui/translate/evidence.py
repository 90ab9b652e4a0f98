"""What lies below a word's translation: its other candidates, and its other languages."""

from typing import cast

import pandas as pd
import streamlit as st

from umwe.analysis.translation.lookup import neighbours
from umwe.analysis.translation.ranking import mark_gold
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.data.languages import language_name
from umwe.runs.examples import example_sentences
from umwe.ui.common.choices import choose_flag, choose_one, recall
from umwe.ui.common.frame import card
from umwe.ui.common.runs import finished_runs, run_label, run_state
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import RETRIEVAL_RULES, bold, plain
from umwe.ui.common.words import with_capitals
from umwe.ui.components import mount
from umwe.ui.translate.candidates import answer_row, candidates, is_known, without_empty_entries

CANDIDATES = 6
EVIDENCE = ["translation", "entry", "confidence", "in_gold", "back", "csls", "cosine"]
SHOWN = [*EVIDENCE, "frequency_rank"]
NEIGHBOURS = "neighbours"
MOST_LANGUAGES_UNASKED = 8


def show_evidence(selection: Selection, text: str, pair: Pair, found: pd.DataFrame) -> None:
    """Draw the candidates of a word or phrase, and beside them its other translations."""
    others = [language for language in selection.languages if language not in pair]
    with st.container(horizontal=True, key="evidence"):
        with card("candidates"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.subheader("Candidates", anchor=False)
                compares = "confidence" in found and choose_flag(
                    "Compare with another rule or run", "compare", bool(recall("beside"))
                )
            _show_candidates(selection, selection.view, pair, found)
            if "confidence" in found and found["confidence"].max() > found["confidence"].iloc[0]:
                rule = RETRIEVAL_RULES[selection.retrieval]
                st.caption(f"The order is by {rule}. Confidence is a second opinion, and differs.")
        if compares:
            with card("beside"):
                _show_comparison(selection, text, pair, found)
        elif others and found["cosine"].notna().any():
            with card("languages", "In the other languages"):
                _show_other_languages(selection, text, pair[0], others)
    _show_sentences(selection, dict(zip(pair, (text, found["translation"][0]))))


def _show_sentences(selection: Selection, words: dict[str, str]) -> None:
    """Show each language's word in sentences of the text that its vectors were made from."""
    sentences = {x: example_sentences(selection.run, word, x) for x, word in words.items()}
    if not any(sentences.values()):
        return
    with card("sentences", "In the texts"):
        for column, (language, word) in zip(st.columns(len(words)), words.items()):
            column.markdown(f"{bold(word)} in {plain(language_name(language))}")
            for sentence in sentences[language] or ["The run has no sentences for it."]:
                column.text(sentence)


def _show_candidates(selection: Selection, view: View, pair: Pair, found: pd.DataFrame) -> None:
    if "confidence" in found:
        found = mark_gold(view, found, *pair, selection.dictionary)
        found = found if found["in_gold"].notna().any() else found.drop(columns="in_gold")
    table = without_empty_entries(found[[name for name in ("moved", *SHOWN) if name in found]])
    show_table(with_capitals(view, table, translation=pair[1], back=pair[0]))


def _show_other_languages(selection: Selection, text: str, source: str, others: list[str]) -> None:
    view = selection.view
    # A run that is not joint needs two indexes for each pair, which take seconds if it is large.
    needs_indexes = view.is_large(*others) and not view.record.config.joint
    is_slow = needs_indexes or len(others) > MOST_LANGUAGES_UNASKED
    if is_slow and not choose_flag("Translate into them too", "all"):
        st.caption("This run is large, so the first word takes a few seconds for each language.")
        return
    found = {x: candidates(view, text, (source, x), 1, selection.retrieval) for x in others}
    rows = [answer_row(view, x, best.iloc[0]) for x, best in found.items() if len(best)]
    mount("home/translations.js", "other-languages", {"rows": rows})


def _show_comparison(selection: Selection, word: str, pair: Pair, found: pd.DataFrame) -> None:
    """Show the same word under another rule or run, or its neighbours in its own language."""
    view = selection.view
    rules = {f"by {rule}": rule for rule in RETRIEVAL_RULES if rule != selection.retrieval}
    runs = {
        name: run
        for name, run in finished_runs().items()
        if name != selection.name and set(pair) <= set(run.record().inputs)
    }
    labels = {name: f"retrieval by {RETRIEVAL_RULES[rule]}" for name, rule in rules.items()}
    labels |= {name: f"{run_label(run)} ({run_state(run)})" for name, run in runs.items()}
    labels[NEIGHBOURS] = f"its own {language_name(pair[0])} neighbours"
    choice = choose_one(
        "Compare with", "beside", list(labels), format_func=labels.get, label_visibility="collapsed"
    )
    if choice == NEIGHBOURS:
        near = neighbours(view, word, pair[0], CANDIDATES)
        show_table(with_capitals(view, near, word=pair[0]))
        return
    other = View(runs[choice]) if choice in runs else view
    if not other.aligned(*pair):
        st.error(f"{plain(other.folder.name)} failed to align this pair: these are chance.")
    if is_known(other, pair[0], word):
        rule = cast(Retrieval, rules.get(choice, selection.retrieval))
        after = candidates(other, word, pair, CANDIDATES, rule)
        gains = after["translation"].map(found.set_index("translation")["rank"]) - after["rank"]
        _show_candidates(selection, other, pair, after.assign(moved=gains.map(_describe_move)))


def _describe_move(places: float) -> str:
    if pd.isna(places):
        return "new"
    return f"{'▲' if places > 0 else '▼'} {abs(places):.0f}" if places else ""
