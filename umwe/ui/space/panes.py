"""Decides which maps the Space page shows: the run's atlas, and perhaps another beside it."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import streamlit as st

from umwe.analysis.projection.atlas import Atlas, atlas_cloud
from umwe.analysis.projection.atlas_job import AtlasJob, atlas_job
from umwe.analysis.projection.error_map import mapped_tests
from umwe.analysis.view import View
from umwe.ui.common.choices import choose_one, choose_section, recall
from umwe.ui.common.frame import progress
from umwe.ui.common.runs import finished_runs, run_label
from umwe.ui.common.selection import Selection

TOPICS, LANGUAGES, ERRORS, REPLAY = "Topics", "Languages", "Errors", "Replay"
NOTHING, BEFORE = "nothing", "before alignment"
MODE_OF_OLD_LINKS = {"language": LANGUAGES, "right or wrong": ERRORS}


@dataclass
class Pane:
    """One map on the page, as it stood when the page began to run."""

    title: str
    job: AtlasJob
    atlas: Atlas
    """The finished atlas, or the job's draft."""
    selection: Selection
    asked_mode: str

    @property
    def view(self) -> View:
        """The run that the map is of."""
        return self.atlas.cloud.view

    @cached_property
    def tests(self) -> pd.DataFrame:
        """The test words on the map, as `mapped_tests` returns them."""
        with progress("Checking the translations against the dictionary"):
            return mapped_tests(self.atlas, self.selection.dictionary, self.selection.retrieval)

    @cached_property
    def mode(self) -> str:
        """The mode that was asked for, if this map has what it takes."""
        if self.atlas.regions is None:
            return LANGUAGES
        return TOPICS if self.asked_mode == ERRORS and self.tests.empty else self.asked_mode


def choose_mode(selection: Selection) -> str:
    """Draw the row of modes, and return the open one. An unfinished run opens on its replay."""
    default = MODE_OF_OLD_LINKS.get(recall("colour") or "", TOPICS)
    default = default if selection.record.state == "finished" else REPLAY
    return choose_section([TOPICS, LANGUAGES, ERRORS, REPLAY], default=default)


def choose_beside(selection: Selection, disabled: bool) -> str:
    """Draw the list of what the atlas can be compared with, and return the choice."""
    others = {name: run for name, run in finished_runs().items() if name != selection.name}
    labels = {NOTHING: "Compare with…", BEFORE: "Before training"}
    labels |= {name: run_label(run) for name, run in others.items() if name not in labels}
    return choose_one(
        "Compare with",
        "beside_map",
        list(labels),
        format_func=labels.get,
        label_visibility="collapsed",
        width=180,
        disabled=disabled,
    )


def open_panes(selection: Selection, mode: str, beside: str) -> list[Pane]:
    """Return the maps to show, with the chosen run's first, and start any that are not ready."""
    own = atlas_job(atlas_cloud(selection.view))
    jobs = [(run_label(selection.run), own)]
    if beside == BEFORE:
        before = atlas_job(atlas_cloud(selection.view, before=True))
        jobs = [("After training", own), ("Before training", before)]
    elif beside != NOTHING:
        other = selection.runs[beside]
        jobs.append((run_label(other), atlas_job(atlas_cloud(View(other)), own)))
    with st.spinner("Placing the words"):
        panes = [Pane(title, job, job.atlas or job.draft, selection, mode) for title, job in jobs]
    for _, job in jobs:
        if not job.error:
            job.start()
    return panes
