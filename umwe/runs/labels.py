"""Store a user's labels on a run's errors, by pair, source word and predicted word."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.files.atomic import replacing, write_atomically
from umwe.runs.finding import kept_name, runs_in
from umwe.runs.folder import RunFolder
from umwe.workspace.store import home

FORMAT = 1
KEY = ["pair", "word", "prediction"]
LONGEST_CATEGORY, LONGEST_NOTE = 100, 5000


class Label(BaseModel):
    """What a user said about one wrong translation."""

    pair: str
    word: str
    prediction: str
    category: str = Field("", max_length=LONGEST_CATEGORY)
    note: str = Field("", max_length=LONGEST_NOTE)
    in_fact_right: bool = False

    @property
    def key(self) -> tuple[str, str, str]:
        """The error that the label is about."""
        return self.pair, self.word, self.prediction


class Labels(BaseModel):
    """A set of labels in memory: a labels file's contents, or a visitor's unsaved labels."""

    format: int = FORMAT
    labels: list[Label] = []

    def read(self) -> list[Label]:
        """Return all the labels."""
        return self.labels

    def change(self, pair: str, word: str, prediction: str, **fields: Any) -> None:
        """Change only the given fields of a label, so that two tabs do not undo each other."""
        blank = Label(pair=pair, word=word, prediction=prediction)
        by_key = {label.key: label for label in self.labels}
        try:
            label = Label(**dict(by_key.get(blank.key, blank)) | fields)
        except ValidationError as error:
            raise InputError(
                f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}."
            ) from None
        by_key[blank.key] = label
        self.labels = [x for x in by_key.values() if x != blank]


class SavedLabels:
    """A run's labels, kept in the workspace under the run's id."""

    def __init__(self, run: RunFolder):
        self.run, self.path = run, home() / "labels" / f"{run.record().id}.json"

    def read(self) -> list[Label]:
        """Return all the labels, as they are on disk now."""
        return self._load().labels

    def change(self, pair: str, word: str, prediction: str, **fields: Any) -> None:
        """Change the given fields of a label, and save it."""
        with self._editing() as labels:
            labels.change(pair, word, prediction, **fields)

    def merge(self, others: Labels) -> None:
        """Add labels that came with a zip. Where an error has a label already, that one stays."""
        with self._editing() as labels:
            labelled = {label.key for label in labels.labels}
            labels.labels += [label for label in others.labels if label.key not in labelled]

    @contextmanager
    def _editing(self) -> Iterator[Labels]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock")):
            labels = self._load()
            yield labels
            write_atomically(self.path, labels.model_dump_json(indent=1).encode())
            if self.run.path.parent == DEMO_RUNS:
                _keep_demo(self.run)

    def _load(self) -> Labels:
        path = self.path if self.path.exists() else _inherited_labels(self.run) or self.path
        return parse_labels(path.read_bytes(), str(path)) if path.exists() else Labels()


def parse_labels(content: bytes, place: str) -> Labels:
    """Read the JSON of a labels file. `place` names it in messages."""
    try:
        labels = Labels.model_validate_json(content)
    except ValidationError as error:
        raise InputError(f"The labels in {place} are damaged, and are left as they are.") from error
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
    """Copy a labelled demo run into the workspace, since a later release may replace it."""
    copy = RunFolder(home() / "labelled" / kept_name(demo))
    if copy.record_file.exists():
        return
    for name, path in demo.portable_files().items():
        with replacing(copy.path / name) as draft:
            shutil.copyfile(path, draft)
