"""The Space page: an atlas of the run's words in three modes, and the replay of its training."""

import streamlit as st

from umwe.ui.common.frame import page
from umwe.ui.components import add_style
from umwe.ui.space.atlas import show_atlas
from umwe.ui.space.panes import REPLAY, choose_beside, choose_mode
from umwe.ui.space.replay_mode import show_replay_mode

with page("Space") as selection:
    add_style("space/page.css")
    with st.container(key="space-top", horizontal=True, vertical_alignment="center"):
        for_headline = st.container()
        mode = choose_mode(selection)
        beside = choose_beside(selection, disabled=mode == REPLAY)
    if mode == REPLAY:
        show_replay_mode(selection, for_headline)
    else:
        show_atlas(selection, mode, beside, for_headline)
