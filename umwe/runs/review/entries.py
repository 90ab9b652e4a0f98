"""Gathers the user's own entries for a run: the word pairs that they gave, corrected or confirmed.

An entry comes before any prediction in translations and exports. It never counts in a score.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from threading import Lock
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached
from pydantic import BaseModel, ValidationError

from umwe.core.choices import Pair, pair_name, split_pair
from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.vectors.stored import load_words
from umwe.runs.folder import RunFolder
from umwe.runs.review.labels import Label, LabelStore, SavedLabels

Kind = Literal["corrected", "confirmed", "given"]
KINDS: list[Kind] = ["corrected", "confirmed", "given"]
"""Where one word has entries of several kinds, they come in this order."""


class Entry(NamedTuple):
    """One of the user's word pairs. Either word may be outside the run's vocabularies."""

    pair: str
    word: str
    translation: str
    kind: Kind


class StoredEntries(BaseModel):
    """The contents of entries.json: the user's entries as they stood when the run was started."""

    entries: list[Entry] = []
    parent: str | None = None
    """For a retrained run, the id of the run that was reviewed."""
    reviewed: dict[str, list[str]] = {}
    """By pair, the words that were reviewed before the retraining. No score counts them."""

    def as_file(self) -> dict[str, bytes]:
        """Return the file's name and contents, for a new run's folder."""
        return {"entries.json": self.model_dump_json().encode()}


def user_entries(
    run: RunFolder, pair: Pair, labels: LabelStore | None = None
) -> dict[str, dict[str, Kind]]:
    """Return each source word's entries for one direction, as translation -> kind, best first.

    `labels` are the run's saved ones unless others are given.
    """
    name, opposite = pair_name(*pair), pair_name(*pair[::-1])
    found: dict[str, dict[str, Kind]] = defaultdict(dict)
    for entry in all_entries(run, labels):
        if entry.pair == name:
            found[entry.word].setdefault(entry.translation, entry.kind)
        elif entry.pair == opposite and entry.kind == "given":  # A dictionary serves both ways.
            found[entry.translation].setdefault(entry.word, entry.kind)
    return dict(found)


def all_entries(run: RunFolder, labels: LabelStore | None = None) -> list[Entry]:
    """List the entries of all a run's pairs, in the order of KINDS.

    A word's latest decision replaces its earlier ones, also those from before a retraining.
    """
    current = (labels or SavedLabels(run)).read()
    decided = {(entry.pair, entry.word): entry for entry in _from_labels(current)}
    rejected = {label.key for label in current if label.verdict == "wrong"}
    stored = [
        entry
        for entry in stored_entries(run).entries
        if entry.kind == "given" or (entry[:2] not in decided and entry[:3] not in rejected)
    ]
    return sorted([*decided.values(), *stored], key=lambda entry: KINDS.index(entry.kind))


@cached(LRUCache(32), lambda run: (run.path, run.record().identity), Lock())
def stored_entries(run: RunFolder) -> StoredEntries:
    """Read the entries that a run was started with."""
    if not run.entries_file.exists():
        return StoredEntries(entries=list(_from_seeds(run)))
    try:
        return StoredEntries.model_validate_json(run.entries_file.read_bytes())
    except ValidationError as error:
        raise InputError(f"The run {run.name} has a damaged {run.entries_file.name}.") from error


def reviewed_pairs(entries: Iterable[Entry], pair: Pair) -> list[Pair]:
    """List the corrected and confirmed pairs of both directions, with the source's word first."""
    return [
        (entry.word, entry.translation)
        if split_pair(entry.pair) == pair
        else (entry.translation, entry.word)
        for entry in entries
        if entry.kind != "given" and set(split_pair(entry.pair)) == set(pair)
    ]


def _from_labels(labels: Iterable[Label]) -> Iterator[Entry]:
    for label in labels:
        if label.correction:
            yield Entry(label.pair, label.word, label.correction, "corrected")
        elif label.in_fact_right:
            yield Entry(label.pair, label.word, label.prediction, "confirmed")


def _from_seeds(run: RunFolder) -> Iterator[Entry]:
    """Recover the given pairs of a run that has no entries.json, from those that it learned."""
    record = run.record()
    if not record.learned or run.path.parent == DEMO_RUNS:  # No user gave a demo its pairs.
        return
    for pair, rows in run.seeds().items():
        if pair in record.learned:
            sources, targets = (load_words(run.vectors_file(record.inputs[x].sha256)) for x in pair)
            for source, target in rows.T.tolist():
                yield Entry(pair_name(*pair), sources[source], targets[target], "given")
