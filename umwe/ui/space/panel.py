"""The panel beside the atlas: a word's translations, the selected words, or the worst regions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.translation.lookup import neighbours
from umwe.analysis.translation.ranking import rank_translations
from umwe.data.display import is_content_word
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.ui.common.choices import LONGEST_IN_A_LINK, recall
from umwe.ui.common.downloads import offer_table
from umwe.ui.common.frame import dead_end, link_to
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import bold, counted, describe_pair, plain
from umwe.ui.common.words import as_written, suggestions
from umwe.ui.components import mount
from umwe.ui.space.choice import Choice, Group, Word, choose_region, choose_word, clear_choice
from umwe.ui.space.encoding import region_name
from umwe.ui.space.findings import worst_regions
from umwe.ui.space.panes import ERRORS, TOPICS, Pane

LISTED_REGIONS, SIMILAR, LISTED_UNKNOWN, TABLE_PIXELS = 8, 6, 10, 330


def show_panel(panes: Sequence[Pane], choice: Choice) -> None:
    """Show what is chosen, or with nothing chosen in the errors mode, the worst regions."""
    if choice.unknown:
        _show_unknown(panes[0], choice.unknown)
    if choice.group:
        _show_group(panes[0], choice.group)
    elif choice.word:
        _show_word(panes, choice.word)
    elif panes[0].mode == ERRORS:
        _show_worst_regions(panes[0])


def translations(pane: Pane, word: Word) -> dict[str, str]:
    """Return a word and its best translation in each language that aligned with its own."""
    view, rule = pane.view, pane.selection.retrieval
    if (
        word.language not in view.languages
        or view.vocabulary(word.language).find(word.text) is None
    ):
        return {}

    def translate() -> dict[str, str]:
        found = {word.language: view.spelling(word.language)(word.text)}
        for target in view.languages:
            if target != word.language and view.aligned(word.language, target):
                best = rank_translations(view, [word.text], word.language, target, 1, rule)
                found[target] = best["translation"][0]
        return found

    return in_memory(("atlas word", view.key, word, rule), translate, lambda _: 1000)


def _show_word(panes: Sequence[Pane], word: Word) -> None:
    runs = [pane for pane in panes if not pane.atlas.cloud.before]
    languages = sorted(panes[0].view.languages, key=lambda language: language != word.language)
    tests = [_tests_of(pane, word) for pane in runs]
    rows = [
        {
            "language": language,
            "name": language_name(language),
            "colour": colour(language, panes[0].view.languages),
            "cells": [_cell(pane, word, language, wrong) for pane, wrong in zip(runs, tests)],
        }
        for language in languages
    ]
    mount("space/translations.js", "word", {"runs": [pane.title for pane in runs], "rows": rows})
    if target := next((target for target, wrong in tests[0].items() if wrong), None):
        error, pair = f"{word.language}-{target} {word.text}", {"from": word.language, "to": target}
        link_to("Errors", "See why it is wrong", error=error, **pair)
    else:
        link_to("Translate", "More candidates", word=word.text, **{"from": word.language})
    if panes[0].mode != ERRORS:
        _show_similar(panes[0], word)
    else:
        st.caption("✓ and ✗ are the dictionary's verdicts." if tests[0] else "Not a test word.")
        st.button("Back to the worst regions", on_click=clear_choice, type="tertiary")


def _show_similar(pane: Pane, word: Word) -> None:
    """Offer the word's true neighbours in its own language, which the flat map may have parted."""
    view, language = pane.view, word.language
    near = neighbours(view, *word, 3 * SIMILAR)
    pairs = zip(near["word"], near["frequency_rank"] - 1)
    similar = [text for text, row in pairs if is_content_word(text, language, row)][:SIMILAR]

    def fly_to_pressed() -> None:
        choose_word(Word(st.session_state["similar"], language), fly=True)
        st.session_state["similar"] = None

    st.pills(
        "Nearest in meaning",
        similar,
        format_func=lambda text: plain(as_written(view, text, language)),
        key="similar",
        on_change=fly_to_pressed,
    )


def _tests_of(pane: Pane, word: Word) -> dict[str, bool]:
    """In the errors mode, say for each target that a word was tested in whether it was wrong."""
    if pane.mode != ERRORS:
        return {}
    points = Group("", pd.DataFrame([word], columns=["word", "language"])).points(pane.atlas)
    tests = pane.tests[pane.tests["point"].isin(points)]
    return dict(zip(tests["target"], tests["wrong"]))


