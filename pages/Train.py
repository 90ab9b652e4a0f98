"""The Train page: starts a run, and shows the chosen one on a stage, live or as a replay."""

from umwe.ui.common.frame import page
from umwe.ui.components import add_style
from umwe.ui.train.diagnostics import show_diagnostics
from umwe.ui.train.form import show_form
from umwe.ui.train.launcher import warm_up
from umwe.ui.train.outcome import show_finding, show_next_step, show_result
from umwe.ui.train.stage import show_stage

with page("Train") as selection:
    add_style("train/page.css")
    show_finding(selection)
    show_form(selection)
    show_next_step(selection)
    show_stage(selection)
    show_result(selection)
    show_diagnostics(selection)
    warm_up()
