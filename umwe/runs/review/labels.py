"""Store a user's labels on a run's translations, by pair, source word and predicted word."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.files.atomic import replacing, write_atomically
from umwe.runs.finding import kept_name, runs_in
from umwe.runs.folder import RunFolder
from umwe.workspace.store import home

FORMAT = 2
KEY = ["pair", "word", "prediction"]
LONGEST_CATEGORY, LONGEST_NOTE, LONGEST_CORRECTION = 100, 5000, 200


class Label(BaseModel):
    """What a user said about one translation."""

    pair: str
    word: str
    prediction: str
    category: str = Field("", max_length=LONGEST_CATEGORY)
    note: str = Field("", max_length=LONGEST_NOTE)
    verdict: Literal["", "right", "wrong"] = ""
    """The user's decision on the prediction. A note alone decides nothing."""
    correction: str = Field("", max_length=LONGEST_CORRECTION)
    """The right translation, if the user has given one for a wrong prediction."""

    @property
    def key(self) -> tuple[str, str, str]:
        """The translation that the label is about."""
        return self.pair, self.word, self.prediction

    @property
    def in_fact_right(self) -> bool:
        """Whether the user judged the prediction to be right."""
        return self.verdict == "right"


class Labels(BaseModel):
    """A set of labels in memory: a labels file's contents, or a visitor's unsaved labels."""

    format: int = FORMAT
    labels: list[Label] = []
    """In the order in which they were last decided."""

    def read(self) -> list[Label]:
        """Return all the labels."""
        return self.labels

    def change(self, pair: str, word: str, prediction: str, **fields: Any) -> None:
        """Change only the given fields of a label, so that two tabs do not undo each other."""
        blank = Label(pair=pair, word=word, prediction=prediction)
        by_key = {label.key: label for label in self.labels}
        try:
            label = Label(**dict(by_key.get(blank.key, blank)) | _consistent(fields, prediction))
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{first['loc'][0]}: {first['msg']}.") from None
        if label.verdict != by_key.get(blank.key, blank).verdict or fields.get("correction"):
            by_key.pop(blank.key, None)
        by_key[blank.key] = label
        self.labels = [x for x in by_key.values() if x != blank]


def _consistent(fields: dict[str, Any], prediction: str) -> dict[str, Any]:
    """Make a change's verdict and correction agree: only a wrong prediction has a correction."""
    if fields.get("correction") == prediction:
        return fields | {"verdict": "right", "correction": ""}
    if fields.get("correction"):
        return fields | {"verdict": "wrong"}
    return fields if fields.get("verdict", "wrong") == "wrong" else fields | {"correction": ""}


class SavedLabels:
    """A run's labels, kept in the workspace under the run's id."""

    def __init__(self, run: RunFolder):
        self.run, self.path = run, home() / "labels" / f"{run.record().id}.json"

    def read(self) -> list[Label]:
        """Return all the labels, as they are on disk now."""
        return self._load().labels

    def change(self, pair: str, word: str, prediction: str, **fields: Any) -> None:
        """Change the given fields of a label, and save it."""
        with self.editing() as labels:
            labels.change(pair, word, prediction, **fields)

    def merge(self, others: Labels) -> None:
        """Add labels that came with a zip. Where an error has a label already, that one stays."""
        with self.editing() as labels:
            labelled = {label.key for label in labels.labels}
            labels.labels += [label for label in others.labels if label.key not in labelled]

    @contextmanager
    def editing(self) -> Iterator[Labels]:
        """Lock the labels for the block to change, and save them unless it raises."""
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


LabelStore = Labels | SavedLabels


def parse_labels(content: bytes, place: str) -> Labels:
    """Read the JSON of a labels file of any format so far. `place` names it in messages."""
    try:
        fields = json.loads(content)
        version = fields.get("format", 1)
        if version == 1:
            # Format 1 had no verdict. Its estimate took every label that was not ticked for wrong.
            for label in fields.get("labels", []):
                label["verdict"] = "right" if label.get("in_fact_right") else "wrong"
        if version <= FORMAT:
            return Labels.model_validate(fields | {"format": FORMAT})
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"The labels in {place} are damaged, and are left as they are.") from error
    raise InputError("These labels are from a newer umwe. Upgrade umwe.")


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
