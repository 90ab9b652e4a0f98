"""The workspace's folder, and its store of vectors, each kept once under its content hash."""

import hashlib
import os
import shutil
from functools import cache
from pathlib import Path

import platformdirs

from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.files import replacing, write_atomically


def home() -> Path:
    chosen = os.environ.get("UMWE_HOME") or platformdirs.user_data_dir("umwe", appauthor=False)
    return Path(chosen).expanduser()


def stored_name(sha256: str) -> str:
    return f"{sha256}.safetensors"


def store(content: bytes) -> str:
    sha256 = hashlib.sha256(content).hexdigest()
    path = home() / "vectors" / stored_name(sha256)
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content)
    return sha256


def link_stored(sha256: str, folder: Path) -> None:
    source = home() / "vectors" / stored_name(sha256)
    with replacing(folder / source.name) as draft:
        try:
            draft.hardlink_to(source)
        except OSError:  # Another drive, or one without links.
            shutil.copyfile(source, draft)


@cache
def bundled_by_hash() -> dict[str, Path]:
    """The demo runs use the bundled files in place, so that the package holds them once."""
    paths = map(bundled_vectors, LANGUAGES)
    return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in paths}
