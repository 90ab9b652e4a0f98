"""Decides which runs the chosen one is compared with, and offers to train its missing baselines."""

from collections import Counter
from contextlib import suppress
from typing import cast

import streamlit as st

from umwe.analysis.comparison.baselines import (
    baseline_config,
    missing_baselines,
    own_baselines,
    same_group,
    with_its_seeds,
)
from umwe.analysis.comparison.entries import same_candidates
from umwe.analysis.comparison.scores import Comparison, NothingToScore
from umwe.analysis.view import View
from umwe.core.choices import Method, Stage
from umwe.core.errors import InputError
from umwe.core.settings.methods import METHODS
from umwe.runs.finding import DEMO
from umwe.runs.folder import ACTIVE
from umwe.runs.record import Group, Record
from umwe.runs.starting.groups import entry_name, free_group_name, plan_group
from umwe.runs.starting.plan import Plan, make_plan
from umwe.ui.common.choices import choose_many, keep, recall
from umwe.ui.common.frame import dead_end, link_to, show_no_dictionary
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import run_label, run_state
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import LAST_STEPS, bold, list_languages
from umwe.ui.compare.scoring import score
from umwe.ui.train.launcher import launch

POLL_SECONDS = 2


class Rivals:
    """The chosen run and those that it is compared with: by default its group and baselines."""

    def __init__(self, selection: Selection):
        self.selection, self.view = selection, selection.view
        self.records: dict[str, Record] = {}
        """The runs that have finished or are on their way, by the name that links use."""
        for name, run in selection.runs.items():
            with suppress(InputError):
                if not (record := run.record()).resumable:
                    self.records[name] = record
        self.finished = {n: r for n, r in self.records.items() if r.state == "finished"}
        self.own = with_its_seeds(selection.name, self.finished)
        swept = same_group(selection.record, self.records)
        baselines = own_baselines(selection.record, self.records).values()
        self.usual = list(dict.fromkeys([*swept, *(name for seeds in baselines for name in seeds)]))
        asked = self.usual if recall("runs") is None else cast(str, recall("runs")).split("|")
        asked = [name for name in asked if name in self.finished and name not in self.own]
        self.chosen = [name for name in asked if self._can_rank(name)]
        self.refused = [name for name in asked if name not in self.chosen]

    def views(self, stage: Stage | None = None) -> list[View]:
        """Return the runs under one last step, by default the selected one, the chosen run first.

        A run keeps its own step if it lacks that one, or if the group sweeps the last step.
        Further steps that were asked for come last.
        """
        seeds = (seed for name in self.chosen for seed in with_its_seeds(name, self.finished))
        runs = [self.selection.runs[name] for name in dict.fromkeys([*self.own, *seeds])]
        group = self.selection.record.group
        own_step = None if group and "finish" in group.swept else self.view.stage
        views = [View(run, stage or self.selection.stage or own_step) for run in runs]
        views = [view if view.has_maps else View(view.folder) for view in views]
        further = [step for step in (recall("stages") or "").split("|") if step in LAST_STEPS]
        more = [View(run, cast(Stage, step)) for step in further for run in runs[: len(self.own)]]
        return views + [view for view in more if view.has_maps]

    def compare(self, views: list[View] | None = None) -> Comparison | None:
        """Score the runs, or show the way on and return None if no dictionary covers them."""
        selection = self.selection
        try:
            return score(views or self.views(), selection.dictionary, selection.retrieval)
        except NothingToScore:
            show_no_dictionary(
                selection, list_languages(selection.languages), offers_identical=True
            )
            return None

    def show_picker(self) -> None:
        """Draw the button that lists the other runs which have the same candidates."""
        popover = st.popover("Choose runs", key="choose-runs", on_change="rerun")
        if not popover.open:
            return
        firsts = {name: with_its_seeds(name, self.finished)[0] for name in self.finished}
        options = [n for n in dict.fromkeys(firsts.values()) if n not in self.own]
        rankable = [name for name in options if self._can_rank(name)]
        with popover, st.container(width=420):
            usual = [firsts[name] for name in self.usual if name in firsts]
            choose_many("Compare with", "runs", rankable, usual, format_func=self._label, wrap=True)
            if left_out := len(options) - len(rankable):
                st.caption(f"Runs with other candidate words are not listed ({left_out}).")
            others = [step for step in self.selection.stages if step != self.view.stage]
            label = "And with its own maps under another last step"
            choose_many(label, "stages", others, [], format_func=LAST_STEPS.get)

    def show_missing(self) -> None:
        """Say which runs were left out or are still training, and offer the missing baselines."""
        selection = self.selection
        if self.refused:
            st.info(
                f"Left out: {bold(', '.join(self.refused))}. Runs that pick translations from "
                "different words cannot be ranked, since fewer candidates make an easier test."
            )
        if waiting := [name for name in self.usual if self.records[name].state in ACTIVE]:
            self._show_training(waiting)
        missing = missing_baselines(selection.record, self.records, selection.dictionary)
        if not missing:
            return
        methods = ", ".join(METHODS[method].label for method in missing)
        message = f"Not yet trained with the same vectors and settings: {bold(methods)}."
        with dead_end(message, "baselines"):
            label, icon = "Train the baselines", ":material/play_arrow:"
            is_pressed = full_rights() and st.button(label, type="primary", icon=icon)
            if selection.name != DEMO:
                st.button("Compare the demo instead", on_click=keep, args=("run", DEMO))
            if is_pressed:
                with st.spinner("Queueing the baselines"):
                    launch([plan for method in missing for plan in self._plan(method)])
                keep("runs", None)
                st.rerun()

    def _plan(self, method: Method) -> list[Plan]:
        """Plan a baseline on the run's own vectors, with each of its seeds if it is of a group."""
        record, run = self.selection.record, self.selection.run
        config = baseline_config(record, method)
        dictionaries = self.selection.dictionary_name if config.start == "dictionary" else None
        plan = make_plan(dict.fromkeys(record.inputs, run), config, dictionaries or None)
        if not record.group or len(self.own) == 1:
            return [plan]
        group = Group(name=free_group_name(None), swept={"method": method})
        seeds = [self.finished[name].config.seed for name in self.own]
        members = [(group, config.model_copy(update={"seed": seed})) for seed in seeds]
        return plan_group(members, lambda _: plan)

    def _show_training(self, names: list[str]) -> None:
        """Name the runs that are on their way, and draw the page again when one of them ends."""

        @st.fragment(run_every=POLL_SECONDS)
        def poll() -> None:
            if any(run_state(self.selection.runs[name]) not in ACTIVE for name in names):
                st.rerun()

        message = f"Still training: {bold(', '.join(names))}. Each appears here as it finishes."
        with dead_end(message, "training"):
            link_to("Train", "Watch", run=names[0])
            poll()

    def _can_rank(self, name: str) -> bool:
        other = View(self.selection.runs[name])
        shared = [language for language in other.languages if language in self.view.languages]
        return len(shared) > 1 and same_candidates(self.view, other, shared)

    def _label(self, name: str) -> str:
        group, run = self.finished[name].group, self.selection.runs[name]
        name = entry_name(group) if group else run_label(run)
        return name if run_state(run) == "finished" else f"{name} ({run_state(run)})"


def entry_titles(comparison: Comparison) -> dict[str, str]:
    """Name each entry by its method where that tells it from the others, and else as it is."""
    records = {entry: comparison.view_of(entry).record for entry in comparison.entries}
    methods = {
        entry: METHODS[record.config.method].label.partition(" (")[0]
        for entry, record in records.items()
        if not record.imported
    }
    uses = Counter(methods.values())
    return {
        entry: methods[entry] if uses[methods.get(entry, "")] == 1 else entry for entry in records
    }
