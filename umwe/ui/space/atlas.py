"""Draws the atlas: its heading, one map or two, the progress of their layout, and the panel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.figures.atlas import atlas_figure
from umwe.ui.common.figures import offer_figure
from umwe.ui.common.frame import card, dead_end, headline, show_no_dictionary
from umwe.ui.common.rights import discreetly
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import describe_run, plain
from umwe.ui.common.words import as_written
from umwe.ui.components import mount
from umwe.ui.space.choice import Choice, Word, current_choice, flight, take_event
from umwe.ui.space.encoding import atlas_id, encode_atlas, encode_tests, packed
from umwe.ui.space.findings import TITLES, finding
from umwe.ui.space.panel import show_panel, translations
from umwe.ui.space.panes import ERRORS, LANGUAGES, TOPICS, Pane, open_panes

PANEL_PIXELS, POLL_SECONDS = 300, 0.5


def show_atlas(selection: Selection, mode: str, beside: str, for_headline: DeltaGenerator) -> None:
    """Draw one of the atlas's modes. The map is sent first, and the slower panel last."""
    body = st.container(key="space-body", horizontal=True, gap="small")
    for_map = body.container(key="map-column", gap=None)
    with st.container():  # Progress comes and goes in here, and so moves nothing else.
        panes = open_panes(selection, mode, beside)
        sentence = finding(panes)
        choice = current_choice(selection, with_example=mode != ERRORS)
        data = _describe(panes, choice)
    with for_headline:
        headline(TITLES[mode], sentence)
    with for_map:
        _show_maps(panes, data)
        if any(pane.atlas.is_draft for pane in panes):
            with st.container(key="laying-out"):
                failed = any(pane.job.error for pane in panes)
                st.fragment(_follow, run_every=None if failed else POLL_SECONDS)(panes, failed)
    with body, card("panel", width=PANEL_PIXELS):
        if mode == ERRORS and panes[0].mode != ERRORS and not panes[0].atlas.is_draft:
            show_no_dictionary(selection, "the languages that aligned")
        with st.container(gap="xsmall"), st.spinner("Translating"):
            show_panel(panes, choice)
        st.space("stretch")
        _show_about(panes[0])
    marks = {atlas_id(pane.atlas): _marks(pane, choice.word) for pane in panes}
    with st.container(key="marks-carrier"):
        _carry("marks", {"flight": data["flight"], "byAtlas": marks})


def _show_maps(panes: Sequence[Pane], data: dict[str, Any]) -> None:
    def chose() -> None:
        if event := st.session_state["atlas"].get("chose"):
            take_event(event, panes)

    mount("space/atlas.js", "atlas", data, on_chose_change=chose)
    with st.container(key="carriers"):
        for number, pane in enumerate(panes):
            _carry(f"words-{number}", encode_atlas(pane.atlas))


def _carry(name: str, value: Any) -> None:
    """Leave a value in the browser for atlas.js, apart from the data that every click changes."""
    mount("space/carrier.js", name, {"name": name, "value": value})


def _describe(panes: Sequence[Pane], choice: Choice) -> dict[str, Any]:
    """Return what atlas.js takes. The picture of before training goes on the left."""
    ordered = sorted(panes, key=lambda pane: not pane.atlas.cloud.before)
    is_ready = not any(pane.atlas.is_draft for pane in panes)
    described = []
    for pane in ordered:
        selected = np.zeros(len(pane.atlas.places), bool)
        if choice.group:
            points = choice.group.points(pane.atlas)
            selected[pane.atlas.meanings_of(points) if pane.mode == TOPICS else points] = True
        described.append(
            {
                "id": atlas_id(pane.atlas),
                "title": pane.title if len(panes) > 1 else "",
                "mode": pane.mode.lower(),
                "errors": encode_tests(pane.atlas, pane.tests) if pane.mode == ERRORS else None,
                "selected": packed(selected, "u1") if selected.any() else None,
            }
        )
    return {
        "panes": described,
        "main": 0 if ordered[0] is panes[0] else 1,
        "sharedMap": is_ready and panes[-1].job.beside is not None,
        "flight": flight(),
        "about": [f"{_about(pane)} {_run_of(pane)}" for pane in ordered],
    }


def _marks(pane: Pane, word: Word | None) -> list[dict[str, Any]]:
    """Return the points of a word and of its translations, the word's own first."""
    marks = []
    for language, text in translations(pane, word).items() if word else ():
        point = pane.atlas.point_for(language, pane.view.vocabulary(language).rows[text])
        marks.append({"point": point, "text": as_written(pane.view, text, language)})
    return marks


def _follow(panes: Sequence[Pane], had_failed: bool) -> None:
    """Show how far the layout is, and run the page again when it ends."""
    waiting = [pane.job for pane in panes if pane.atlas.is_draft]
    error = next((job.error for job in waiting if job.error), "")
    if any(job.atlas for job in waiting) or bool(error) != had_failed:
        st.rerun()
    if not error:
        st.progress(waiting[0].progress, "Laying out the atlas with UMAP")
        return
    with dead_end(plain(discreetly(error)), "layout"):
        if st.button("Try again"):
            for job in waiting:
                job.start()
            st.rerun()


def _show_about(pane: Pane) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("About"):
            st.markdown(plain(_about(pane)))
            st.markdown(
                "A flat map must leave out most of the space, so trust what lies close together, "
                "and not the gaps or the sizes. The panel's translations come from the full space."
            )
            st.caption(plain(_run_of(pane)))
        if not pane.atlas.is_draft:
            atlas, by_language = pane.atlas, pane.mode == LANGUAGES
            tests = pane.tests if pane.mode == ERRORS else None
            about = f"{_about(pane)} {_run_of(pane)}"
            offer_figure(lambda: atlas_figure(atlas, by_language, tests), "atlas", about)


def _about(pane: Pane) -> str:
    atlas = pane.atlas
    drawn = f"{len(atlas.places):,} words in {atlas.cloud.space_name}."
    if atlas.is_draft:
        return f"PCA of {drawn}"
    kept = f"{atlas.kept:.0f}% are among its 10 nearest on the map"
    return f"UMAP of {drawn} Of a frequent word's 10 true neighbours, {kept}."


def _run_of(pane: Pane) -> str:
    run = describe_run(pane.view.folder.name, pane.view.record, pane.view.stage)
    return run + f" Test dictionary: {pane.selection.dictionary.name}." * (pane.mode == ERRORS)
