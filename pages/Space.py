import streamlit as st

from umwe.ui.common.frame import page
from umwe.ui.common.verdicts import warn_of_failures
from umwe.ui.space.look import choose_look
from umwe.ui.space.maps import show_maps
from umwe.ui.space.replay import show_replay

with page("Space") as selection:
    *for_look, for_more = st.columns([3, 1.7, 1.9, 1.9, 1.5], vertical_alignment="bottom")
    run, gold = selection.run, selection.dictionary
    settings = for_more.popover("Map options", icon=":material/tune:", width="stretch")
    if (record := selection.record).state == "finished":
        view = selection.view
        warn_of_failures(record)
        show_maps(view, choose_look(view, gold, for_look, settings))
    else:
        st.info(f"This run is {record.state}, so it has no map yet. Its replay so far is below.")

    st.subheader("Replay", anchor="replay")
    show_replay(run, gold, "replay")
