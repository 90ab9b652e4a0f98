"""Replace files so that a reader never sees half of one, and identify files by their content.

For files that must be new, and for sets of files, see `publishing.py`.
"""

import hashlib
import os
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from umwe.core.errors import InputError

# Windows refuses to replace a file for as long as a reader has it open.
REPLACE_ATTEMPTS = 100 if sys.platform == "win32" else 1


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """Yield a temporary path in `folder`. Its file is removed when the block ends."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{uuid.uuid4().hex}.draft"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path whose file replaces `path` if the block succeeds."""
    with drafting(path.parent) as draft:
        yield draft
        for attempts_left in reversed(range(REPLACE_ATTEMPTS)):
            try:
                draft.replace(path)
                return
            except PermissionError:
                if not attempts_left:
                    raise
                time.sleep(0.05)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file at `path` with `content` in one step."""
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # Or a power cut could leave an empty file in the old one's place.


def check_absent(*paths: Path) -> None:
    """Raise an InputError if anything exists at one of the paths."""
    for path in paths:
        if os.path.lexists(path):
            raise InputError(f"{path} already exists, and is left as it is. Choose another place.")


def identity_of(path: Path) -> tuple[int, ...]:
    """Return a value that changes whenever the file does, without reading the file."""
    stat = path.stat()
    return stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def digest(path: Path) -> str:
    """Return the file's SHA-256. It is computed again only after the file has changed."""
    return _digest(path, identity_of(path))


@lru_cache(4096)
def _digest(path: Path, identity: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def trim(paths: list[Path], most_bytes: int) -> None:
    """Delete the oldest of these files until the rest fit in `most_bytes`."""
    stats = {path: path.stat() for path in paths}
    for path in sorted(stats, key=lambda path: -stats[path].st_mtime):
        most_bytes -= stats[path].st_size
        if most_bytes < 0:
            path.unlink()
