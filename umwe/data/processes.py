"""Starts Python processes that import this very umwe, and outlive whoever started them."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

PACKAGE_PARENT = Path(__file__).resolve().parents[2]


def start_python(
    *arguments: str, variables: Mapping[str, str] | None = None
) -> "subprocess.Popen[str]":
    """Run Python with pipes to and from it, and with further environment `variables`."""
    # A new session or group keeps the terminal's Ctrl-C and hang-up away from the process.
    detached: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        detached = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        }
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=PACKAGE_PARENT,
        env={**os.environ, **(variables or {}), "PYTHONUTF8": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **detached,
    )
