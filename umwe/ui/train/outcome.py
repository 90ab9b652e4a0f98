"""Says how a run stands or how it ended, and offers the next step."""

import streamlit as st

from umwe.core.settings.methods import pivot_of
from umwe.data.languages import language_name
from umwe.runs.finding import DEMO
from umwe.runs.folder import RunFolder
from umwe.runs.record import Record
from umwe.runs.status import duration, not_aligned
from umwe.ui.common.frame import card, dead_end, errors_shown, headline, link_to, meanwhile
from umwe.ui.common.rights import discreetly, full_rights, may_train_small
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import bold, list_languages, number_word, plain
from umwe.ui.common.verdicts import expectation, show_verdicts
from umwe.ui.train.form import start_runs
from umwe.ui.train.launcher import resume, waiting_for
from umwe.ui.train.remedies import remedies

MOST_REMEDIES = 3


def show_finding(selection: Selection) -> None:
    """Draw the heading, with one sentence on the chosen run."""
    headline("Watch languages find each other", _finding(selection))


def show_next_step(selection: Selection) -> None:
    """For a run that was cut short or did not align, say why, with buttons that try again."""
    record = selection.record
    if record.resumable:
        _offer_to_resume(selection.run, record)
    elif not_aligned(record):
        _offer_remedies(selection.run, record)


def show_result(selection: Selection) -> None:
    """Below the stage of a finished run, give each language's verdict and the pages to go on to."""
    if selection.record.state != "finished":
        return
    for_verdicts, for_links = st.columns([3, 1], gap="xsmall")
    with for_verdicts, card("verdicts", "How each language aligned"):
        show_verdicts(selection.record)
    with for_links, card("next", "What next", height="stretch"):
        link_to("Compare", "Compare it with the baselines")
        link_to("Errors", "Read its errors")
        link_to("Space", "Explore its map")
    if selection.view.is_large(*selection.languages):
        meanwhile(selection.view.prepare_searches)


def _finding(selection: Selection) -> str:
    record, name = selection.record, bold(selection.run.name)
    count = number_word(len(record.inputs))
    if record.state == "queued":
        return f"{name} {_what_it_waits_for(selection)}."
    if record.state == "running":
        return f"{name} is training on {count} languages. It goes on if you leave this page."
    if record.state != "finished":
        return f"{name} {'was stopped' if record.state == 'stopped' else 'failed'} before its end."
    if failed := not_aligned(record):
        return f"{bold(list_languages(failed))} **did not align** in this run."
    everyone = "Both languages" if len(record.inputs) == 2 else f"All {count} languages"
    if record.imported:
        return f"**{everyone} are aligned** by maps from {plain(record.imported)}."
    given = "with no dictionary" if record.supervision == "unsupervised" else record.supervision
    took = duration(record.seconds or 0)
    aligned = f"In this run **{everyone.lower()} aligned in {took}**, {given}."
    return " ".join(filter(None, [aligned, _maps_in_words(record), expectation(record)]))


def _maps_in_words(record: Record) -> str:
    """Say how many maps a baseline has, by way of which language, and how many were rescued."""
    if record.config.joint:
        return ""
    pivot = plain(language_name(pivot_of(record.inputs)))
    route = f", to and from {pivot}" if record.config.topology == "pivot" else ""
    rescued = sum(verdict.rescued for verdict in record.maps.values())
    fallback = f"; {rescued} needed the fallback" if rescued else ""
    return f"It has {len(record.maps)} maps{route}{fallback}."


def _what_it_waits_for(selection: Selection) -> str:
    ahead = waiting_for(selection.run)
    if not ahead:
        return "is starting: the trainer is loading"
    visible = {run.path for run in selection.runs.values()}
    if all(run.path in visible for run in ahead):
        return f"waits for {plain(', '.join(run.name for run in ahead))} to finish"
    return f"waits for {number_word(len(ahead))} earlier run{'s' * (len(ahead) > 1)} to finish"


def _offer_to_resume(run: RunFolder, record: Record) -> None:
    reason = plain(discreetly(record.error or ""))
    with dead_end(f"{reason} It can go on from its last saved state.", "resume"):
        if not full_rights():
            link_to("Train", "Watch the demo instead", run=DEMO)
        elif st.button("Resume", icon=":material/play_arrow:", type="primary"):
            with errors_shown():
                resume(run)
                st.rerun()


def _offer_remedies(run: RunFolder, record: Record) -> None:
    offered = remedies(record)[:MOST_REMEDIES]
    first, *others = (plain(remedy.reason) for remedy in offered)
    with dead_end(f"**{first}** {' '.join(others)}", "remedies"):
        if not full_rights():
            if not may_train_small():  # Otherwise the form above is the way to try again.
                link_to("Train", "Watch the demo instead", run=DEMO)
            return
        for place, remedy in enumerate(offered):
            if remedy.config is None:
                link_to("Data", remedy.action, have=remedy.door)
            elif st.button(remedy.action, type="secondary" if place else "primary"):
                with errors_shown():
                    start_runs(dict.fromkeys(record.inputs, run), [remedy.config])
