"""A run as one zip, to carry to another machine."""

import shutil
import zipfile
from pathlib import Path
from typing import IO

from umwe.core.errors import InputError
from umwe.data.files.atomic import replacing
from umwe.data.files.opening import UNREADABLE
from umwe.runs.finding import claimed
from umwe.runs.folder import ACTIVE, CONTENTS, RunFolder
from umwe.workspace.store import stored_name

MOST_FILES = 100_000
LARGEST_TEXT = 2**28
# Vectors and maps hardly compress, so a run is never many times the size of its zip.
MOST_GROWTH, ANY_SIZE = 20, 2**27


def portable_files(run: RunFolder) -> dict[str, Path]:
    """With the bundled vectors that a demo run uses in place. run.json comes last."""
    hashes = {given.sha256 for given in run.record().inputs.values()}
    files = run.files() | {f"vectors/{stored_name(h)}": run.vectors_file(h) for h in hashes}
    return dict(sorted(files.items(), key=lambda item: item[0] == "run.json"))


def write_zip(run: RunFolder, file: IO[bytes]) -> None:
    if (state := run.record().state) in ACTIVE:
        raise InputError(f"The run {run.name} is {state}. Wait for it, or stop it first.")
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        for name, path in portable_files(run).items():
            archive.write(path, f"{run.name}/{name}")


def is_run_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.rpartition("/")[2] == "run.json" for name in archive.namelist())
    except UNREADABLE:
        return False


def read_zip(path: Path, out: Path | None) -> RunFolder:
    """Only a run's own files are unpacked, under names that are checked and not trusted."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(path, archive)
            with claimed(out, "imported") as run:
                for name, member in members.items():
                    with (
                        archive.open(member) as source,
                        replacing(run.path / name) as draft,
                        draft.open("wb") as file,
                    ):
                        shutil.copyfileobj(source, file, 2**20)
                portable_files(run)  # It checks the record, and the vectors' hashes.
                run.events()
    except (*UNREADABLE, RuntimeError) as error:
        raise InputError(f"{path.name} cannot be unpacked: {error}.") from error
    return run


def _members(path: Path, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    everything = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    for name in everything:
        if name.startswith("/") or ".." in name.split("/") or name[1:2] == ":":
            raise InputError(
                f"{path.name} has a file outside its folder, {name!r}, and is refused."
            )
    roots = [n.removesuffix("run.json") for n in everything if n.rpartition("/")[2] == "run.json"]
    if len(roots) != 1:
        raise InputError(f"{path.name} holds {len(roots)} runs, and not one.")
    inside = {n.removeprefix(roots[0]): m for n, m in everything.items() if n.startswith(roots[0])}
    most = ANY_SIZE + MOST_GROWTH * path.stat().st_size
    texts = (m.file_size for name, m in inside.items() if name.endswith((".json", ".jsonl")))
    if (
        len(inside) > MOST_FILES
        or sum(m.file_size for m in inside.values()) > most
        or max(texts) > LARGEST_TEXT
    ):
        raise InputError(
            f"{path.name} unpacks to far more than a run does. The limits are {MOST_FILES:,} files "
            f"and {MOST_GROWTH} times the size of the zip."
        )
    names = sorted(filter(CONTENTS.fullmatch, inside), key=lambda name: name == "run.json")
    return {name: inside[name] for name in names}
