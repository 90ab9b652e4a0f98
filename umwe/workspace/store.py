"""The workspace's folder, and its store of vectors, each kept once under its content hash."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from umwe.core.vocabulary import Vocabulary
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.files.atomic import digest, drafting, identity_of, replacing, trim
from umwe.data.vectors.stored import Examples, write_vocabulary

# Runs have their own links or copies. A file that only the store holds just saves parsing again.
MOST_UNLINKED_BYTES = 20 * 2**30
LARGE_FILE_BYTES = 2**26


def home() -> Path:
    """Return the workspace's folder: $UMWE_HOME, or else the system's place for a user's data."""
    chosen = os.environ.get("UMWE_HOME") or platformdirs.user_data_dir("umwe", appauthor=False)
    return Path(chosen).expanduser().absolute()


def stored_name(sha256: str) -> str:
    """Return the file name of the vectors with this content hash."""
    return f"{sha256}.safetensors"


def stored_file(sha256: str) -> Path:
    """Return where the store keeps the vectors with this content hash."""
    return home() / "vectors" / stored_name(sha256)


def store_vocabulary(vocabulary: Vocabulary, examples: Examples | None = None) -> str:
    """Write a vocabulary into the store, and return its content hash."""
    folder = home() / "vectors"
    with suppress(OSError):
        unlinked = [path for path in folder.glob(stored_name("*")) if path.stat().st_nlink == 1]
        trim(unlinked, MOST_UNLINKED_BYTES)
    with drafting(folder) as draft:
        write_vocabulary(draft, vocabulary, examples=examples)
        sha256 = digest(draft)
        if not is_intact(stored_file(sha256), sha256):
            draft.replace(stored_file(sha256))
    return sha256


def copy_into_store(source: Path) -> str:
    """Copy a vocabulary's file into the store, and return its content hash."""
    sha256 = digest(source)
    if not is_intact(stored_file(sha256), sha256):
        with replacing(stored_file(sha256)) as draft:
            shutil.copyfile(source, draft)
    return sha256


def is_intact(path: Path, sha256: str) -> bool:
    """Return whether a file exists and has this content hash.

    A large file that passes is noted in the cache, and is not read again until it changes.
    """
    if not path.is_file():
        return False
    if path.stat().st_size < LARGE_FILE_BYTES:
        return digest(path) == sha256
    note = home() / "cache" / "intact" / "-".join(map(str, (sha256, *identity_of(path))))
    if note.exists():
        return True
    if digest(path) != sha256:
        return False
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()
    return True


def link_stored(sha256: str, folder: Path) -> None:
    """Give a run's folder its own hard link to stored vectors, or else a copy."""
    source = stored_file(sha256)
    with replacing(folder / source.name) as draft:
        try:
            draft.hardlink_to(source)
        except OSError:  # Another drive, or one without links.
            shutil.copyfile(source, draft)


def find_bundled(sha256: str) -> Path | None:
    """Return the bundled vectors with this hash. Demo runs use them in place, to save space."""
    return next((path for path in map(bundled_vectors, LANGUAGES) if digest(path) == sha256), None)
