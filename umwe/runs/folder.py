"""A run is a folder. One trainer writes it; anyone may read it, at any moment."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from pydantic import ValidationError

from umwe.core.choices import Pair, pair_name, split_pair
from umwe.core.errors import InputError
from umwe.core.linalg import Rows
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.files.atomic import write_atomically
from umwe.data.files.tensors import pack, read_tensors
from umwe.data.vectors.stored import load_vocabulary
from umwe.runs.record import FORMAT, Event, Record
from umwe.workspace.store import find_bundled, is_intact, stored_name

ACTIVE = ("queued", "running")
VANISHED = "The trainer ended without a word: it was killed, or ran out of memory or power."
# What a run consists of. Anything else in its folder is the user's, and is never touched.
CONTENTS = re.compile(
    r"run\.json|metrics\.jsonl|(maps|base|seeds|state|checkpoints/\d+|vectors/[0-9a-f]{64})\.safetensors"
    r"|(checkpoints|replay)\.safetensors|checkpoint-accuracy\.json"
)
HOUSEKEEPING = re.compile(
    r"trainer\.(log|reserve)|(trainer|launcher|reader)\.lock|stop|(\w+/)?\.[0-9a-f]{32}\.draft"
)


class RunFolder:
    def __init__(self, path: Path):
        self.path = path.resolve()
        self.name = self.path.name
        self.record_file = self.path / "run.json"
        self.metrics_file = self.path / "metrics.jsonl"
        self.maps_file = self.path / "maps.safetensors"
        self.base_file = self.path / "base.safetensors"
        self.seeds_file = self.path / "seeds.safetensors"
        self.state_file = self.path / "state.safetensors"
        self.reserve_file = self.path / "trainer.reserve"
        self.log_file = self.path / "trainer.log"
        self.stop_file = self.path / "stop"
        self.vectors = self.path / "vectors"
        self.checkpoints = self.path / "checkpoints"
        # A bundled run has all its checkpoints in one file, or only a record of what they showed.
        self.packed_checkpoints_file = self.path / "checkpoints.safetensors"
        self.recorded_replay_file = self.path / "replay.safetensors"
        self.recorded_accuracy_file = self.path / "checkpoint-accuracy.json"

    def lock(self, holder: str = "trainer") -> FileLock:
        """The launcher holds one of its own until the trainer has taken over."""
        return FileLock(self.path / f"{holder}.lock")

    def record(self) -> Record:
        """As it stands now. A run whose trainer no longer holds the lock has stopped."""
        record = self.written_record()
        if record.state not in ACTIVE:
            return record
        try:
            # Readers take turns, so that none mistakes another's glance for a trainer.
            with (
                self.lock("reader").acquire(timeout=5, poll_interval=0.002),
                self.lock("launcher").acquire(timeout=0),
                self.lock().acquire(timeout=0),
            ):
                record = self.written_record()  # The trainer may have just finished.
        except Timeout:
            return record
        except OSError:  # A read-only copy, which no trainer can be writing.
            pass
        if record.state in ACTIVE:
            return record.model_copy(update={"state": "stopped", "error": VANISHED})
        return record

    def files(self, kind: re.Pattern[str] = CONTENTS) -> dict[str, Path]:
        inner = (
            path
            for part in (self.checkpoints, self.vectors)
            if not part.is_symlink()
            for path in part.glob("*")
        )
        names = {p.relative_to(self.path).as_posix(): p for p in [*self.path.glob("*"), *inner]}
        return {name: path for name, path in sorted(names.items()) if kind.fullmatch(name)}

    def write_record(self, record: Record) -> None:
        write_atomically(self.record_file, record.model_dump_json(indent=1).encode() + b"\n")

    def events(self) -> list[Event]:
        log = self.metrics_file.read_bytes() if self.metrics_file.exists() else b""
        *whole, _unfinished = log.split(b"\n")
        try:
            return [Event.model_validate_json(line) for line in whole]
        except ValidationError as error:
            raise InputError(f"The run {self.name} has a damaged metrics.jsonl.") from error

    @property
    def has_checkpoints(self) -> bool:
        """Tell whether the maps of the run's checkpoints were kept."""
        return self.checkpoints.exists() or self.packed_checkpoints_file.exists()

    def checkpoint_file(self, name: str) -> Path:
        """Return the file that holds a checkpoint, alone or packed with all the others."""
        if self.packed_checkpoints_file.exists():
            return self.packed_checkpoints_file
        return self.checkpoints / f"{name}.safetensors"

    def vectors_file(self, sha256: str) -> Path:
        own = self.vectors / stored_name(sha256)
        if found := own if is_intact(own, sha256) else find_bundled(sha256):
            return found
        raise InputError(
            f"The run {self.name} has a missing, damaged or changed file: vectors/{own.name}."
        )

    def vocabulary(self, record: Record, language: str, rows: int | None = None) -> Vocabulary:
        given = record.inputs[language]
        spelling = Spelling(language, given.keep_case)
        return load_vocabulary(self.vectors_file(given.sha256), spelling, rows)

    def seeds(self) -> dict[Pair, Rows]:
        """The (2, pairs) rows that training was given to start from."""
        stored = read_tensors(self.seeds_file) if self.seeds_file.exists() else {}
        return {split_pair(name): rows.astype(np.int64) for name, rows in stored.items()}

    def request_stop(self) -> None:
        """The trainer looks for this file, so no signal can reach a process that is not ours."""
        self.stop_file.touch()

    def written_record(self) -> Record:
        try:
            fields = json.loads(self.record_file.read_bytes())
            if (version := fields["format"]) <= FORMAT:
                return Record.model_validate(fields)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"The run {self.name} has a missing or damaged run.json.") from error
        raise InputError(
            f"The run {self.name} has format {version}, and this umwe reads up to {FORMAT}. "
            "Upgrade umwe."
        )


def pack_seeds(seeds: Mapping[Pair, Rows]) -> bytes:
    return pack(
        {
            pair_name(*pair): rows.astype(np.min_scalar_type(rows.max()))
            for pair, rows in seeds.items()
        }
    )
