"""Plans a new run that learns from the corrections made on a finished one."""

from functools import cache
from itertools import combinations

import numpy as np

from umwe.core.choices import split_pair
from umwe.core.errors import InputError
from umwe.core.settings.config import Config, configure
from umwe.runs.folder import RunFolder, pack_seeds
from umwe.runs.record import Record
from umwe.runs.review.entries import (
    Entry,
    StoredEntries,
    all_entries,
    reviewed_pairs,
    stored_entries,
)
from umwe.runs.review.labels import LabelStore, SavedLabels
from umwe.runs.starting.inputs import read_inputs, stored_vocabulary
from umwe.runs.starting.plan import Plan, new_record
from umwe.runs.starting.seeds import trainable_rows


def plan_retraining(parent: RunFolder, labels: LabelStore | None = None) -> Plan:
    """Plan the same training again, with the corrected and confirmed pairs held throughout.

    The new run keeps all the user's entries, and is never scored on a word that was reviewed.
    """
    before, labels = parent.record(), labels or SavedLabels(parent)
    entries = all_entries(parent, labels)
    if all(entry.kind == "given" for entry in entries):
        raise InputError(
            f"{parent.name} has no corrected or confirmed translations to learn from yet."
        )
    config = _retraining_config(before, entries)
    inputs = read_inputs(dict.fromkeys(before.inputs, parent), config, {})
    vocabulary = cache(lambda language: stored_vocabulary(language, inputs[language]))

    seeds, learned = parent.seeds(), list(before.learned)
    for pair in (p for system in config.systems(list(inputs)) for p in combinations(system, 2)):
        rows = trainable_rows(reviewed_pairs(entries, pair), *map(vocabulary, pair))
        if rows.size:
            seeds[pair] = np.unique(np.hstack([rows, seeds.get(pair, rows)]), axis=1)
            learned.append(pair)

    reviewed = {pair: set(words) for pair, words in stored_entries(parent).reviewed.items()}
    for label in labels.read():
        if label.verdict:
            reviewed.setdefault(label.pair, set()).add(label.word)
    stored = StoredEntries(
        entries=entries,
        parent=before.id,
        reviewed={pair: sorted(words) for pair, words in reviewed.items()},
    )
    record = new_record(
        config=config,
        inputs=inputs,
        supervision="supervised" if before.supervision == "supervised" else "weakly supervised",
        learned=list(dict.fromkeys(learned)),
    )
    files = {"seeds.safetensors": pack_seeds(seeds)} if seeds else {}
    return Plan(record, files | stored.as_file(), stem="retrained")


def _retraining_config(parent: Record, entries: list[Entry]) -> Config:
    """Return the parent's settings. The pairs become the start only where the parent's had failed.

    Corrections are a run's hardest words. As the start for English and Chinese, they led to a far
    worse map than the one that needed no pairs.
    """
    if parent.imported:  # Another tool's settings are not ours to repeat.
        return configure(keep_case=parent.config.keep_case)
    pairs = {split_pair(entry.pair) for entry in entries if entry.kind != "given"}
    if parent.config.start == "adversarial" and not all(parent.aligned(*pair) for pair in pairs):
        return parent.config.model_copy(update={"start": "dictionary"})
    return parent.config
