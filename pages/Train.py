import streamlit as st

from umwe.ui.common.choices import choose_many
from umwe.ui.common.frame import page
from umwe.ui.common.pickers import choose_gold, choose_run, open_by_folder, visible_runs
from umwe.ui.common.rights import full_rights, may_train_small
from umwe.ui.train.form import show_small_form, show_train_form
from umwe.ui.train.launcher import warm_up
from umwe.ui.train.monitor import show_monitor

with page("Train"):
    if full_rights():
        show_train_form()
    elif may_train_small():
        show_small_form()
    else:
        st.info("Only the host can train. These are the curves of finished runs.")

    first, second, third, fourth = st.columns([3, 4, 3, 2], vertical_alignment="bottom")
    with fourth:
        open_by_folder()
    with first:
        run = choose_run()
    with second:
        others = {name: other for name, other in visible_runs().items() if other.path != run.path}
        overlaid = choose_many("Overlay", "overlay", list(others), [], placeholder="other runs")
    with third:
        gold = choose_gold()

    show_monitor({st.session_state["run"]: run} | {name: others[name] for name in overlaid}, gold)
    warm_up()
