"""Draws the Errors page's Review section, and saves the decisions that are made in it."""

from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.errors.causes import BY_NAME
from umwe.analysis.errors.counts import sample_of
from umwe.analysis.errors.glosses import reading_languages
from umwe.analysis.errors.report import Errors
from umwe.analysis.errors.review import Estimate, LexiconReview, change_label
from umwe.core.choices import split_pair
from umwe.data.languages import language_name
from umwe.figures.errors import cause_colour
from umwe.runs.review.labels import LONGEST_CATEGORY, LONGEST_CORRECTION, LONGEST_NOTE, SavedLabels
from umwe.ui.common.choices import choose_number, choose_one, keep, recall
from umwe.ui.common.frame import dead_end, errors_shown, headline, link_to, progress
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import labels_of
from umwe.ui.common.selection import Selection
from umwe.ui.components import mount
from umwe.ui.errors.cards import describe_cards
from umwe.ui.errors.controls import (
    FILTERS,
    LAST_SEED,
    choose_text,
    clear_filters,
    filtered,
    name_pair,
    sample_seed,
    show_linked_words,
)
from umwe.ui.errors.examining import examine_quickly
from umwe.ui.errors.example import opening_example

Review = Errors | LexiconReview

PAGE = 50
# With fewer decisions the interval is so wide that the estimate would only mislead.
FEWEST_DECISIONS = 5
ORDERS = {"random": "in random order", "frequency": "by frequency", "alphabet": "from A to Z"}
SCOPES = {"errors": "The dictionary's errors", "lexicon": "All translations, with no dictionary"}
CATEGORIES = ["synonym", "related word", "antonym", "inflection", "other sense", "unrelated"]
CHANGEABLE = {"verdict", "correction", "category", "note"}


def show_review(selection: Selection, heading: DeltaGenerator, controls: DeltaGenerator) -> None:
    """Draw the finding, the bar of causes, and the list with its card."""
    view, pair = selection.view, selection.pair
    errors = None
    if recall("review") != "lexicon":
        errors = examine_quickly(view, selection.dictionary, pair)
    review = errors or LexiconReview(view, pair, labels_of(view.folder))
    with controls:
        text = choose_text()
        order, reader = _choose_options(selection)
        show_linked_words()
    with progress("Translating a sample"), heading:
        _show_finding(selection, review)

    words = filtered(errors.wrong if errors else review.words, text)
    cause = recall("cause") if errors and recall("cause") in BY_NAME else None
    listed = _in_order(words[words["cause"] == cause] if cause else words, order)
    if listed.empty:
        _show_nothing_listed(review)
        return
    what = "words" if not errors else f"“{BY_NAME[cause].label}” errors" if cause else "errors"
    desk = {
        "listing": f"{what}, {ORDERS[order]}" + (f" (seed {sample_seed()})" * bool(sample_seed())),
        "causes": _describe_causes(words) if errors else [],
        "cause": cause,
        "example": opening_example(listed[:PAGE], pair) if errors and _is_untouched(errors) else "",
    }
    _show_desk(review, listed, reader, desk)
    if not errors and recall("review") != "lexicon" and full_rights():
        link_to("Data", "Add a dictionary, to see likely causes too", have="list")


def _is_untouched(errors: Errors) -> bool:
    """Tell whether the user has not yet judged, ordered or filtered any of these errors."""
    chosen = map(recall, ("order", "seed", "error", *FILTERS))
    return not any(chosen) and not errors.wrong["verdict"].any()


def _choose_options(selection: Selection) -> tuple[str, str]:
    with st.popover("Options"):
        choose_one("Review", "review", list(SCOPES), None, st.radio, format_func=SCOPES.get)
        order = choose_one("List them", "order", list(ORDERS), format_func=ORDERS.get)
        readers = reading_languages(selection.view)
        guessed = "From the bundled dictionaries. ≈ marks the run's own guess."
        reader = choose_one(
            "Explain words in", "reader", readers, format_func=language_name, help=guessed
        )
        choose_number("Seed of the random order", "seed", 0, LAST_SEED, 0, st.number_input)
    return order, reader


