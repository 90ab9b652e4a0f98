"""The trainer's side of a run folder: its log, its checkpoints and its record."""

import os
import time
from contextlib import suppress
from typing import Any

import numpy as np

from umwe.core.errors import InputError
from umwe.core.linalg import Arrays
from umwe.core.procrustes import Maps
from umwe.data.files.atomic import write_atomically
from umwe.data.files.tensors import pack, read_notes, read_tensors
from umwe.runs.folder import RunFolder
from umwe.runs.record import Event, Phase, Record

# Saving the state takes at most a fiftieth of the time. When it is saved changes no result.
SAVING_SHARE = 0.02


class Stopped(Exception):
    """Someone asked the trainer to stop."""


class Journal:
    def __init__(self, folder: RunFolder, record: Record):
        self.folder, self.record = folder, record
        self.started = time.monotonic()
        self.progress = 0.0
        self._checkpoints = 0
        self._next_save = 0.0

    def seconds(self) -> float:
        return round(time.monotonic() - self.started, 3)

    def update(self, **changes: Any) -> None:
        self.record = self.record.model_copy(update=changes)
        self.folder.write_record(self.record)

    def log(self, phase: Phase, progress: float = 0, **fields: Any) -> None:
        self.check_stop()
        self.progress = round(max(self.progress, progress), 5)
        event = Event(phase=phase, seconds=self.seconds(), progress=self.progress, **fields)
        with self.folder.metrics_file.open("ab") as file:
            file.write(event.line())

    def checkpoint(self, named: Maps) -> str:
        name = f"{self._checkpoints:04}"
        self._checkpoints += 1
        halves = {key: matrix.astype(np.float16) for key, matrix in named.items()}
        write_atomically(self.folder.checkpoint_file(name), pack(halves))
        return name

    def save_is_due(self) -> bool:
        return time.monotonic() > self._next_save

    def save_state(self, arrays: Arrays, notes: dict[str, Any]) -> None:
        began, log = time.monotonic(), self.folder.metrics_file.stat().st_size
        place = {"log": log, "checkpoints": self._checkpoints, "progress": self.progress}
        place["seconds"] = self.seconds()
        write_atomically(self.folder.state_file, pack(arrays, notes | place))
        self._next_save = began + max(1, (time.monotonic() - began) / SAVING_SHARE)

    def rewind(self, device: str) -> tuple[Arrays, dict[str, Any]] | None:
        """Back to the saved state, or to the start if there is none that this device can use."""
        saved, log, path = None, self.folder.metrics_file, self.folder.state_file
        log.touch()
        with suppress(InputError):
            notes = read_notes(path)
            if notes["device"] == device and notes["log"] <= log.stat().st_size:
                saved = read_tensors(path), notes
                self._checkpoints, self.progress = notes["checkpoints"], notes["progress"]
                self.started = time.monotonic() - notes["seconds"]
        os.truncate(log, notes["log"] if saved else 0)
        return saved

    def check_stop(self) -> None:
        if self.folder.stop_file.exists():
            raise Stopped
