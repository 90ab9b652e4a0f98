"""The home page, and Streamlit's entry point."""

import streamlit as st

from umwe.analysis.view import View
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.common.frame import link_to, page
from umwe.ui.common.pickers import choose_source
from umwe.ui.common.plots import show
from umwe.ui.common.verdicts import show_caption, show_verdicts
from umwe.ui.home.overview import before_and_after
from umwe.ui.translate.candidates import choose_word, is_known, show_candidates

with page("Home") as selection:
    st.header("Six languages, one space, no dictionary", anchor=False)
    st.markdown(
        "Word vectors learned separately for each language have much the same shape. "
        "umwe turns them until they fit, so that a word's nearest foreign neighbours are its "
        "translations."
    )
    demo = selection.view
    show(before_and_after(View(demo_run(DEMO))), "overview")

    for_word, for_source, for_links = st.columns([3, 2, 5], vertical_alignment="bottom")
    with for_source:
        source = choose_source(selection)
    with for_word:
        word = choose_word(demo, source)
    with for_links, st.container(horizontal=True):
        link_to("Train", "Train your own")
        link_to("Space", "Watch it form")
        link_to("Learn", "How it works")
    if is_known(demo, source, word):
        show_candidates(demo, source, word, {x: 3 for x in demo.languages if x != source})
    show_verdicts(demo.record)
    show_caption(demo)
