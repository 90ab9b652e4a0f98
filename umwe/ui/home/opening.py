"""Home's heading, and the three doors below its picture."""

import streamlit as st

from umwe.runs.record import Record
from umwe.runs.status import not_aligned
from umwe.ui.common.frame import card, headline, link_to
from umwe.ui.common.text import bold, list_languages, number_word
from umwe.ui.common.verdicts import expectation

DOORS = {
    "Learn": ("Learn how it works", "Short lessons, each with a figure to play with."),
    "Train": ("Train a run", "Pick some languages, and watch them align."),
    "Data": ("Bring your own", "Align your own word vectors, or download a language."),
}


def show_opening(record: Record) -> None:
    """State what the run achieved, or which of its languages failed."""
    count = number_word(len(record.inputs))
    space = "one space" if record.config.joint else "aligned in pairs"
    given = "no dictionary" if record.supervision == "unsupervised" else record.supervision
    if failed := not_aligned(record):
        headline(
            f"{count.capitalize()} languages, not all aligned",
            f"{bold(list_languages(failed))} did not align, so translations there are chance.",
        )
        link_to("Train", "See why, and try again")
        return
    headline(
        f"{count.capitalize()} languages, {space}, {given}",
        "Each language is a cloud of words. Training turns the clouds until "
        f"**nearest neighbours are translations**. {expectation(record)}",
    )


def show_replay_link() -> None:
    """Lead to the Space page's replay, which is larger and has the curves beside it."""
    with st.container(key="watch", width="content"):
        link_to("Space", "Watch it form", section="Replay")


def show_doors() -> None:
    """Offer the three things that a newcomer may want next."""
    for column, (name, (label, promise)) in zip(st.columns(len(DOORS)), DOORS.items()):
        with column, card(f"door-{name}", gap=None, height="stretch"):
            link_to(name, f"{label} →")
            st.caption(promise)
