"""Starting a trainer in a process of its own, which outlives whoever started it."""

import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from umwe.core.choices import pair_name
from umwe.core.errors import InputError, TrainingError
from umwe.data.files import write_atomically
from umwe.data.tensors import pack
from umwe.runs.folder import RunFolder
from umwe.runs.plan import Plan
from umwe.runs.store import link_stored
from umwe.runs.workspace import claim, claim_in_workspace


class Trainer:
    """A process that imports torch while its job is being prepared, and ends if none comes."""

    def __init__(self) -> None:
        self._process = _spawn("umwe.training")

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
        existed = out is not None and out.exists()
        folder = claim(out) if out else claim_in_workspace(plan.record.config.method)
        try:
            _furnish(folder, plan)
            self._hand_over(folder, plan, after)
        except BaseException:
            self._process.kill()
            self._process.wait()
            shutil.rmtree(folder.path)  # It was empty when claimed, so all of it is ours.
            if existed:
                folder.path.mkdir()
            raise
        return folder

    def _hand_over(self, folder: RunFolder, plan: Plan, after: Sequence[RunFolder]) -> None:
        job = {
            "folder": str(folder.path),
            "record": plan.record.model_dump(mode="json"),
            "after": [str(run.path) for run in after],
        }
        assert self._process.stdin and self._process.stdout
        if self.alive():
            print(json.dumps(job), file=self._process.stdin, flush=True)
        said = ""
        for line in self._process.stdout:
            if line == "accepted\n":
                return
            said = line.strip() or said
        if self._process.wait() == 0:
            raise InputError(said)
        raise TrainingError(f"The trainer could not start: {said}")


def gpu_name() -> str | None:
    """Asked of a child process, since only that may import torch."""
    if not shutil.which("nvidia-smi"):
        return None
    process = _spawn("umwe.training.devices")
    lines = process.communicate()[0].splitlines()
    return lines[-1] if lines and process.returncode == 0 else None


def _furnish(folder: RunFolder, plan: Plan) -> None:
    for sha256 in {given.sha256 for given in plan.record.inputs.values()}:
        link_stored(sha256, folder.vectors)
    if plan.seeds:
        seeds = {pair_name(*pair): rows.astype(np.uint16) for pair, rows in plan.seeds.items()}
        write_atomically(folder.seeds_file, pack(seeds))
    if plan.base:
        write_atomically(folder.base_file, plan.base.maps_file.read_bytes())


def _spawn(module: str) -> "subprocess.Popen[str]":
    environment = os.environ | {
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's idle threads would spin on torch's cores.
        "PYTORCH_ENABLE_MPS_FALLBACK": "1",
        "PYTHONUTF8": "1",
    }
    # A new session or group keeps the terminal's Ctrl-C and hang-up away from the trainer.
    detached: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        detached = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        }
    return subprocess.Popen(
        [sys.executable, "-m", module],
        cwd=Path(__file__).resolve().parents[2],  # So that it is this umwe that gets imported.
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **detached,
    )
