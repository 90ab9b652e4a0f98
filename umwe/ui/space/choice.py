"""What is chosen on the atlas: one word, or the words of a lasso, a region or a typed list."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from umwe.analysis.projection.atlas import Atlas
from umwe.analysis.view import View
from umwe.core.linalg import Rows
from umwe.data.dictionaries.word_lists import split_words
from umwe.ui.common.choices import keep, recall
from umwe.ui.common.selection import Selection
from umwe.ui.common.words import language_of
from umwe.ui.space.encoding import atlas_id, region_name
from umwe.ui.space.panes import ERRORS, TOPICS, Pane

MOST_LISTED = 2000
GROUP, FLIGHTS = "space group", "space flights"


class Word(NamedTuple):
    """A word as the run spells it."""

    text: str
    language: str


class Group(NamedTuple):
    """Some words that are selected together. They are known by spelling, and so suit any run."""

    name: str
    words: pd.DataFrame
    """With the columns `word` and `language`."""

    def points(self, atlas: Atlas) -> Rows:
        """Return the points of those of the words that an atlas draws, most frequent first."""
        found = atlas.cloud.points.reset_index().merge(self.words.drop_duplicates())
        return found.sort_values(["frequency_rank", "index"])["index"].to_numpy()


class Choice(NamedTuple):
    """What the panel is about. At most one of `word` and `group` is set."""

    word: Word | None = None
    group: Group | None = None
    unknown: Sequence[str] = ()
    """The typed words that no language of the run has."""


def current_choice(selection: Selection, with_example: bool) -> Choice:
    """Work out what is chosen. Until something is, that may be the selection's example word."""
    if group := st.session_state.get(GROUP):
        return Choice(group=group)
    view, source = selection.view, selection.source
    if listed := recall("find"):
        typed = split_words(listed, view.vocabulary(source))[:MOST_LISTED]
    else:
        typed = [selection.word] if with_example or recall("word") else []
    words = {text: recognise(view, text, source) for text in typed if text}
    known = [word for word in words.values() if word]
    unknown = [text for text, word in words.items() if not word]
    if len(known) > 1:
        table = pd.DataFrame(known, columns=["word", "language"])
        return Choice(group=Group("Your list", table), unknown=unknown)
    return Choice(word=next(iter(known), None), unknown=unknown)


def recognise(view: View, text: str, source: str) -> Word | None:
    """Find a word in the source language, or else in the language where it is most frequent."""
    language = language_of(view, text, source)
    return Word(view.spelling(language)(text), language) if language else None


def flight() -> str:
    """Return a text that changes whenever the map should fly to what is chosen."""
    return f"{st.session_state.get(FLIGHTS, '')}{recall('find') or ''}"


def take_event(event: Mapping[str, Any], panes: Sequence[Pane]) -> None:
    """Store what atlas.js says was chosen."""
    pane = next((each for each in panes if atlas_id(each.atlas) == event.get("atlas")), None)
    if "word" in event:
        choose_word(Word(str(event["word"]), str(event["language"])), bool(event.get("fly")))
    elif "text" in event:
        _choose(None, fly=True)
        keep("find", str(event["text"]))
    elif pane and "region" in event:
        choose_region(pane, int(event["region"]))
    elif pane:
        words = pane.atlas.cloud.points.iloc[event["points"]][["word", "language"]]
        _choose(Group("", words) if len(words) else None, fly=False)


def choose_word(word: Word, fly: bool) -> None:
    """Make a word the selection's, here and on the other pages."""
    _choose(None, fly)
    keep("from", word.language)
    keep("word", word.text)


def choose_region(pane: Pane, region: int) -> None:
    """Select the words that a pane draws in one region, and fly there."""
    atlas = pane.atlas
    assert atlas.regions
    points = np.arange(len(atlas.places))
    if pane.mode == TOPICS:
        points = atlas.meaning_points
    elif pane.mode == ERRORS:
        points = pane.tests["point"].unique()
    points = points[atlas.regions.containing(atlas.places[points]) == region]
    words = atlas.cloud.points.iloc[points][["word", "language"]]
    _choose(Group(region_name(atlas, region), words), fly=True)


def clear_choice() -> None:
    """Drop the selected words, or in their absence the chosen word."""
    if not st.session_state.get(GROUP) and not recall("find"):
        keep("word", None)
    _choose(None, fly=False)


def _choose(group: Group | None, fly: bool) -> None:
    st.session_state[GROUP] = group
    keep("find", None)
    if fly:
        st.session_state[FLIGHTS] = st.session_state.get(FLIGHTS, 0) + 1
