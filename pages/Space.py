import streamlit as st

from umwe.ui.common.frame import page
from umwe.ui.common.pickers import choose_finish, choose_gold, choose_run
from umwe.ui.common.verdicts import warn_of_failures
from umwe.ui.space.look import choose_look
from umwe.ui.space.maps import show_maps
from umwe.ui.space.replay import show_replay

with page("Space"):
    *for_look, for_run, for_more = st.columns(
        [3, 1.7, 1.9, 1.9, 2, 1.5], vertical_alignment="bottom"
    )
    with for_run:
        run = choose_run()
    settings = for_more.popover("Settings", icon=":material/tune:", width="stretch")
    with settings:
        gold = choose_gold()
    if (record := run.record()).state == "finished":
        with settings:
            view = choose_finish(run)
        warn_of_failures(record)
        show_maps(view, choose_look(view, gold, for_look, settings))
    else:
        st.info(f"This run is {record.state}, so it has no map yet. Its replay so far is below.")

    st.subheader("Replay", anchor="replay")
    show_replay(run, gold, "replay")
