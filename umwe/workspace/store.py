"""The workspace's folder, and its store of vectors, each kept once under its content hash."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from umwe.core.vocabulary import Vocabulary
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.files.atomic import digest, drafting, replacing, trim
from umwe.data.vectors.stored import write_vocabulary

# Runs have their own links or copies. What only the store holds saves reading a file again.
UNLINKED_BYTES = 20 * 2**30


def home() -> Path:
    chosen = os.environ.get("UMWE_HOME") or platformdirs.user_data_dir("umwe", appauthor=False)
    return Path(chosen).expanduser().absolute()


def stored_name(sha256: str) -> str:
    return f"{sha256}.safetensors"


def stored_file(sha256: str) -> Path:
    return home() / "vectors" / stored_name(sha256)


def store_vocabulary(vocabulary: Vocabulary) -> str:
    folder = home() / "vectors"
    with suppress(OSError):
        trim([p for p in folder.glob(stored_name("*")) if p.stat().st_nlink == 1], UNLINKED_BYTES)
    with drafting(folder) as draft:
        write_vocabulary(draft, vocabulary)
        if not is_intact(path := stored_file(sha256 := digest(draft)), sha256):
            draft.replace(path)
    return sha256


def store_file(source: Path) -> str:
    if not is_intact(path := stored_file(sha256 := digest(source)), sha256):
        with replacing(path) as draft:
            shutil.copyfile(source, draft)
    return sha256


def is_intact(path: Path, sha256: str) -> bool:
    return path.is_file() and digest(path) == sha256


def link_stored(sha256: str, folder: Path) -> None:
    source = stored_file(sha256)
    with replacing(folder / source.name) as draft:
        try:
            draft.hardlink_to(source)
        except OSError:  # Another drive, or one without links.
            shutil.copyfile(source, draft)


def find_bundled(sha256: str) -> Path | None:
    """The demo runs use the bundled files in place, so that the package holds them once."""
    return next((p for p in map(bundled_vectors, LANGUAGES) if digest(p) == sha256), None)
