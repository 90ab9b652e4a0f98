"""What a user said of a run's errors, by run id, pair, source word and predicted word."""

import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.files.atomic import replacing, write_atomically
from umwe.runs.archive import portable_files
from umwe.runs.finding import kept_name, runs_in
from umwe.runs.folder import RunFolder
from umwe.workspace.store import home

FORMAT = 1
KEY = ["pair", "word", "prediction"]
LONGEST_CATEGORY, LONGEST_NOTE = 100, 5000


class Label(BaseModel):
    pair: str
    word: str
    prediction: str
    category: str = Field("", max_length=LONGEST_CATEGORY)
    note: str = Field("", max_length=LONGEST_NOTE)
    in_fact_right: bool = False


class Labels(BaseModel):
    """Held in memory, as a visitor's are."""

    format: int = FORMAT
    labels: list[Label] = []

    def read(self) -> list[Label]:
        return self.labels

    def change(self, pair: str, word: str, prediction: str, **fields: Any) -> None:
        """Only the given fields change, so that two tabs do not undo each other."""
        blank = Label(pair=pair, word=word, prediction=prediction)
        by_key = {(x.pair, x.word, x.prediction): x for x in self.labels}
        try:
            label = Label(**dict(by_key.get((pair, word, prediction), blank)) | fields)
        except ValidationError as error:
            raise InputError(
                f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}."
            ) from None
        by_key[pair, word, prediction] = label
        self.labels = [x for x in by_key.values() if x != blank]


class SavedLabels:
    def __init__(self, run: RunFolder):
        self.run, self.path = run, home() / "labels" / f"{run.record().id}.json"

    def read(self) -> list[Label]:
        return self._load().labels

    def change(self, pair: str, word: str, prediction: str, **fields: Any) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock")):
            labels = self._load()
            labels.change(pair, word, prediction, **fields)
            write_atomically(self.path, labels.model_dump_json(indent=1).encode())
            if self.run.path.parent == DEMO_RUNS:
                _keep_demo(self.run)

    def _load(self) -> Labels:
        path = self.path if self.path.exists() else _inherited_labels(self.run) or self.path
        try:
            labels = Labels.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return Labels()
        except ValidationError as error:
            raise InputError(
                f"The labels in {path} are damaged, and are left as they are."
            ) from error
        if labels.format > FORMAT:
            raise InputError("These labels are from a newer umwe. Upgrade umwe.")
        return labels


def _inherited_labels(run: RunFolder) -> Path | None:
    """Find the labels made on an earlier release's demo run of this name, if there are any.

    A new demo run starts with them. Each shows wherever the prediction is still the same.
    """
    if run.path.parent != DEMO_RUNS:
        return None
    for earlier in runs_in(home() / "labelled"):
        if earlier.name.rpartition("-")[0] == run.name:
            return home() / "labels" / f"{earlier.record().id}.json"
    return None


def _keep_demo(demo: RunFolder) -> None:
    """A later release may have other demo runs, and labels mean little without their run."""
    copy = RunFolder(home() / "labelled" / kept_name(demo))
    for name, path in () if copy.record_file.exists() else portable_files(demo).items():
        with replacing(copy.path / name) as draft:
            shutil.copyfile(path, draft)
