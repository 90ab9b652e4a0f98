"""The Errors page: review a run's translations, count their causes, and learn from the fixes."""

import streamlit as st

from umwe.ui.common.frame import page
from umwe.ui.common.verdicts import warn_of_failures
from umwe.ui.components import add_style
from umwe.ui.errors.causes import show_causes
from umwe.ui.errors.controls import show_controls
from umwe.ui.errors.labels import show_labels
from umwe.ui.errors.review import show_review
from umwe.ui.errors.words import show_words

SECTIONS = {
    "Review": show_review,
    "Causes": show_causes,
    "Your labels": show_labels,
    "All words": show_words,
}

with page("Errors") as selection:
    add_style("errors/page.css")
    warn_of_failures(selection.view.record)
    heading = st.container()
    section, controls = show_controls(selection, list(SECTIONS))
    SECTIONS[section](selection, heading, controls)