def _cell(pane: Pane, word: Word, language: str, wrong: dict[str, bool]) -> dict[str, Any]:
    found = translations(pane, word)
    if language not in found:
        failed = found and language in pane.view.languages
        return {"text": "did not align" if failed else "—", "doubtful": True}
    verdict = {True: "wrong", False: "right", None: None}[wrong.get(language)]
    return {"text": as_written(pane.view, found[language], language), "verdict": verdict}


def _show_group(pane: Pane, group: Group) -> None:
    points = group.points(pane.atlas)
    points = points[np.argsort(~pane.atlas.is_content[points], kind="stable")]
    table = pane.atlas.cloud.points.iloc[points]
    count = counted(len(points), "word")
    if pane.mode == ERRORS:
        tests = pane.tests[pane.tests["point"].isin(points)]
        errors = tests[tests["wrong"]].join(table, on="point").sort_values("frequency_rank")
        count = f"{len(errors):,} of {len(tests):,} translations wrong"
        table = errors[["word", "language", "target"]].set_axis(["word", "from", "into"], axis=1)
    elif (
        pane.mode == TOPICS
        and len(points)
        and pd.Index(points).isin(pane.atlas.meaning_points).all()
    ):
        table = pane.atlas.meanings_table(table["frequency_rank"].to_numpy() - 1)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"{bold(group.name or 'Selected')}  \n{count}", width="stretch")
        st.button("Clear", on_click=clear_choice, type="tertiary")
    if pane.mode == ERRORS and len(table):
        _link_to_errors(table, group.name)
    if len(table):
        _show_words(pane, table)
    if left_out := len(group.words.drop_duplicates()) - len(points):
        st.caption(f"{left_out:,} more are not on this map.")


def _show_words(pane: Pane, table: pd.DataFrame) -> None:
    """Show a table of words, in which a click on a word flies to it."""
    by_language = "word" not in table

    def fly_to_clicked() -> None:
        for row, column in st.session_state["selected-words"]["selection"]["cells"]:
            found = table.iloc[row]
            word = Word(found[column], column) if by_language else Word(*found.iloc[:2])
            if word.text:
                choose_word(word, fly=True)

    columns: dict[str, Any] = {x: language_name(x) for x in table} if by_language else {}
    selecting = {"on_select": fly_to_clicked, "selection_mode": "single-cell"}
    show_table(table, columns, height=TABLE_PIXELS, key="selected-words", **selecting)
    offer_table(table, "selected-words", pane.selection.description, columns)


def _link_to_errors(errors: pd.DataFrame, name: str) -> None:
    """Link to these errors: those of the selection's pair, or else of the pair that has most."""
    selection_pair = recall("from") or "", recall("to") or ""
    counts = errors.value_counts(["from", "into"])
    source, target = selection_pair if selection_pair in counts else counts.index[0]
    words = errors["word"][(errors["from"] == source) & (errors["into"] == target)]
    words = words[(words.str.len() + 1).cumsum() <= LONGEST_IN_A_LINK]
    label = f"Review {len(words)}, {describe_pair((source, target))}"
    pair = {"from": source, "to": target}
    link_to("Errors", plain(label), words="|".join(words), region=name or "your selection", **pair)


def _show_worst_regions(pane: Pane) -> None:
    st.markdown("**The regions that translate worst**")
    with st.container(key="worst-regions", gap="xxsmall"):
        for region, share in list(worst_regions(pane).items())[:LISTED_REGIONS]:
            label = f"**{share:.0%}** {plain(region_name(pane.atlas, region))}"
            arguments = pane, region
            st.button(label, f"region {region}", None, choose_region, arguments, width="stretch")
    name = plain(pane.selection.dictionary.name)
    st.caption(f"Wrong means not in {name}, which also lacks some right answers.")


def _show_unknown(pane: Pane, unknown: Sequence[str]) -> None:
    view, source = pane.view, pane.selection.source
    listed = ", ".join(word[:40] for word in unknown[:LISTED_UNKNOWN])
    more = f" and {len(unknown) - LISTED_UNKNOWN:,} more" if len(unknown) > LISTED_UNKNOWN else ""
    near = suggestions(view, unknown[0], source) if len(unknown) == 1 else []
    with dead_end(f"No language of this run has {bold(listed)}{more}.", "word"):
        for word in near:
            st.button(plain(word), on_click=choose_word, args=(Word(word, source), True))
        if not near:
            st.button("Clear", "clear unknown", on_click=clear_choice)
