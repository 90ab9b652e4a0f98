"""Results that can be recomputed, kept within bounds in memory and on disk. Safe to delete."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from umwe.core.linalg import Arrays
from umwe.data.bundled import ASSETS
from umwe.data.files.atomic import replacing, trim
from umwe.workspace.store import home

# A language of 200,000 words has a pool apart, so that it does not sweep out all the rest.
SMALL_POOL, LARGE_POOL, LARGE_ITEM = 2**29 + 2**27, 3 * 2**30, 2**26
DISK_BYTES = 2**28
SHIPPED = ASSETS / "cache"

Value = TypeVar("Value")

_pools: list[LRUCache[Hashable, tuple[Any, int]]] = [
    LRUCache(size, lambda entry: entry[1]) for size in (SMALL_POOL, LARGE_POOL)
]
_computing: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_lock = Lock()


def in_memory(key: Hashable, compute: Callable[[], Value], size: Callable[[Value], int]) -> Value:
    """Viewers who ask at once wait for one computation."""
    with _lock:
        turn = _computing.setdefault(key, Lock())
    with turn:
        with _lock:
            entry = _pools[0].get(key) or _pools[1].get(key)
        if entry is None:
            value = compute()
            entry = value, min(size(value) + 1000, LARGE_POOL)
            with _lock:
                _pools[entry[1] > LARGE_ITEM][key] = entry
    return entry[0]


def on_disk(key: tuple[Any, ...], compute: Callable[[], Arrays]) -> Arrays:
    """The key must name all that the result depends on, by content and never by path."""

    def load() -> Arrays:
        if (arrays := from_disk(key)) is None:
            to_disk(key, arrays := compute())
        return arrays

    return in_memory(
        (home(), _file_name(key)), load, lambda found: sum(a.nbytes for a in found.values())
    )


def is_on_disk(key: tuple[Any, ...]) -> bool:
    return (cache_folder() / _file_name(key)).exists()


def from_disk(key: tuple[Any, ...]) -> Arrays | None:
    for folder in (SHIPPED, cache_folder()):
        with (
            suppress(OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error),
            np.load(folder / _file_name(key)) as file,
        ):
            return dict(file)
    return None


def to_disk(key: tuple[Any, ...], arrays: Arrays) -> None:
    np.savez_compressed(packed := io.BytesIO(), allow_pickle=False, **arrays)
    with suppress(OSError):  # A full or read-only disk costs only time.
        with replacing(cache_folder() / (name := _file_name(key))) as draft:
            draft.write_bytes(packed.getvalue())
        if name.endswith("0.npz"):  # Now and then is enough.
            trim(list(cache_folder().glob("*.npz")), DISK_BYTES)


def cache_folder() -> Path:
    return home() / "cache"


def _file_name(key: tuple[Any, ...]) -> str:
    """A key begins with the kind of result."""
    return f"{key[0].replace(' ', '-')}-{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.npz"
