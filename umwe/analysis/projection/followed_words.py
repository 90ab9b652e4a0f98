"""Follows single words through a run's checkpoints: where each is drawn, and how it translates."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from umwe.analysis.cache import in_memory, on_disk
from umwe.analysis.evaluation.accuracy import known_pairs
from umwe.analysis.projection.replay import (
    POOL,
    SHARPNESS,
    PairMaps,
    Replay,
    anchor_axes,
    map_words,
    maps_onto_axes,
    project,
)
from umwe.analysis.view import View
from umwe.core.linalg import Arrays, Matrix, principal_axes, unit
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_obscene
from umwe.runs.folder import RunFolder

WATCHED_WORDS = 5
# These are watched where the anchor has them. Otherwise some of the replay's words are.
FAMILIAR_WORDS = {
    "en": ["water", "music", "king", "city", "book"],
    "de": ["wasser", "musik", "könig", "stadt", "buch"],
    "fr": ["eau", "musique", "roi", "ville", "livre"],
    "es": ["agua", "música", "rey", "ciudad", "libro"],
    "it": ["acqua", "musica", "guerra", "città", "libro"],
    "pt": ["água", "música", "rei", "cidade", "livro"],
}


class WatchedWord(NamedTuple):
    """A word of the anchor language, and its nearest word in one other at each checkpoint."""

    word: str
    target: str
    translations: list[str | None]
    """None where a checkpoint has no map for the pair."""
    right: list[bool | None]
    """Whether the dictionary agrees, or None if it does not list the word."""


def follow_word(view: View, found: Replay, rows: Mapping[str, int]) -> Matrix:
    """Place one word of each language at every frame of a replay, as (frames, languages, 2).

    `rows` must have the anchor's word, which becomes one more landmark. Other languages that it
    lacks are NaN. The run must have its checkpoints.
    """
    anchor = found.languages[0]

    def prepare() -> tuple[Matrix, Matrix, Matrix, list[list[PairMaps]]]:
        views = _checkpoint_views(view.folder, found)
        axes, mean = anchor_axes(views[0], anchor)
        maps = [maps_onto_axes(each, found.languages, axes) for each in views]
        landmark_rows = [
            [view.vocabulary(language).rows[word] for word in words]
            for language, words in zip(found.languages, found.words)
        ]
        seen = [map_words(view, found.languages, np.array(landmark_rows), x)[1] for x in maps]
        own = unit(view.unit_vectors(anchor, np.array(landmark_rows[0]), axes) - mean)
        return mean, principal_axes(own, 2), unit(np.stack(seen) - mean), maps

    key = "followed word", view.key, tuple(found.words[0])
    mean, plane, landmarks, maps = in_memory(key, prepare, lambda _: 2**24)
    wanted = np.array([[rows.get(language, 0)] for language in found.languages])
    mapped = np.stack([map_words(view, found.languages, wanted, each) for each in maps], axis=1)
    vectors, anchors = unit(mapped - mean)  # Each is (frames, other languages, 1, axes).

    # The anchor's word goes among the landmarks that are most like it.
    places = found.coordinates[0, 0]
    weights = np.nansum(np.exp(SHARPNESS * anchors[-1] @ landmarks[-1].mT), axis=(0, 1))
    place = weights @ places / weights.sum()
    with_word = np.concatenate([landmarks, anchors], axis=2)
    drawn = project(vectors, with_word, np.vstack([places, place]), plane)
    path = np.concatenate([np.broadcast_to(place, (len(drawn), 1, 2)), drawn[:, :, 0]], axis=1)
    path[:, [language not in rows for language in found.languages]] = np.nan
    return path.astype(np.float32)


def watch_words(folder: RunFolder, found: Replay, gold: Gold) -> list[WatchedWord]:
    """Translate a few words at every frame of a replay, each into another language.

    The words are chosen before training, and the search covers only the most frequent words.
    """
    views = _checkpoint_views(folder, found)
    first, (anchor, *others) = views[0], found.languages
    known_rows = first.vocabulary(anchor).rows
    words = [word for word in FAMILIAR_WORDS.get(anchor, []) if word in known_rows]
    words = list(dict.fromkeys(words + found.words[0][::WATCHED_WORDS]))[:WATCHED_WORDS]
    # Spread over the run's languages, from its second to its last.
    targets = [others[round(n)] for n in np.linspace(0, len(others) - 1, len(words))]
    rows = [known_rows[word] for word in words]
    nearest = np.stack([_nearest(view, anchor, rows, targets) for view in views], axis=1)

    watched = []
    for word, row, target, answers in zip(words, rows, targets, nearest.tolist()):
        pairs = known_pairs(first, gold, (anchor, target))
        accepted = set(pairs[1, pairs[0] == row].tolist())
        translations = [first.words(target)[answer] if answer >= 0 else None for answer in answers]
        translations = ["…" if x and is_obscene(x, target) else x for x in translations]
        right = [answer in accepted if accepted and answer >= 0 else None for answer in answers]
        watched.append(WatchedWord(word, target, translations, right))
    return watched


def _checkpoint_views(folder: RunFolder, found: Replay) -> list[View]:
    return [View(folder, checkpoint=event.checkpoint, limit=POOL) for event in found.events]


def _nearest(view: View, source: str, rows: list[int], targets: list[str]) -> np.ndarray:
    """Return each word's nearest row in its target language by cosine, or -1 with no map."""

    def compute() -> Arrays:
        nearest = np.full(len(rows), -1)
        for target in set(targets):
            if view.alignment.has(source, target):
                forward, backward = view.alignment.pair(source, target)
                queries = view.unit_vectors(source, np.array(rows), forward)
                best = (view.unit_vectors(target, slice(None), backward) @ queries.T).argmax(0)
                nearest = np.where(np.array(targets) == target, best, nearest)
        return {"rows": nearest}

    return on_disk(("watched words", view.key, rows, targets), compute)["rows"]
