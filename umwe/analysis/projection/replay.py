"""Places some words and their translations at every checkpoint, under one fixed projection.

The words of one language, the anchor, never move. They are the landmarks. Each checkpoint's maps
carry them and the other words into one space, where they are compared along the anchor's main axes.
A word is drawn at a weighted mean of the landmarks, by its cosine to each, and of its language's
own place on a ring, which wins unless some landmark is nearer than chance would bring it. Nothing
in that depends on the checkpoint.
"""

from dataclasses import dataclass

import numpy as np

from umwe.analysis.cache import on_disk
from umwe.analysis.evaluation.accuracy import load_test_set
from umwe.analysis.projection.meanings import anchor_of
from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.core.linalg import Arrays, Matrix, Rows, polar, principal_axes, unit
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_content_word
from umwe.data.files.tensors import pack, read_notes, read_tensors
from umwe.runs.folder import RunFolder
from umwe.runs.record import Event

WORDS, POOL, AXES = 100, 4000, 48
CANDIDATES = slice(100, 1500)  # Past the function words, which all look alike.
MOST_LANGUAGES, MOST_FRAMES = 12, 60
# A cosine counts as a match from this many standard deviations of a chance one.
BEYOND_CHANCE, SHARPNESS = 4.2, 24
RING, CLOUD = np.array([2.3, 2.0]), 1.25
# Each landmark is drawn towards this many similar ones, and keeps this far from any other.
NEIGHBOURS, SPACING, SPREADING_STEPS = 4, 0.26, 150
# Words that begin with the same letters are taken for forms of one word.
STEM_LETTERS = 4

PairMaps = tuple[Matrix, Matrix] | None


@dataclass(frozen=True, eq=False)
class Replay:
    """Where each word is drawn at each checkpoint."""

    languages: list[str]
    """The first is the anchor."""
    events: list[Event]
    words: list[list[str]]
    linked: list[bool]
    """Whether a language's words are translations of the anchor's, or just frequent."""
    coordinates: Matrix  # (frames, languages, words, 2)

    def distances(self) -> Matrix:
        """Return the mean distance on screen to the anchor's words, as (frames, languages)."""
        return np.linalg.norm(self.coordinates - self.coordinates[:, :1], axis=3).mean(2)


