"""Pack a whole run into one zip, as a backup or for another machine, and make a run of it again."""

import os
import shutil
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from umwe.core.errors import DISK_FULL, InputError
from umwe.data.files.opening import UNREADABLE
from umwe.runs.folder import ACTIVE, CONTENTS, RunFolder
from umwe.runs.integrity import check_run
from umwe.runs.lifecycle import create_run, numbered_names
from umwe.runs.record import Record
from umwe.runs.review.labels import Labels, SavedLabels, parse_labels
from umwe.workspace.library import NAME

LABELS = "labels.json"
MOST_FILES = 100_000
LARGEST_TEXT = 2**28
# Vectors and maps hardly compress, so a zip may unpack to ANY_SIZE plus MOST_GROWTH times its size.
MOST_GROWTH, ANY_SIZE = 20, 2**27

Members = Mapping[str, zipfile.ZipInfo]


def write_zip(run: RunFolder, file: IO[bytes], labels: bool = False) -> None:
    """Write the run, its vectors and optionally its labels. A damaged run is refused."""
    state = run.record().state
    if state in ACTIVE:
        raise InputError(f"The run {run.name} is {state}. Wait for it, or stop it first.")
    check_run(run)
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        for name, path in run.portable_files().items():
            if path != run.record_file:
                archive.write(path, f"{run.name}/{name}")
        record = _without_paths(run.record())  # It raises if the run was deleted meanwhile.
        archive.writestr(f"{run.name}/run.json", record.model_dump_json(indent=1))
        if labels:
            content = Labels(labels=SavedLabels(run).read()).model_dump_json(indent=1)
            archive.writestr(f"{run.name}/{LABELS}", content)


def read_zip(path: Path, out: Path | None) -> RunFolder:
    """Make a run from its zip: in `out`, or in the workspace under the name that it had."""
    with opened_zip(path) as (archive, members):
        root = _run_root(path, members)
        inside = {n.removeprefix(root): m for n, m in members.items() if n.startswith(root)}
        name = Path(root).name or path.stem

        def unpack(folder: Path) -> None:
            for file in filter(CONTENTS.fullmatch, inside):
                extract(archive, inside[file], folder / file)
            run = RunFolder(folder, f"in {path.name}")
            check_run(run)
            if LABELS in inside:
                SavedLabels(run).merge(parse_labels(archive.read(inside[LABELS]), path.name))
            record = _without_paths(run.record())
            run.write_record(record.model_copy(update={"copy_id": uuid.uuid4().hex}))

        if NAME.fullmatch(name):
            return create_run(unpack, out, chain([name], numbered_names(name[:72], 2)))
        return create_run(unpack, out, numbered_names("imported"))


def names_in_zip(path: Path) -> set[str]:
    """Return the names of a zip's files, without their folders. For any other file it is empty."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name.replace("\\", "/").rpartition("/")[2] for name in archive.namelist()}
    except UNREADABLE:
        return set()


@contextmanager
def opened_zip(path: Path) -> Iterator[tuple[zipfile.ZipFile, Members]]:
    """Open a zip and list its members by name, unless they escape its folder or are too large."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
            _check_members(path, members)
            yield archive, members
    except (*UNREADABLE, RuntimeError) as error:
        if isinstance(error, OSError) and error.errno in DISK_FULL:  # The zip is not at fault.
            raise
        raise InputError(f"{path.name} cannot be unpacked: {error}.") from error


def extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> None:
    """Unpack one member to `path`, and see that it reaches the disk."""
    path.parent.mkdir(exist_ok=True)
    with archive.open(member) as source, path.open("wb") as file:
        shutil.copyfileobj(source, file, 2**20)
        file.flush()
        os.fsync(file.fileno())


def _without_paths(record: Record) -> Record:
    """Return a copy that names no input file, since a path means nothing on another machine."""
    inputs = {x: given.model_copy(update={"path": None}) for x, given in record.inputs.items()}
    return record.model_copy(update={"inputs": inputs})


def _run_root(path: Path, members: Members) -> str:
    """Return the folder in the zip that holds run.json."""
    roots = [n.removesuffix("run.json") for n in members if n.rpartition("/")[2] == "run.json"]
    if len(roots) != 1:
        raise InputError(f"{path.name} holds {len(roots)} runs, and not one.")
    return roots[0]


def _check_members(path: Path, members: Members) -> None:
    for name in members:
        if name.startswith("/") or ".." in name.split("/") or name[1:2] == ":":
            raise InputError(
                f"{path.name} has a file outside its folder, {name!r}, and is refused."
            )
    sizes = {name: member.file_size for name, member in members.items()}
    texts = [size for name, size in sizes.items() if name.endswith((".json", ".jsonl"))]
    if (
        len(sizes) > MOST_FILES
        or sum(sizes.values()) > ANY_SIZE + MOST_GROWTH * path.stat().st_size
        or max(texts, default=0) > LARGEST_TEXT
    ):
        raise InputError(
            f"{path.name} unpacks to far more than a run does. The limits are {MOST_FILES:,} files "
            f"and {MOST_GROWTH} times the size of the zip."
        )
