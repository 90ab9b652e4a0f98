"""Turns a browser's uploads into files on disk, which is what the readers take."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError
from umwe.ui.common.rights import upload_limit


@contextmanager
def as_file(upload: Any) -> Iterator[Path]:
    """Write an upload to a temporary file, under its safe name."""
    limit = upload_limit()  # The widget has a limit too, but only the browser enforces that one.
    if limit and upload.size > limit * 2**20:
        raise InputError(f"Visitors may upload files of up to {limit} MB.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / safe_name(upload)
        path.write_bytes(upload.getbuffer())
        yield path


def safe_name(upload: Any) -> str:
    """Return an upload's name with nothing in it that makes a path."""
    return re.sub(r"[^\w.-]", "_", upload.name).strip(".")[-60:] or "upload"