def replay(folder: RunFolder, gold: Gold) -> Replay | None:
    """Project a run's checkpoints, or return None if it has none."""
    if folder.recorded_replay_file.exists():
        return _read_replay(folder)
    events = [event for event in folder.events() if event.checkpoint]
    events = events[:1] + events[: 0 : -(len(events) // MOST_FRAMES + 1)][::-1]
    if not events or not folder.has_checkpoints:
        return None
    views = [View(folder, checkpoint=event.checkpoint, limit=POOL) for event in events]
    first, record = views[0], views[0].record
    anchor = anchor_of(first)
    languages = sorted(record.inputs, key=lambda language: language != anchor)[:MOST_LANGUAGES]
    known = [x for x in languages[1:] if record.state == "finished" and first.aligned(x, anchor)]
    tests = [
        test
        for x in languages[1:]
        if x not in known and (test := load_test_set(first, gold, anchor, x))
    ]
    # The lesson's run has no finished maps, and its last checkpoint stands in for them.
    last = View(folder, limit=POOL) if known and folder.maps_file.exists() else views[-1]
    key = record.id, last.key if known else None, anchor, known, [test.key for test in tests]

    def choose() -> Arrays:
        rows, linked = _choose_words(last, languages, known, {t.pair[1]: t.gold for t in tests})
        axes, mean = anchor_axes(first, anchor)
        places = _spread(unit(first.unit_vectors(anchor, rows[0], axes) - mean))
        return {"rows": rows, "linked": linked, "axes": axes, "mean": mean, "places": places}

    def frame(view: View) -> Matrix:
        def compute() -> Arrays:
            rows, axes, mean = fixed["rows"], fixed["axes"], fixed["mean"]
            maps = maps_onto_axes(view, languages, axes)
            vectors, landmarks = unit(map_words(view, languages, rows, maps) - mean)
            plane = principal_axes(unit(view.unit_vectors(anchor, rows[0], axes) - mean), 2)
            drawn = project(vectors, landmarks, fixed["places"], plane)
            return {"at": np.concatenate([fixed["places"][None], drawn]).astype(np.float16)}

        return on_disk(("replay positions", *key, view.key), compute)["at"]

    try:
        fixed = on_disk(("replay", *key), choose)
        coordinates = np.stack(list(map(frame, views)), dtype=np.float32)
    except (InputError, FileNotFoundError):  # Some of its checkpoints are gone.
        return None
    words = [first.words(x)[rows].tolist() for x, rows in zip(languages, fixed["rows"])]
    return Replay(languages, events, words, fixed["linked"].tolist(), coordinates)


def anchor_axes(view: View, anchor: str) -> tuple[np.ndarray, Matrix]:
    """Return the anchor's principal axes in half precision, and its words' mean along them."""
    own = view.unit_vectors(anchor, slice(POOL))
    axes = principal_axes(own, AXES).astype(np.float16)
    return axes, unit(own @ axes).mean(0)


def maps_onto_axes(view: View, languages: list[str], axes: Matrix) -> list[PairMaps]:
    """Return, for each language but the anchor, its map and the anchor's onto the anchor's axes.

    The axes are carried into the pair's space, so that cosines keep the last step's weights.
    """
    anchor, *others = languages
    maps: list[PairMaps] = []
    for language in others:
        if view.alignment.has(language, anchor):
            forward, backward = view.alignment.pair(language, anchor)
            carried = polar(backward.T @ axes)
            maps.append((forward @ carried, backward @ carried))
        else:
            maps.append(None)
    return maps


def map_words(view: View, languages: list[str], rows: Rows, maps: list[PairMaps]) -> Matrix:
    """Map (languages, words) rows to (2, other languages, words, axes), or NaN with no map.

    The first half has each other language's words, and the second the anchor's as it sees them.
    """
    anchor, *others = languages
    width = min(AXES, view.record.inputs[anchor].dimensions)
    vectors = np.full((2, len(others), rows.shape[1], width), np.nan, np.float32)
    for place, (language, pair) in enumerate(zip(others, maps)):
        if pair:
            vectors[0, place] = view.unit_vectors(language, rows[place + 1], pair[0])
            vectors[1, place] = view.unit_vectors(anchor, rows[0], pair[1])
    return vectors


def project(vectors: Matrix, landmarks: Matrix, places: Matrix, plane: Matrix) -> Matrix:
    """Draw (..., other languages, words, axes) unit vectors near the landmarks that they match.

    A word that matches none stays in its language's cloud, which shows it on the `plane`.
    """
    count = vectors.shape[-3]
    angles = 2 * np.pi * (np.arange(count) + 0.5) / count
    ring = RING * np.column_stack([np.cos(angles), np.sin(angles)])
    homes = ring[:, None] + CLOUD * vectors @ plane
    threshold = min(BEYOND_CHANCE / np.sqrt(vectors.shape[-1]), 0.97)
    pulls = np.exp(SHARPNESS * (vectors @ landmarks.mT - threshold))
    return ((homes + pulls @ places) / (1 + pulls.sum(-1, keepdims=True))).astype(np.float32)


def write_replay(folder: RunFolder, frames: Replay) -> None:
    """Record a replay in the folder of a run whose checkpoints are too large to keep."""
    notes = {
        "languages": frames.languages,
        "checkpoints": [event.checkpoint for event in frames.events],
        "words": frames.words,
        "linked": frames.linked,
    }
    coordinates = {"coordinates": frames.coordinates.astype(np.float16)}
    folder.recorded_replay_file.write_bytes(pack(coordinates, notes))


def _read_replay(folder: RunFolder) -> Replay:
    """Read what `write_replay` recorded."""
    notes = read_notes(folder.recorded_replay_file)
    events = [event for event in folder.events() if event.checkpoint in notes["checkpoints"]]
    coordinates = read_tensors(folder.recorded_replay_file)["coordinates"]
    return Replay(notes["languages"], events, notes["words"], notes["linked"], coordinates)


def _spread(landmarks: Matrix) -> Matrix:
    """Lay the landmarks out from their PCA, with similar words together and room for each label."""
    places = (landmarks - landmarks.mean(0)) @ principal_axes(landmarks, 2)
    places /= np.abs(places).max(0)
    similar = np.argsort(-landmarks @ landmarks.T, axis=1)[:, 1 : NEIGHBOURS + 1]
    for _ in range(SPREADING_STEPS):
        apart = places[:, None] - places
        distances = np.linalg.norm(apart, axis=2, keepdims=True) + 1e-3
        push = (apart / distances * np.maximum(SPACING - distances, 0)).sum(1)
        places += 0.2 * push + 0.02 * (places[similar].mean(1) - places) - 0.003 * places
    places -= (places.max(0) + places.min(0)) / 2
    return places / np.abs(places).max(0)


def _choose_words(
    view: View, languages: list[str], known: list[str], pairs: dict[str, Rows]
) -> tuple[Rows, np.ndarray]:
    """Pick (languages, words) rows, and tell for each language whether they are translations.

    Translations come from the finished run where it aligned, and else from the dictionary. A failed
    language's own matches are never used: they would be close however wrong they were.
    """
    anchor, size = languages[0], len(view.words(languages[0]))
    table, sureness = np.full((len(languages), size), -1), np.zeros(size)
    table[0], candidates = np.arange(size), _content_rows(view, anchor)
    for found, language in zip(table, languages):
        if language in known:
            retriever = view.retriever(language, anchor, back=True)
            merits, best = retriever.best(candidates, 1)
            found[candidates] = best[:, 0]
            sureness[candidates] += merits[:, 0]
        elif language in pairs:
            found[pairs[language][0, ::-1]] = pairs[language][1, ::-1]  # The most frequent stays.
    words = {language: view.words(language) for language in languages}
    faults = np.array([_faults(words, table[:, row]) for row in candidates])
    ranked = candidates[np.lexsort((-sureness[candidates], faults))]
    stems = [word[:STEM_LETTERS] for word in view.words(anchor)[ranked]]
    firsts = np.unique(stems, return_index=True)[1]
    repeated = ~np.isin(np.arange(len(ranked)), firsts)
    chosen = np.sort(ranked[np.argsort(repeated, kind="stable")[:WORDS]])
    linked = table[:, chosen].min(1) >= 0
    frequent = [np.resize(_content_rows(view, language), len(chosen)) for language in languages]
    return np.where(linked[:, None], table[:, chosen], frequent), linked


def _content_rows(view: View, language: str) -> Rows:
    """List the frequent words that make good examples, or all of them if too few do."""
    words = view.words(language)
    rows = np.arange(len(words))[CANDIDATES]
    content = [row for row in rows if is_content_word(words[row], language, row)]
    return np.array(content) if len(content) >= WORDS else rows


def _faults(vocabularies: dict[str, np.ndarray], rows: Rows) -> float:
    """Score how poor an example a word and its translations make. Missing ones weigh most."""
    words = [(vocabularies[x][row], x, row) for x, row in zip(vocabularies, rows) if row >= 0]
    poor = sum(not is_content_word(*word) for word in words)
    spelled_alike = len(words) > 1 and len({word for word, _, _ in words}) <= len(words) / 2
    return 100 * (len(rows) - len(words)) + poor + spelled_alike / 2
