"""The trainer process. It reads one job from standard input, and reports through the run folder."""

import errno
import json
import platform
import sys
import time
import traceback
from pathlib import Path

import numpy as np
import torch

from umwe.core.errors import InputError, UmweError
from umwe.core.version import VERSION
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.journal import Journal, Stopped
from umwe.runs.record import Record
from umwe.training.devices import choose_device, describe, limit_threads
from umwe.training.pipeline import train


def main() -> None:
    if not (line := sys.stdin.readline()):
        return  # Started ahead of a job that never came.
    job = json.loads(line)
    folder = RunFolder(Path(job["folder"]))
    journal = Journal(folder, Record.model_validate(job["record"]))
    try:
        device = choose_device(journal.record.config.device)
    except InputError as error:
        print(error)
        return
    with folder.lock(), folder.log_file.open("a", encoding="utf-8", buffering=1) as log:
        versions = {"umwe": VERSION, "python": platform.python_version()}
        versions |= {"torch": str(torch.__version__), "numpy": np.__version__}
        limit_threads()
        journal.update(versions=versions, device=describe(device))
        print("accepted", flush=True)
        sys.stdout = sys.stderr = log  # The launcher may go away.
        try:
            _wait_for([RunFolder(Path(path)) for path in job["after"]], journal)
            journal.started = time.monotonic()
            journal.update(state="running")
            with torch.inference_mode():
                train(journal, device)
        except Stopped:
            journal.update(state="stopped")
        except Exception as error:
            traceback.print_exc()
            journal.update(state="failed", error=_explain(error))
        folder.stop_file.unlink(missing_ok=True)


def _wait_for(earlier: list[RunFolder], journal: Journal) -> None:
    while any(run.record_file.exists() and run.record().state in ACTIVE for run in earlier):
        journal.check_stop()
        time.sleep(0.2)


def _explain(error: Exception) -> str:
    if isinstance(error, UmweError):
        return str(error)
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "The disk is full."
    if isinstance(error, MemoryError | torch.OutOfMemoryError):
        return "The trainer ran out of memory. Use fewer words or languages."
    return f"The trainer broke with {type(error).__name__}; see trainer.log in the run's folder."


if __name__ == "__main__":
    main()
