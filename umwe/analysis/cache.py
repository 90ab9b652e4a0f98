"""The cache of results that can be computed again, in memory and on disk. It is safe to delete.

A key names a result's inputs by their content, and begins with the kind of result. The name of its
file adds a fingerprint of the code, so that no result outlives the code that computed it.

The demo runs come with results (see `shipped.py`). If the code has changed since those were
checked, the first result of each kind is computed again, and the rest are used only if it agrees.
"""

import io
import zipfile
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from umwe.analysis import shipped
from umwe.core.fingerprint import code_fingerprint
from umwe.core.linalg import Arrays
from umwe.data.files.atomic import replacing, trim
from umwe.workspace.store import home

# In bytes. Large items have a pool of their own, so that one language of 200,000 words does not
# push out everything else.
SMALL_POOL, LARGE_POOL, LARGE_ITEM = 2**29 + 2**27, 3 * 2**30, 2**26
DISK_BYTES = 2**28

Value = TypeVar("Value")
Key = tuple[Any, ...]
Observer = Callable[[Key, Callable[[], Arrays]], None]

_pools: list[LRUCache[Hashable, tuple[Any, int]]] = [
    LRUCache(size, lambda entry: entry[1]) for size in (SMALL_POOL, LARGE_POOL)
]
_key_locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_pools_lock = Lock()
_observer: ContextVar[Observer | None] = ContextVar("cache observer", default=None)


def in_memory(key: Hashable, compute: Callable[[], Value], size: Callable[[Value], int]) -> Value:
    """Return the value kept under `key`, or compute and keep it. `size` estimates its bytes.

    Threads that ask for the same key at once wait for one computation.
    """
    with _pools_lock:
        key_lock = _key_locks.setdefault(key, Lock())
    with key_lock:
        with _pools_lock:
            entry = _pools[0].get(key) or _pools[1].get(key)
        if entry is None:
            value = compute()
            entry = value, min(size(value) + 1000, LARGE_POOL)
            with _pools_lock:
                _pools[entry[1] > LARGE_ITEM][key] = entry
    return entry[0]


def on_disk(key: Key, compute: Callable[[], Arrays]) -> Arrays:
    """Return the arrays stored under `key`, or compute and store them.

    The key must name every input by its content, and never by a path or a checkpoint's number.
    """
    if observer := _observer.get():
        observer(key, compute)
    with observed_by(None):
        return in_memory(
            _file(key),
            lambda: _load_or_compute(key, compute),
            lambda arrays: sum(array.nbytes for array in arrays.values()),
        )


def from_disk(key: Key) -> Arrays | None:
    """Look up a result that is computed in the background and stored with `to_disk`."""
    return _read(key) or shipped.read(key)


def to_disk(key: Key, arrays: Arrays, compressed: bool = True) -> None:
    """Store a result. A full or read-only disk is no error, since it only costs time."""
    packed, path = io.BytesIO(), _file(key)
    save = np.savez_compressed if compressed else np.savez
    save(packed, allow_pickle=False, **arrays)
    with suppress(OSError):
        with replacing(path) as draft:
            draft.write_bytes(packed.getvalue())
        if path.stem.endswith("0"):  # Listing the folder is slow, so one write in 16 does it.
            trim(list(cache_folder().glob("*.npz")), DISK_BYTES)


def cache_folder() -> Path:
    """Return the workspace's folder of cached results."""
    return home() / "cache"


@contextmanager
def observed_by(observer: Observer | None) -> Iterator[None]:
    """Tell `observer` of each call of `on_disk`, except those made to compute another result."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


def _load_or_compute(key: Key, compute: Callable[[], Arrays]) -> Arrays:
    """Use a shipped result if this code agrees with its kind, and else this code's own result."""
    precomputed = shipped.read(key)
    if precomputed and shipped.checked_against_this_code():
        return precomputed
    agreement_key = "agreement", key[0], shipped.edition()
    agreement = _read(agreement_key) if precomputed else None
    if precomputed and agreement and agreement["agrees"]:
        return precomputed

    arrays = _read(key)
    if arrays is None:
        arrays = compute()
        to_disk(key, arrays)
    if not precomputed:
        return arrays
    agrees = shipped.agree(precomputed, arrays)
    if agreement is None:
        to_disk(agreement_key, {"agrees": np.array(agrees)})
    return precomputed if agrees else arrays


def _read(key: Key) -> Arrays | None:
    """Read a result from the workspace's cache. A damaged file counts as missing."""
    with (
        suppress(OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error),
        np.load(_file(key)) as file,
    ):
        return dict(file)
    return None


def _file(key: Key) -> Path:
    return cache_folder() / f"{shipped.result_name((*key, code_fingerprint()))}.npz"
