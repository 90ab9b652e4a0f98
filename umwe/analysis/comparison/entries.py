"""Gathers a comparison's runs into named entries, and tells which runs are alike."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from umwe.analysis.view import View
from umwe.data.files.atomic import digest
from umwe.runs.starting.groups import entry_name

RESERVED = ("words", "coverage")  # The tables' own columns.


def gather_entries(views: Mapping[str, View]) -> dict[str, list[str]]:
    """Return the labels of each entry's runs: one run, or the seeds of one setting of a group."""
    gathered: dict[Hashable, list[str]] = {}
    for label, view in views.items():
        key = (entry_name(view.record.group), setting_of(view)) if view.record.group else label
        gathered.setdefault(key, []).append(label)
    entries: dict[str, list[str]] = {}
    for labels in gathered.values():
        name, view = labels[0], views[labels[0]]
        if view.record.group and len(labels) > 1:
            name = with_stage(entry_name(view.record.group), view)
            name = distinct_label(name, view, {**views, **entries})
        entries[name] = labels
    return entries


def setting_of(view: View) -> Hashable:
    """Return what two views share if they differ in nothing but their seed and device."""
    record = view.record
    config = record.config.model_dump_json(exclude={"seed", "device", "finish", "max_vocab"})
    vectors = tuple(map(view.words_key, view.languages))
    seeds = view.folder.seeds_file
    learned = digest(seeds) if seeds.exists() else None
    return config, view.stage, vectors, learned, record.extends, record.imported and record.id


def same_candidates(a: View, b: View, languages: Sequence[str]) -> bool:
    """Tell whether two runs pick their translations from the same words, in these languages.

    A run with fewer candidates has an easier test, so only then can their scores be ranked.
    """
    return all(
        a.words_key(language) == b.words_key(language)
        or (
            a.size(language) == b.size(language)
            and np.array_equal(np.sort(a.words(language)), np.sort(b.words(language)))
        )
        for language in languages
    )


def with_stage(name: str, view: View) -> str:
    """Add a view's stage to a name, unless that is its run's own last step."""
    if view.stage == view.record.config.finish:
        return name
    return f"{name} ({'after MAT' if view.stage == 'mat' else view.stage})"


def distinct_label(label: str, view: View, taken: Mapping[str, object]) -> str:
    """Add the start of the run's id to a label that is already in use."""
    return f"{label} [{view.record.id[:6]}]" if label in taken or label in RESERVED else label
