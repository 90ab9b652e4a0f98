"""The Home page, and Streamlit's entry point."""

import streamlit as st

from umwe.ui.common.frame import page
from umwe.ui.components import add_style
from umwe.ui.home.opening import show_doors, show_opening, show_replay_link
from umwe.ui.home.picture import show_picture
from umwe.ui.home.translations import show_translations
from umwe.ui.home.warm_up import prepare_for_typing

with page("Home") as selection:
    view = selection.view
    add_style("home/page.css")
    show_opening(view.record)
    for_picture, for_words = st.container(key="home").columns([5, 3])
    with for_words:
        words = show_translations(selection)
    with for_picture:
        show_picture(selection, words)
    show_doors()
    show_replay_link()
    prepare_for_typing(view, selection.source)
