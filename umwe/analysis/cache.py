"""Results that can be recomputed, kept within bounds in memory and on disk. Safe to delete."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

from umwe.data.bundled import ASSETS
from umwe.data.files import write_atomically
from umwe.runs.store import home

MEMORY_BYTES = 2**30
DISK_FILES = 5000
SHIPPED = ASSETS / "cache"

Arrays = dict[str, np.ndarray]
Value = TypeVar("Value")

_memory: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MEMORY_BYTES, lambda entry: entry[1])
_lock = Lock()


def in_memory(key: Hashable, compute: Callable[[], Value], size: Callable[[Value], int]) -> Value:
    with _lock:
        entry = _memory.get(key)
    if entry is None:
        value = compute()
        entry = value, min(size(value), MEMORY_BYTES)
        with _lock:
            _memory[key] = entry
    return entry[0]


def on_disk(key: tuple[Any, ...], compute: Callable[[], Arrays]) -> Arrays:
    """The key must name all that the result depends on, by content and never by path."""
    name = hashlib.sha256(repr(key).encode()).hexdigest()[:32] + ".npz"
    for folder in (SHIPPED, cache_folder()):
        with (
            suppress(OSError, ValueError, EOFError, zipfile.BadZipFile),
            np.load(folder / name) as file,
        ):
            return dict(file)
    arrays, packed = compute(), io.BytesIO()
    np.savez_compressed(packed, allow_pickle=False, **arrays)
    with suppress(OSError):  # A full or read-only disk costs only time.
        write_atomically(cache_folder() / name, packed.getvalue())
        if len(files := list(cache_folder().glob("*.npz"))) > DISK_FILES:
            for path in sorted(files, key=lambda path: path.stat().st_mtime)[: DISK_FILES // 5]:
                path.unlink()
    return arrays


def cache_folder() -> Path:
    return home() / "cache"


def digest(path: Path) -> str:
    def compute() -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    stat = path.stat()
    return in_memory((path, stat.st_ino, stat.st_mtime_ns, stat.st_size), compute, lambda _: 1000)