def _show_finding(selection: Selection, review: Review) -> None:
    decided = sum(bool(label.verdict) for label in review.store.read())
    estimate = review.estimate(PAGE * (decided // PAGE + 1), sample_seed())
    if estimate and (estimate.labelled < FEWEST_DECISIONS or review.view.limit):
        estimate = None
    if isinstance(review, LexiconReview):
        invitation = (
            "Judge a random sample, and its accuracy appears here. No dictionary is needed."
        )
        finding = _in_words(estimate, "common words") if estimate else invitation
        headline(f"How good is {name_pair(selection)}?", finding)
        return
    right, tested = review.words["right"].sum(), len(review.words)
    share = f"{review.scores()['p1']:.0f} in 100" if tested >= 100 else f"{right} of {tested}"
    matching = f"**{share}** words match the dictionary."
    invitation = "Judge a sample of the rest, to learn how many are truly wrong."
    finding = _in_words(estimate, "") if estimate else invitation * bool(len(review.wrong))
    question = "Why does {} go wrong?" if len(review.wrong) else "How good is {}?"
    headline(question.format(name_pair(selection)), f"{matching} {finding}")


def _in_words(estimate: Estimate, what: str) -> str:
    return (
        f"By your first {estimate.labelled:,} decisions, **about {estimate.p1:.0f} in 100** {what} "
        f"are right (95% interval: {estimate.low:.0f} to {estimate.high:.0f})."
    )


def _in_order(words: pd.DataFrame, order: str) -> pd.DataFrame:
    if order == "random":
        return sample_of(words, len(words), sample_seed())
    return words.sort_values("word" if order == "alphabet" else "frequency_rank")


def _show_nothing_listed(review: Review) -> None:
    is_filtered = any(map(recall, FILTERS))
    what = "error" if isinstance(review, Errors) else "word"
    message = (
        f"No {what} passes these filters." if is_filtered else f"There is no {what} to review."
    )
    with dead_end(message, "filters"):
        if is_filtered:
            st.button(f"Show all {what}s", on_click=clear_filters)
        if isinstance(review, Errors):
            st.button("Look at all translations", on_click=keep, args=("review", "lexicon"))


def _describe_causes(errors: pd.DataFrame) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "label": BY_NAME[name].label,
            "colour": cause_colour(name),
            "count": int(count),
            "share": f"{count / len(errors):.0%}" if 100 * count >= len(errors) else "<1%",
        }
        for name, count in errors["cause"].value_counts().items()
    ]


def _show_desk(review: Review, listed: pd.DataFrame, reader: str, desk: dict[str, Any]) -> None:
    """Mount the desk on the first rows of the list, and connect its events."""
    view, store, name = review.view, review.store, listed["pair"].iloc[0]
    pair = split_pair(name)
    key = f"desk {view.record.id} {name}".replace("__", "_-")  # Streamlit reserves "__" in keys.
    length = f"rows of {key} {desk['listing']}"
    rows, linked = _first_rows(review, listed, st.session_state.get(length, PAGE))
    saved = st.session_state.setdefault("saved changes", {})

    def save() -> None:
        message = st.session_state[key]["changes"]
        for change in message["changes"] if message else ():
            if change["number"] > saved.get(message["sender"], 0):
                fields = {x: value for x, value in change["fields"].items() if x in CHANGEABLE}
                with errors_shown():
                    change_label(view, store, (name, change["word"], change["prediction"]), fields)
                    saved[message["sender"]] = change["number"]

    def choose_cause() -> None:
        if clicked := st.session_state[key]["cause"]:
            keep("cause", None if clicked == desk["cause"] else clicked)

    def show_more() -> None:
        st.session_state[length] = len(rows) + PAGE

    test = review.tests[0] if isinstance(review, Errors) else None
    with progress("Finding the closest rivals"):
        items = describe_cards(view, pair, rows, test, reader)
    used = [label.category for label in store.read() if label.category]
    data = desk | {
        "source": pair[0],
        "target": pair[1],
        "items": items,
        "total": len(listed),
        "open": linked,
        "categories": list(dict.fromkeys([*used, *CATEGORIES])),
        "longest": {
            "category": LONGEST_CATEGORY,
            "note": LONGEST_NOTE,
            "correction": LONGEST_CORRECTION,
        },
        "saved": dict(saved),
        "savedText": "saved" if isinstance(store, SavedLabels) else "kept until you reload",
    }
    events = {"on_changes_change": save, "on_cause_change": choose_cause}
    mount("errors/review.js", key, data, on_more_change=show_more, **events)


def _first_rows(review: Review, listed: pd.DataFrame, count: int) -> tuple[pd.DataFrame, str]:
    """Return the rows to send, and the word that a link asks for, which is always among them.

    They reach past the last decision, so that a review goes on where it was left.
    """
    name = listed["pair"].iloc[0]
    decided = {x.word for x in review.store.read() if x.verdict and x.pair == name}
    done = int(listed["word"].isin(decided).cummin().sum())
    count = max(count, PAGE * ((done + PAGE // 5) // PAGE + 1))
    linked = (recall("error") or "").removeprefix(f"{name} ")
    rest = listed.iloc[count:]
    rows = pd.concat([rest[rest["word"] == linked], listed.iloc[:count]])
    return (review.translated(rows) if isinstance(review, LexiconReview) else rows), linked
