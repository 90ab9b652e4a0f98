"""The animated map: words as dots on a canvas, which move from one frame to the next."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
import streamlit as st

from umwe.analysis.projection.replay import Replay
from umwe.core.linalg import Matrix
from umwe.data.display import FUNCTION_WORD_RANKS, is_content_word
from umwe.data.display import usual_capitals as usual_capitals
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.runs.record import Event, Record
from umwe.ui.common.text import describe_run
from umwe.ui.common.words import capitals_in
from umwe.ui.components import mount

MISSING, LARGEST = -32768, 32767
# So many words of each language but the first may get a label, while they stand apart.
FOREIGN_LABELS = 8


class Group(NamedTuple):
    """The points of one colour, which are usually one language's words."""

    code: str
    name: str
    colour: str


@dataclass(frozen=True)
class MapData:
    """Everything that the map draws. A point is an index into `texts`."""

    id: str
    """While this stays the same, new data keep the zoom and the moment shown."""
    description: str
    """What the picture shows, for a screen reader."""
    about: str
    """The run's description, which goes under a saved picture."""
    groups: Sequence[Group]
    texts: Sequence[str]
    members: Sequence[int]
    """Each point's group."""
    links: Sequence[int]
    """Points with the same number are translations, and light up together. -1 links nothing."""
    positions: Matrix
    """(frames, points, 2), in any units. NaN hides a point."""
    captions: Sequence[str]
    """One for each frame."""
    labelled: Sequence[int] = ()
    """The points that get a label where there is room, the most important first."""
    marked: Sequence[int] = ()
    """The points that are drawn large and always labelled."""
    start: Literal["play", "last", "live"] = "play"
    """How it opens. A live map opens on its last frame, and moves on as frames are added."""
    legend: bool = True

    def with_marked(self, words: Mapping[str, str], path: Matrix) -> "MapData":
        """Add one marked word for some groups, by their codes. `path` is (frames, groups, 2)."""
        members = [index for index, group in enumerate(self.groups) if group.code in words]
        return replace(
            self,
            texts=[*self.texts, *(words[self.groups[index].code] for index in members)],
            members=[*self.members, *members],
            links=[*self.links, *[len(self.texts)] * len(members)],
            positions=np.concatenate([self.positions, path[:, members]], axis=1),
            marked=range(len(self.texts), len(self.texts) + len(members)),
        )

    def encoded(self) -> dict[str, Any]:
        """Return what animated_map.js takes, with the positions packed as 16-bit integers."""
        scale = float(np.nanmax(np.abs(self.positions), initial=1e-6)) / LARGEST
        packed = np.nan_to_num(self.positions / scale, nan=MISSING).round().astype("<i2")
        lists = ("texts", "members", "links", "captions", "labelled", "marked")
        return {name: np.asarray(getattr(self, name)).tolist() for name in lists} | {
            "id": self.id,
            "description": self.description,
            "about": self.about,
            "groups": [group._asdict() for group in self.groups],
            "positions": base64.b64encode(packed.tobytes()).decode(),
            "scale": scale,
            "start": self.start,
            "legend": self.legend,
        }


def show_map(key: str, data: MapData, on_pick: Callable[[str, str], None] | None = None) -> None:
    """Draw the map on a card. `on_pick(word, language)` is called when a word is clicked."""

    def picked() -> None:
        if on_pick and (event := st.session_state[key].get("picked")):
            on_pick(str(event["word"]), str(event["language"]))

    mount("map/map.js", key, data.encoded() | {"pickable": bool(on_pick)}, on_picked_change=picked)


def replay_map(found: Replay, name: str, record: Record, **more: Any) -> MapData:
    """Turn a run's replay into a map. `more` sets further fields of `MapData`."""
    languages = list(record.inputs)
    frames, groups, count, _ = found.coordinates.shape
    texts = [
        capitals_in(record, language).get(word, word)
        for language, words in zip(found.languages, found.words)
        for word in words
    ]
    links = np.where(np.array(found.linked)[:, None], np.arange(count), -1)
    foreign = [
        group * count + (turn * groups + group) % count
        for turn in range(FOREIGN_LABELS)
        for group in range(1, groups)
    ]
    # A replay that was recorded with a run may hold function words.
    labelled = [
        point
        for point in [*range(count), *foreign]
        if is_content_word(texts[point], found.languages[point // count], FUNCTION_WORD_RANKS)
    ]
    names = [language_name(language) for language in found.languages]
    return MapData(
        id=record.id,
        about=describe_run(name, record),
        description=f"A map of {count} words in each of {', '.join(names)}, during training.",
        groups=[Group(x, language_name(x), colour(x, languages)) for x in found.languages],
        texts=texts,
        members=np.repeat(np.arange(groups), count).tolist(),
        links=links.ravel().tolist(),
        positions=found.coordinates.reshape(frames, -1, 2),
        captions=[checkpoint_caption(event) for event in found.events],
        labelled=labelled,
        **more,
    )


def checkpoint_caption(event: Event) -> str:
    """Say where in training a checkpoint was saved."""
    if event.phase == "mat":
        return f"Adversarial training, step {event.step:,}"
    return f"Refinement, round {event.step}" if event.phase == "mpsr" else "Fallback"
