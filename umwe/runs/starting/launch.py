"""Starting a trainer in a process of its own, which outlives whoever started it."""

import json
import os
import shutil
import subprocess
import sys
import threading
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import Timeout

from umwe.core.errors import InputError, TrainingError
from umwe.data.files.atomic import write_atomically
from umwe.runs.finding import claimed
from umwe.runs.folder import RunFolder
from umwe.runs.record import Record
from umwe.runs.starting.plan import Plan
from umwe.workspace.store import home, link_stored, stored_file, stored_name


class Trainer:
    """A process that imports torch while its job is being prepared, and ends if none comes."""

    def __init__(self) -> None:
        self._process = spawn("umwe.training")

    def __enter__(self) -> "Trainer":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Let the process end by itself, with or without a job, and reap it when it does."""
        threading.Thread(target=self._process.communicate, daemon=True).start()

    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, plan: Plan, out: Path | None, after: Sequence[RunFolder] = ()) -> RunFolder:
        """Make the run's folder and hand it over. Training waits until the `after` runs end."""
        stem = "imported" if plan.record.imported else plan.record.config.method
        with claimed(out, stem) as folder, folder.lock("launcher"):
            for name, content in plan.files.items():
                write_atomically(folder.path / name, content)
            self._hand_over(folder, plan.record, after)
        return folder

    def resume(self, folder: RunFolder, after: Sequence[RunFolder] = ()) -> None:
        try:
            with folder.lock("launcher").acquire(timeout=0.5):
                with folder.lock().acquire(timeout=0.5):
                    record = folder.written_record()
                if record.state == "finished":
                    return
                folder.stop_file.unlink(missing_ok=True)
                try:
                    again = record.model_copy(update={"state": "queued", "error": None})
                    self._hand_over(folder, again, after)
                except BaseException:
                    folder.write_record(record)
                    raise
        except Timeout:
            raise InputError(f"The run {folder.name} is still training.") from None

    def _hand_over(self, folder: RunFolder, record: Record, after: Sequence[RunFolder]) -> None:
        folder.write_record(record)
        for sha256 in {given.sha256 for given in record.inputs.values()}:
            if not (folder.vectors / stored_name(sha256)).exists() and stored_file(sha256).exists():
                link_stored(sha256, folder.vectors)
        job = {"folder": str(folder.path), "after": [str(run.path) for run in after]}
        assert self._process.stdin and self._process.stdout
        said = ""
        try:
            if self.alive():
                print(json.dumps(job), file=self._process.stdin, flush=True)
            for line in self._process.stdout:
                if line.startswith("accepted"):
                    if notice := line.removeprefix("accepted").strip():  # About the device.
                        warnings.warn(notice, stacklevel=2)
                    return
                said = line.strip() or said
        except BaseException:
            self._process.kill()
            self._process.wait()
            raise
        if self._process.wait() == 0:
            raise InputError(said)
        raise TrainingError(f"The trainer could not start: {said}")


def gpu_name() -> str | None:
    """Asked of a child process, since only that may import torch."""
    if not shutil.which("nvidia-smi"):
        return None
    process = spawn("umwe.training.runtime.devices")
    lines = process.communicate()[0].splitlines()
    return lines[-1] if lines and process.returncode == 0 else None


def spawn(module: str, *arguments: str) -> "subprocess.Popen[str]":
    # By default OpenMP's threads spin for so long that one other busy program on two cores makes
    # a step sixty times slower.
    usual = {"GOMP_SPINCOUNT": "2500"} | dict(os.environ)
    environment = usual | {
        "UMWE_HOME": str(home()),
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's idle threads would spin on torch's cores.
        "PYTORCH_ENABLE_MPS_FALLBACK": "1",
        "THP_MEM_ALLOC_ENABLE": "1",  # Huge pages: a tenth faster, where Linux has them.
        "PYTHONUTF8": "1",
    }
    # A new session or group keeps the terminal's Ctrl-C and hang-up away from the trainer.
    detached: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        detached = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        }
    return subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        cwd=Path(__file__).resolve().parents[3],  # So that it is this umwe that gets imported.
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **detached,
    )
