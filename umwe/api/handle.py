"""The part of an opened run that manages it: its state, its training, its name and its sharing."""

import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from umwe.analysis.view import View
from umwe.api.checks import warn_not_aligned
from umwe.core.errors import InputError, TrainingError
from umwe.core.progress import reported_to
from umwe.runs import managing
from umwe.runs.examples import examples_notice
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.starting.launch import Trainer
from umwe.runs.status import not_aligned, status


class RunHandle:
    """One run, in any state.

    It stays with that run: if the run is renamed or deleted elsewhere, its methods raise an
    InputError, also when another run has taken the name.
    """

    def __init__(self, folder: RunFolder):
        self.folder = folder
        self.languages = list(folder.record().inputs)

    def __repr__(self) -> str:
        try:
            state: str = self.folder.record().state
        except InputError:
            state = "gone or damaged"
        return f"<Run {self.name}: {' '.join(self.languages)}, {state}>"

    @property
    def name(self) -> str:
        """The name of the run's folder."""
        return self.folder.name

    @property
    def path(self) -> Path:
        """The run's folder."""
        return self.folder.path

    def status(self) -> dict[str, Any]:
        """Return the run's state, progress and verdicts, as `umwe status --json` prints them."""
        return status(self.folder)

    def wait(self, on_progress: Callable[[dict[str, Any]], object] | None = None) -> Self:
        """Wait until training ends, calling `on_progress` with the status five times a second.

        Raises a TrainingError if the run was stopped or broke. Ctrl-C stops the trainer too.
        """
        try:
            while (record := self.folder.record()).state in ACTIVE:
                if on_progress:
                    on_progress(self.status())
                time.sleep(0.2)
        except KeyboardInterrupt:
            self.stop()
            raise
        if record.state != "finished":
            raise TrainingError(record.error or f"The run {self.name} was stopped.")
        indexing = self.status() | {"phase": "Indexing the words"}
        with reported_to(lambda share: on_progress and on_progress(indexing | {"progress": share})):
            View(self.folder).prepare_searches()
        warn_not_aligned(not_aligned(record))
        return self

    def stop(self) -> None:
        """Ask the trainer to stop, and return at once. The run can be resumed later."""
        if self.folder.record().state in ACTIVE:
            self.folder.request_stop()

    def resume(self, wait: bool = True) -> Self:
        """Finish a stopped or failed run, with the result that it would have had."""
        if self.folder.record().state != "finished":
            with Trainer() as trainer:
                trainer.resume(self.folder)
        return self.wait() if wait else self

    def rename(self, name: str) -> Self:
        """Give a run in the workspace a new name. This object follows it, and is returned."""
        self.folder = managing.rename(self.folder, name)
        return self

    def delete(self) -> None:
        """Delete a run in the workspace. Its labels, and any other files in its folder, stay."""
        managing.delete(self.folder)

    def share(self, shared: bool = True) -> None:
        """Let the app's visitors see the run, or with False stop that."""
        managing.share(self.folder, shared)
        if shared and (notice := examples_notice(self.folder)):
            warnings.warn(notice, stacklevel=2)
