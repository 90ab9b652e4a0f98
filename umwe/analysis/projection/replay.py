"""Some words and their translations at every checkpoint, under one fixed projection.

Each checkpoint's maps carry the words into the own space of one language, the anchor, whose words
never move. They are the landmarks. A word is drawn at a weighted mean of the landmarks, by its
cosine to each, and of its language's own place on a ring, which wins unless some landmark is
nearer than chance would bring it. Nothing in that depends on the checkpoint.
"""

from dataclasses import dataclass

import numpy as np

from umwe.analysis.cache import on_disk
from umwe.analysis.evaluation.accuracy import load_test_set
from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.core.linalg import Arrays, Matrix, Rows, polar, principal_axes, unit
from umwe.data.dictionaries.collection import Gold
from umwe.runs.folder import RunFolder
from umwe.runs.record import Event

WORDS, POOL, AXES = 80, 4000, 48
CANDIDATES = slice(100, 1500)  # Past the function words, which all look alike.
MOST_LANGUAGES, MOST_FRAMES = 12, 60
# A cosine counts as a match from this many standard deviations of a chance one.
BEYOND_CHANCE, SHARPNESS = 4.7, 22
RING, CLOUD = np.array([2.0, 1.6]), 1.0


@dataclass(frozen=True, eq=False)
class Replay:
    languages: list[str]
    """The first is the anchor."""
    events: list[Event]
    words: list[list[str]]
    linked: list[bool]
    """Whether a language's words are translations of the anchor's, or just frequent."""
    coordinates: Matrix  # (frames, languages, words, 2)

    def distances(self) -> Matrix:
        """(frames, languages): the mean distance on screen to the anchor's words."""
        return np.linalg.norm(self.coordinates - self.coordinates[:, :1], axis=3).mean(2)


def replay(folder: RunFolder, gold: Gold) -> Replay | None:
    """None if the run has no checkpoints."""
    events = [event for event in folder.events() if event.checkpoint]
    events = events[:1] + events[: 0 : -(len(events) // MOST_FRAMES + 1)][::-1]
    if not events:
        return None
    views = [View(folder, checkpoint=event.checkpoint, limit=POOL) for event in events]
    first, record = views[0], views[0].record
    anchor = next(iter(first.good_languages), first.languages[0])
    languages = sorted(record.inputs, key=lambda language: language != anchor)[:MOST_LANGUAGES]
    known = [x for x in languages[1:] if record.state == "finished" and first.aligned(x, anchor)]
    tests = [
        test
        for x in languages[1:]
        if x not in known and (test := load_test_set(first, gold, anchor, x))
    ]
    key = record.id, anchor, known, [test.key for test in tests]

    def choose() -> Arrays:
        rows, linked = _choose_words(first, languages, known, {t.pair[1]: t.gold for t in tests})
        own = first.unit_vectors(anchor, slice(None))
        axes = principal_axes(own, AXES).astype(np.float16)
        return {"rows": rows, "linked": linked, "axes": axes, "mean": unit(own @ axes).mean(0)}

    def frame(view: View, event: Event) -> Matrix:
        def compute() -> Arrays:
            vectors = _in_anchor_space(view, languages, fixed["rows"], fixed["axes"])
            return {"at": project(unit(vectors - fixed["mean"])).astype(np.float16)}

        return on_disk(("replay frame", *key, event.checkpoint), compute)["at"]

    try:
        fixed = on_disk(("replay", *key), choose)
        coordinates = np.stack(list(map(frame, views, events)), dtype=np.float32)
    except (InputError, FileNotFoundError):  # Its checkpoints were not kept.
        return None
    words = [first.words(x)[rows].tolist() for x, rows in zip(languages, fixed["rows"])]
    return Replay(languages, events, words, fixed["linked"].tolist(), coordinates)


def project(vectors: Matrix) -> Matrix:
    """(languages, words, axes) unit vectors, the anchor's first, to (languages, words, 2)."""
    landmarks, others = vectors[0], vectors[1:]
    plane = principal_axes(landmarks, 2)
    places = (landmarks - landmarks.mean(0)) @ plane
    places /= np.abs(places).max(0)
    angles = 2 * np.pi * (np.arange(len(others)) + 0.5) / len(others)
    ring = RING * np.column_stack([np.cos(angles), np.sin(angles)])
    homes = ring[:, None] + CLOUD * others @ plane
    threshold = min(BEYOND_CHANCE / np.sqrt(vectors.shape[2]), 0.97)
    pulls = np.exp(SHARPNESS * (others @ landmarks.T - threshold))
    drawn = (homes + pulls @ places) / (1 + pulls.sum(2, keepdims=True))
    return np.concatenate([places[None], drawn]).astype(np.float32)


def _choose_words(
    view: View, languages: list[str], known: list[str], pairs: dict[str, Rows]
) -> tuple[Rows, np.ndarray]:
    """Translations come from the finished run where it aligned, and else from the dictionary.

    A failed language's own matches are never used: they would be close however wrong they were.
    """
    anchor, size = languages[0], len(view.words(languages[0]))
    table, sureness = np.full((len(languages), size), -1), np.zeros(size)
    table[0], candidates = np.arange(size), np.arange(size)[CANDIDATES]
    for found, language in zip(table, languages):
        if language in known:
            retriever = View(view.folder, limit=POOL).retriever(language, anchor, back=True)
            merits, best = retriever.best(retriever.source[candidates], 1)
            found[candidates] = best[:, 0]
            sureness[candidates] += merits[:, 0]
        elif language in pairs:
            found[pairs[language][0, ::-1]] = pairs[language][1, ::-1]  # The most frequent stays.
    order = np.lexsort((-sureness[candidates], (table[:, candidates] < 0).sum(0)))
    chosen = np.sort(candidates[order[:WORDS]])
    linked = table[:, chosen].min(1) >= 0
    return np.where(linked[:, None], table[:, chosen], candidates[:WORDS]), linked


def _in_anchor_space(view: View, languages: list[str], rows: Rows, axes: Matrix) -> Matrix:
    """NaN for a language that this checkpoint has no map for."""
    anchor, points = languages[0], np.full((*rows.shape, axes.shape[1]), np.nan, np.float32)
    points[0] = view.unit_vectors(anchor, rows[0], axes)
    for place, language in enumerate(languages[1:], 1):
        if view.alignment.has(language, anchor):
            forward, backward = view.alignment.pair(language, anchor)
            # Only the turn: a finish also weights the directions, which the landmarks do not.
            points[place] = view.unit_vectors(
                language, rows[place], polar(forward @ backward.T @ axes)
            )
    return points
