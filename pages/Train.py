import streamlit as st

from umwe.ui.common.choices import choose_many
from umwe.ui.common.frame import page
from umwe.ui.common.rights import full_rights, may_train_small
from umwe.ui.common.runs import visible_runs
from umwe.ui.train.form import show_small_form, show_train_form
from umwe.ui.train.launcher import warm_up
from umwe.ui.train.monitor import show_monitor

with page("Train") as selection:
    if full_rights():
        show_train_form()
    elif may_train_small():
        show_small_form()
    else:
        st.info("Only the host can train. These are the curves of finished runs.")

    run, gold = selection.run, selection.dictionary
    others = {name: other for name, other in visible_runs().items() if other.path != run.path}
    overlaid = choose_many("Overlay", "overlay", list(others), [], placeholder="other runs")

    show_monitor({selection.name: run} | {name: others[name] for name in overlaid}, gold)
    warm_up()
