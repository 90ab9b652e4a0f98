"""The trainer's side of a run folder: its log, its checkpoints and its record."""

import time
from typing import Any

import numpy as np

from umwe.core.procrustes import Maps
from umwe.data.files import write_atomically
from umwe.data.tensors import pack
from umwe.runs.folder import RunFolder
from umwe.runs.record import Event, Phase, Record


class Stopped(Exception):
    """Someone asked the trainer to stop."""


class Journal:
    def __init__(self, folder: RunFolder, record: Record):
        self.folder, self.record = folder, record
        self.started = time.monotonic()
        self.progress = 0.0
        self._checkpoints = 0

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
            file.write(event.model_dump_json(exclude_defaults=True).encode() + b"\n")

    def checkpoint(self, named: Maps) -> str:
        name = f"{self._checkpoints:04}"
        self._checkpoints += 1
        halves = {key: matrix.astype(np.float16) for key, matrix in named.items()}
        write_atomically(self.folder.checkpoint_file(name), pack(halves))
        return name

    def check_stop(self) -> None:
        if self.folder.stop_file.exists():
            raise Stopped
