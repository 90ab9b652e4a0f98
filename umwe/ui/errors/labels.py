"""Draws the Errors page's section for the user's labels, and for retraining with them."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.errors.review import label_table
from umwe.ui.common.downloads import offer_table
from umwe.ui.common.frame import dead_end, headline, link_to
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import labels_of
from umwe.ui.common.selection import Selection
from umwe.ui.common.tables import show_table
from umwe.ui.errors.retraining import show_retraining

SHOWN = ["pair", "word", "prediction", "verdict", "correction", "category", "note"]
HEADINGS = {"verdict": "your decision"}


def show_labels(selection: Selection, heading: DeltaGenerator, _: DeltaGenerator) -> None:
    """Draw the labels of all the run's pairs, with their export and the button that retrains."""
    labels = label_table(labels_of(selection.run))[SHOWN]
    right, wrong = ((labels["verdict"] == verdict).sum() for verdict in ("right", "wrong"))
    finding = (
        f"You judged **{right:,} right** and **{wrong:,} wrong**, and fixed "
        f"**{(labels['correction'] != '').sum():,}**. Your fixes come first in Translate and in "
        "exports, and never change the run's score."
    )
    with heading:
        headline("Your labels", finding if len(labels) else "")
    show_retraining(selection)
    if labels.empty:
        with dead_end("You have not judged any of this run's translations yet.", "labels"):
            link_to("Errors", "Start a review", section="Review")
        return
    if not full_rights():
        st.warning("Your labels last until you close or reload this tab. Export them to keep them.")
    show_table(labels, HEADINGS)
    offer_table(labels, "labels", [], HEADINGS, label="Export the labels")
