"""Write a run's folder from the trainer: its log, checkpoints, saved state and record."""

import os
import time
from collections.abc import Sequence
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
from umwe.runs.starting.queue import ahead_of

# Saving the state takes at most a fiftieth of the time. When it is saved changes no result.
SAVING_SHARE = 0.02


class Stopped(Exception):
    """Someone asked the trainer to stop."""


class Journal:
    """The trainer's only way to write its run's folder, and to hear of a request to stop."""

    def __init__(self, folder: RunFolder, record: Record):
        self.folder, self.record = folder, record
        self.started = time.monotonic()
        self.progress = 0.0
        self._checkpoints = 0
        self._next_save = 0.0

    def seconds(self) -> float:
        """Return the time spent training, with that before a resume."""
        return round(time.monotonic() - self.started, 3)

    def update(self, **changes: Any) -> None:
        """Change fields of the record, and save it."""
        self.record = self.record.model_copy(update=changes)
        self.folder.write_record(self.record)

    def wait_for_turn(self, earlier: Sequence[RunFolder]) -> None:
        """Wait until none of the `earlier` runs is ahead of this one in the queue."""
        while ahead_of(self.record, earlier):
            self.check_stop()
            time.sleep(0.2)

    def log(self, phase: Phase, progress: float = 0, **fields: Any) -> None:
        """Append an event to metrics.jsonl. Raise Stopped if a stop was requested."""
        self.check_stop()
        self.progress = round(max(self.progress, progress), 5)
        event = Event(phase=phase, seconds=self.seconds(), progress=self.progress, **fields)
        with self.folder.metrics_file.open("ab") as file:
            file.write(event.line())

    def checkpoint(self, named: Maps) -> str:
        """Save maps in half precision as the next checkpoint, and return its name."""
        name = f"{self._checkpoints:04}"
        self._checkpoints += 1
        halves = {key: matrix.astype(np.float16) for key, matrix in named.items()}
        write_atomically(self.folder.checkpoint_file(name), pack(halves))
        return name

    def save_is_due(self) -> bool:
        """Tell whether it is time to save the state again."""
        return time.monotonic() > self._next_save

    def save_state(self, arrays: Arrays, notes: dict[str, Any]) -> None:
        """Save what a resumed run needs, with how far the log and checkpoints have come."""
        began, log = time.monotonic(), self.folder.metrics_file.stat().st_size
        place = {"log": log, "checkpoints": self._checkpoints, "progress": self.progress}
        place["seconds"] = self.seconds()
        write_atomically(self.folder.state_file, pack(arrays, notes | place))
        self._next_save = began + max(1, (time.monotonic() - began) / SAVING_SHARE)

    def rewind(self, device: str) -> tuple[Arrays, dict[str, Any]] | None:
        """Cut the log back to the saved state, and return that state's arrays and notes.

        If there is none that this device can use, the run starts again and None is returned.
        """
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
        """Raise Stopped if someone has asked the trainer to stop."""
        if self.folder.stop_file.exists():
            raise Stopped
