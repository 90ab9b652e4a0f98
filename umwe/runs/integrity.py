"""Check that a run's files are all there and undamaged, before anything is computed from them."""

from contextlib import suppress
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from umwe.core.choices import split_pair
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.data.files.atomic import identity_of
from umwe.data.files.tensors import read_tensors, verify_checksums
from umwe.runs.folder import RunFolder
from umwe.runs.record import Record

REMEDY = "Restore the run from a copy, or train it again."


def check_run(folder: RunFolder) -> None:
    """Raise an InputError if any file that the run needs is missing or damaged."""
    record = folder.record()
    folder.events()
    for given in record.inputs.values():
        folder.vectors_file(given.sha256)
    if not set(record.learned) <= set(folder.seeds()):
        raise InputError(f"The run {folder.name} has lost its {folder.seeds_file.name}. {REMEDY}")
    if record.state == "finished":
        check_maps(folder, record)
    elif record.extends:
        verify_checksums(folder.base_file)


def check_maps(folder: RunFolder, record: Record) -> None:
    """Raise an InputError unless a finished run's maps are the ones that were saved."""
    if not folder.maps_file.is_file():
        raise InputError(f"The run {folder.name} has lost its {folder.maps_file.name}. {REMEDY}")
    if not _maps_are_intact(folder, record):
        raise InputError(f"The run {folder.name} has a damaged {folder.maps_file.name}. {REMEDY}")


@cached(LRUCache(1024), lambda folder, record: (record.id, identity_of(folder.maps_file)), Lock())
def _maps_are_intact(folder: RunFolder, record: Record) -> bool:
    """Verify the maps' checksums. Maps from before there were checksums are inspected instead."""
    with suppress(InputError):
        if verify_checksums(folder.maps_file):
            return True
        named = read_tensors(folder.maps_file)
        return bool(named) and not any(
            _looks_damaged(name, matrix, folder, record) for name, matrix in named.items()
        )
    return False


def _looks_damaged(name: str, matrix: Matrix, folder: RunFolder, record: Record) -> bool:
    """Tell whether a map that aligned holds numbers, or blank rows, that training never leaves."""
    stage, _, owner = name.partition("/")
    verdict = record.maps.get(owner) or record.languages.get(owner)
    if not verdict or not verdict.aligned:
        return False
    if matrix.ndim != 2 or not (np.abs(matrix) < 1e15).all():
        return True
    if stage == "mat" and len(matrix) > matrix.shape[1]:  # It may be a cut identity matrix.
        return False
    blank_rows = np.flatnonzero(np.ptp(matrix, axis=1) == 0)
    if not blank_rows.size:
        return False
    # A blank row is right for a dimension that the language's vectors do not use.
    language = split_pair(owner)[0] if owner in record.maps else owner
    used = np.ptp(folder.vocabulary(record, language, FREQUENT_WORDS).vectors, axis=0) > 0
    return bool(np.isin(blank_rows, np.flatnonzero(used)).any())
