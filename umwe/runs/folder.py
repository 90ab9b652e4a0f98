"""Read a run's folder. One trainer writes it, and anyone may read it at any moment."""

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
from umwe.runs.migrations import FORMAT, migrate
from umwe.runs.record import Event, Record
from umwe.workspace.store import find_bundled, is_intact, stored_name

ACTIVE = ("queued", "running")
VANISHED = "The trainer ended without a word: it was killed, or ran out of memory or power."
# What a run consists of. Anything else in its folder is the user's, and is never touched.
CONTENTS = re.compile(
    r"run\.json|metrics\.jsonl|(maps|base|seeds|state|checkpoints/\d+|vectors/[0-9a-f]{64})\.safetensors"
    r"|(checkpoints|replay)\.safetensors|(checkpoint-accuracy|entries)\.json"
)
# Logs, locks and drafts: deleted with the run, but not copied with it.
HOUSEKEEPING = re.compile(
    r"trainer\.(log|reserve)|(trainer|launcher|reader)\.lock|stop|(\w+/)?\.[0-9a-f]{32}\.draft"
)


class RunGone(InputError):
    """A run is no longer in the folder where it was opened."""


class RunFolder:
    """One run's files.

    It stands for the run that it first finds in the folder. If that run is later renamed or
    deleted, it raises RunGone, and never turns to another run that has taken the folder.
    """

    def __init__(self, path: Path, name: str | None = None):
        self.path = path.resolve()
        self.name = name or self.path.name
        self._identity: str | None = None
        self.record_file = self.path / "run.json"
        self.metrics_file = self.path / "metrics.jsonl"
        self.maps_file = self.path / "maps.safetensors"
        self.base_file = self.path / "base.safetensors"
        self.seeds_file = self.path / "seeds.safetensors"
        self.entries_file = self.path / "entries.json"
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

    def follow(self, moved: "RunFolder") -> None:
        """Stand for the run that `moved` stood for, which has been moved to this folder."""
        self._identity = moved._identity

    def lock(self, holder: str = "trainer") -> FileLock:
        """Return one of the run's locks: the "trainer"'s, the "launcher"'s or the "reader"'s.

        The launcher holds its lock from queueing the run until the trainer has taken over.
        """
        return FileLock(self.path / f"{holder}.lock")

    def record(self) -> Record:
        """Return the record, with the state "stopped" if its trainer has vanished."""
        record = self.written_record()
        if record.state not in ACTIVE:
            return record
        try:
            # Readers take turns, so that none mistakes another reader's lock for a trainer's.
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
        """List the run's files of one kind, by their paths within the folder."""
        subfolders = [part for part in (self.checkpoints, self.vectors) if not part.is_symlink()]
        paths = (path for part in (self.path, *subfolders) for path in part.glob("*"))
        names = {
            path.relative_to(self.path).as_posix(): path for path in paths if not path.is_dir()
        }
        return {name: path for name, path in sorted(names.items()) if kind.fullmatch(name)}

    def portable_files(self) -> dict[str, Path]:
        """List the files that a copy needs, with any bundled vectors. run.json comes last."""
        hashes = {given.sha256 for given in self.record().inputs.values()}
        files = self.files() | {f"vectors/{stored_name(h)}": self.vectors_file(h) for h in hashes}
        return dict(sorted(files.items(), key=lambda item: item[0] == "run.json"))

    def write_record(self, record: Record) -> None:
        """Replace run.json in one step."""
        write_atomically(self.record_file, record.model_dump_json(indent=1).encode() + b"\n")

    def events(self) -> list[Event]:
        """Return the events logged so far, without a last line that is still being written."""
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
        """Return the file that holds the vectors with this hash, after checking it."""
        own = self.vectors / stored_name(sha256)
        found = own if is_intact(own, sha256) else find_bundled(sha256)
        if found:
            return found
        raise InputError(
            f"The run {self.name} has a missing, damaged or changed file: vectors/{own.name}."
        )

    def vocabulary(self, record: Record, language: str, rows: int | None = None) -> Vocabulary:
        """Load a language's first `rows` words and vectors."""
        given = record.inputs[language]
        spelling = Spelling(language, given.keep_case)
        return load_vocabulary(self.vectors_file(given.sha256), spelling, rows)

    def seeds(self) -> dict[Pair, Rows]:
        """Return the word pairs that the run started from, as (2, pairs) vocabulary rows."""
        stored = read_tensors(self.seeds_file) if self.seeds_file.exists() else {}
        return {split_pair(name): rows.astype(np.int64) for name, rows in stored.items()}

    def request_stop(self) -> None:
        """Ask the trainer to stop. It looks for a file, so no signal can hit another process."""
        self.stop_file.touch()

    def written_record(self) -> Record:
        """Return the record as run.json has it, without asking whether a trainer is alive."""
        record = self._read_record()
        self._identity = self._identity or record.identity
        if record.identity != self._identity:
            raise RunGone(
                f"The run {self.name} was renamed or deleted, and another run now has its name."
            )
        return record

    def _read_record(self) -> Record:
        try:
            fields = json.loads(self.record_file.read_bytes())
            version = fields["format"]
            if version <= FORMAT:
                return Record.model_validate(migrate(fields))
        except FileNotFoundError as error:
            raise RunGone(f"The run {self.name} was renamed or deleted.") from error
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"The run {self.name} has a damaged run.json.") from error
        raise InputError(
            f"The run {self.name} has format {version}, and this umwe reads up to {FORMAT}. "
            "Upgrade umwe."
        )


def pack_seeds(seeds: Mapping[Pair, Rows]) -> bytes:
    """Return the contents of seeds.safetensors, in the smallest integers that fit."""
    return pack(
        {
            pair_name(*pair): rows.astype(np.min_scalar_type(rows.max()))
            for pair, rows in seeds.items()
        }
    )
