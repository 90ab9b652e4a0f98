"""The trainer process. It reads one job from standard input, and reports through the run folder."""

import faulthandler
import json
import os
import platform
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import numpy as np
import torch

from umwe.core.errors import DISK_FULL, InputError, UmweError
from umwe.core.version import VERSION
from umwe.runs.folder import RunFolder
from umwe.runs.journal import Journal, Stopped
from umwe.training.pipeline import train
from umwe.training.runtime.devices import choose_device, describe, set_threads
from umwe.training.verdict.imported import judge_import

RESERVE_BYTES = 2**17


def main() -> None:
    """Take one job: lock its run, tell the launcher that it was accepted, and train it."""
    if not (line := sys.stdin.readline()):
        return  # Started ahead of a job that never came.
    job = json.loads(line)
    folder = RunFolder(Path(job["folder"]))
    with folder.lock():
        journal = Journal(folder, folder.written_record())
        try:
            device, notice = choose_device(journal.record.config.device)
        except InputError as error:
            print(error)
            return
        with suppress(OSError):  # The launcher may be gone.
            print("accepted", notice or "", flush=True)
        if journal.record.state != "finished":
            with folder.log_file.open("a", encoding="utf-8", buffering=1) as log:
                _send_output_to(log)
                if notice:
                    print(notice)
                _work(journal, device, [RunFolder(Path(path)) for path in job["after"]])


def _send_output_to(log: TextIO) -> None:
    """Send Python's output to the log, and also what CUDA or a crash in native code writes."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log.fileno(), stream.fileno())
    sys.stdout = sys.stderr = log
    faulthandler.enable(log)


def _work(journal: Journal, device: str, earlier: list[RunFolder]) -> None:
    """Wait for the `earlier` runs, train, and record how that ended."""
    folder = journal.folder
    versions = {"umwe": VERSION, "python": platform.python_version()}
    versions |= {"torch": str(torch.__version__), "numpy": np.__version__}
    try:
        folder.reserve_file.write_bytes(bytes(RESERVE_BYTES))  # Room to say that the disk is full.
        threads = set_threads(device, journal.record.threads)
        journal.update(versions=versions, device=describe(device), threads=threads)
        journal.wait_for_turn(earlier)
        journal.started = time.monotonic()
        journal.update(state="running")
        with torch.inference_mode():
            (judge_import if journal.record.imported else train)(journal, device)
        folder.state_file.unlink(missing_ok=True)
    except Stopped:
        journal.update(state="stopped")
    except Exception as error:
        folder.reserve_file.unlink(missing_ok=True)
        journal.update(state="failed", error=_explain(error))
        traceback.print_exc()
    finally:
        folder.reserve_file.unlink(missing_ok=True)
        folder.stop_file.unlink(missing_ok=True)


def _explain(error: Exception) -> str:
    """Say what broke the trainer, and what the user can do about it."""
    if isinstance(error, UmweError):
        return str(error)
    if isinstance(error, OSError) and error.errno in DISK_FULL:
        return f"The disk is full ({error.strerror}). Make room, and resume the run."
    if isinstance(error, MemoryError | torch.OutOfMemoryError) or "CPUAllocator" in str(error):
        return "The trainer ran out of memory. Free some and resume, or use fewer languages."
    return f"The trainer broke with {type(error).__name__}; see trainer.log in the run's folder."
