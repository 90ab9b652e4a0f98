"""Start a trainer in a process of its own, which outlives whoever started it."""

import json
import os
import shutil
import subprocess
import threading
import warnings
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import Timeout

from umwe.core.errors import InputError, TrainingError
from umwe.data.files.atomic import write_atomically
from umwe.data.processes import start_python
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.lifecycle import changing_runs, create_run, numbered_names, remove_run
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
        """Tell whether the process is still there."""
        return self._process.poll() is None

    def start(self, plan: Plan, out: Path | None, after: Sequence[RunFolder] = ()) -> RunFolder:
        """Create the planned run and begin to train it, once the `after` runs have ended."""

        def fill(draft: Path) -> None:
            for name, content in plan.files.items():
                write_atomically(draft / name, content)
            _link_vectors(RunFolder(draft), plan.record)
            # It is published as stopped, so that a kill before the hand-over leaves it resumable.
            RunFolder(draft).write_record(plan.record.model_copy(update={"state": "stopped"}))

        stem = "imported" if plan.record.imported else plan.record.config.method
        existed = out is not None and out.exists()
        folder = create_run(fill, out, numbered_names(plan.stem or stem))
        try:
            self.resume(folder, after)
        except BaseException:
            with changing_runs(), suppress(InputError):
                if folder.record().state not in ACTIVE:  # Or someone else has resumed it.
                    remove_run(folder, keep_folder=existed)
            raise
        return folder

    def resume(self, folder: RunFolder, after: Sequence[RunFolder] = ()) -> None:
        """Put an unfinished run at the back of the queue, and hand it to this trainer."""
        with ExitStack() as stack:
            with changing_runs():
                folder.written_record()  # Taking a lock would make a deleted run's folder again.
                try:
                    stack.enter_context(folder.lock("launcher").acquire(timeout=0.5))
                    with folder.lock().acquire(timeout=0.5):
                        record = folder.written_record()
                except Timeout:
                    raise InputError(f"The run {folder.name} is still training.") from None
                if record.state == "finished":
                    return
                folder.stop_file.unlink(missing_ok=True)
                queued = {"state": "queued", "queued": datetime.now(UTC), "error": None}
                folder.write_record(record.model_copy(update=queued))
            try:
                if record.retired_settings:
                    names = ", ".join(record.retired_settings)
                    warnings.warn(
                        f"This umwe cannot use the run's setting of {names}.", stacklevel=2
                    )
                _link_vectors(folder, record)
                self._hand_over(folder, after)
            except BaseException:
                folder.write_record(record)
                raise

    def _hand_over(self, folder: RunFolder, after: Sequence[RunFolder]) -> None:
        """Send the job to the process, and wait until it holds the run's lock or has refused."""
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


def _link_vectors(folder: RunFolder, record: Record) -> None:
    """Give the run its own links to the vectors in the workspace's store, where it lacks them."""
    for sha256 in {given.sha256 for given in record.inputs.values()}:
        if not (folder.vectors / stored_name(sha256)).exists() and stored_file(sha256).exists():
            link_stored(sha256, folder.vectors)


def gpu_name() -> str | None:
    """Return the CUDA GPU's name, if any. A child process looks, as only it may import torch."""
    if not shutil.which("nvidia-smi"):
        return None
    process = spawn("umwe.training.runtime.devices")
    lines = process.communicate()[0].splitlines()
    return lines[-1] if lines and process.returncode == 0 else None


def spawn(module: str, *arguments: str) -> "subprocess.Popen[str]":
    """Run one of umwe's modules in a detached process, with pipes to and from it."""
    variables = {
        # By default OpenMP's threads spin for so long that one other busy program on two cores
        # makes a step sixty times slower.
        "GOMP_SPINCOUNT": os.environ.get("GOMP_SPINCOUNT", "2500"),
        "UMWE_HOME": str(home()),
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's idle threads would spin on torch's cores.
        "PYTORCH_ENABLE_MPS_FALLBACK": "1",
        "THP_MEM_ALLOC_ENABLE": "1",  # Huge pages: a tenth faster, where Linux has them.
        # glibc would give a step's tensors back to the system, and fault them in again at the next.
        "MALLOC_MMAP_THRESHOLD_": str(2**25),
        "MALLOC_TRIM_THRESHOLD_": str(2**27),
    }
    return start_python("-m", module, *arguments, variables=variables)
