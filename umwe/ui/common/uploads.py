"""Turns a browser's uploads into files on disk, which is what the readers take."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from umwe.core.errors import InputError
from umwe.ui.common.rights import full_rights, upload_limit


@contextmanager
def as_file(upload: Any) -> Iterator[Path]:
    """Write an upload to a temporary file, named like it but with nothing that makes a path."""
    limit = upload_limit()  # The widget has a limit too, but only the browser enforces that one.
    if limit and upload.size > limit * 2**20:
        raise InputError(f"Visitors may upload files of up to {limit} MB.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / (re.sub(r"[^\w.-]", "_", upload.name).strip(".")[-60:] or "upload")
        path.write_bytes(upload.getbuffer())
        yield path


@contextmanager
def choose_file(label: str, key: str, **more: Any) -> Iterator[Path | None]:
    """Ask for a file, by upload or, from the owner, by its path. Yield None until there is one."""
    left, right = st.columns(2)
    upload = left.file_uploader(label, key=f"{key} upload", max_upload_size=upload_limit(), **more)
    typed = full_rights() and right.text_input("Or its path on this machine", key=f"{key} path")
    if typed:
        yield Path(os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH111 (never raises)
    elif upload:
        with as_file(upload) as path:
            yield path
    else:
        yield None
