"""Translate's first section: the word box, and the answer beside it as the user types."""

from functools import partial

import pandas as pd
import streamlit as st

from umwe.analysis.translation.confidence import PROBABLY
from umwe.analysis.translation.lookup import unaccented
from umwe.analysis.translation.phrases import phrase_words
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.data.languages import language_name
from umwe.ui.common.choices import keep, link_query
from umwe.ui.common.frame import dead_end, meanwhile
from umwe.ui.common.pickers import choose_source, choose_target, choose_word
from umwe.ui.common.runs import run_label
from umwe.ui.common.selection import WORLD, Selection
from umwe.ui.common.text import plain
from umwe.ui.common.words import (
    as_written,
    example_word,
    language_of,
    offer_words,
    suggestions,
    unknown_message,
)
from umwe.ui.components import mount
from umwe.ui.translate.candidates import answer_row, candidates, has_entry
from umwe.ui.translate.evidence import CANDIDATES, MOST_LANGUAGES_UNASKED, show_evidence
from umwe.ui.translate.pair import select_word, swap_button


def show_word(selection: Selection) -> None:
    """Draw the box and the answer side by side, and below them the evidence."""
    view = selection.view
    with st.container(horizontal=True, key="sides"):
        asking, answering = st.container(key="card-ask"), st.container(key="card-answer")
    with asking:
        tools = st.container(horizontal=True, vertical_alignment="center", wrap=False)
        with tools:
            choose_source(selection, label_visibility="collapsed")
        text = choose_word(selection, label_visibility="collapsed", placeholder="Type a word")
    with answering, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        choose_target(selection, label_visibility="collapsed")
        _offer_link(selection, text)

    pair = _pair_for(selection, text)
    if pair is None:
        with answering:
            _show_unknown(selection, text)
        with tools:
            swap_button(*selection.pair, None)
        return
    with answering:
        found = candidates(view, text, pair, CANDIDATES, selection.retrieval)
        answer = answer_row(view, pair[1], found.iloc[0])
        if pair[1] != selection.target:
            answer["note"] = f"in {answer['name']}, {answer['note']}"
        remarks = _remarks(selection, text, pair, found)
        mount("translate/answer.js", "answer", answer | {"remarks": remarks})
    with tools:
        swap_button(*pair, answer["word"] if view.aligned(*pair) else None)
    with asking:
        _offer_other_readings(selection, text, pair)
    show_evidence(selection, text, pair, found)
    others = [x for x in view.languages if x not in pair] if view.record.config.joint else []
    targets = [pair[1], *others[:MOST_LANGUAGES_UNASKED]]
    meanwhile(*(partial(view.prepare_pair, pair[0], target) for target in targets))


def _pair_for(selection: Selection, text: str) -> Pair | None:
    """Return the languages to translate between, or None if no language has the text.

    A word that only another of the run's languages has is translated from that one.
    """
    view, source, target = selection.view, selection.source, selection.target
    is_phrase = any(row is not None for row in phrase_words(view, text, source).values())
    if is_phrase or has_entry(view, text, (source, target)):
        return source, target
    language = language_of(view, text, source)
    if language is None:
        return None
    return language, source if language == target else target


def _remarks(selection: Selection, text: str, pair: Pair, found: pd.DataFrame) -> list[str]:
    """List what the user must know to read the answer rightly."""
    view, best = selection.view, found.iloc[0]
    source, target = map(language_name, pair)
    remarks = []
    if pair[0] != selection.source:
        remarks.append(f"Recognised as {source}, and translated into {target}.")
    if best["entry"]:
        return remarks
    if selection.retrieval == "spelling":
        remarks.append("Picked with the help of spelling.")
    if words := phrase_words(view, text, pair[0]):
        remarks.append("A phrase is the mean of its words, so the answer is one word.")
        if unknown := [word for word, row in words.items() if row is None]:
            remarks.append(f"Left out as unknown: {', '.join(unknown)}.")
    elif best["absent"] > PROBABLY:
        size = view.size(pair[1])
        remarks.append(f"The right word is probably not among the run's {size:,} {target} words.")
    elif best["other_form"] and not found["comes_back"].any():
        back = as_written(view, best["back"], pair[0])
        remarks.append(f"It is probably another form of the word: it translates back as {back}.")
    return remarks


def _offer_link(selection: Selection, text: str) -> None:
    """Draw the button that copies a link to exactly this translation."""
    shown = {"run": selection.name, "from": selection.source, "to": selection.target, "word": text}
    mount("translate/copy_link.js", "link", link_query("Translate") | shown, width="content")


def _offer_other_readings(selection: Selection, text: str, pair: Pair) -> None:
    """Offer the word's completions and, if it was recognised, to select its language."""
    view = selection.view
    with st.container(horizontal=True, gap="xsmall", key="readings", wrap=False):
        if pair[0] != selection.source:
            label = f"Translate from {plain(language_name(pair[0]))}"
            st.button(label, on_click=select_word, args=(text, *pair), type="primary")
        spelling = view.spelling(selection.source)
        near = [
            x for x in suggestions(view, text, selection.source) if spelling(x) != spelling(text)
        ]
        if pair[0] == selection.source:  # A known word needs no correction.
            near = [word for word in near if unaccented(word).startswith(unaccented(text))]
        offer_words(near)


def _show_unknown(selection: Selection, text: str) -> None:
    view, source = selection.view, selection.source
    near = suggestions(view, text, source)
    message = "Type a word, or try this one."
    if text:
        message = unknown_message(view, text, source)
        message += " Did you mean:" if near else " Try a more common one."
    with dead_end(message, "word"):
        _offer_the_wider_demo(selection, text)
        offer_words(near or [example_word(view, source)])


def _offer_the_wider_demo(selection: Selection, text: str) -> None:
    """Lead to the demo with the most languages, if one that this run lacks has the word."""
    if WORLD not in selection.runs or not text:
        return
    wider = View(selection.runs[WORLD])
    lacking = [language for language in wider.languages if language not in selection.languages]
    language = next((x for x in lacking if wider.vocabulary(x).find(text) is not None), None)
    if language is None:
        return

    def switch() -> None:
        keep("run", WORLD)
        select_word(text, language, selection.source)

    label = f"It is {language_name(language)}: use {run_label(wider.folder)}"
    st.button(plain(label), on_click=switch, type="primary")
