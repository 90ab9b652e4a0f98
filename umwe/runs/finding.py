"""Finding runs, and naming new ones."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.runs.folder import ACTIVE, HOUSEKEEPING, RunFolder
from umwe.workspace.store import home

DEMO = "demo"


def demo_run(name: str) -> RunFolder:
    return RunFolder(DEMO_RUNS / name)


def demo_runs() -> list[RunFolder]:
    return sorted(runs_in(DEMO_RUNS), key=lambda run: run.name)


def workspace_runs() -> list[RunFolder]:
    """With them, the labelled demo runs of earlier releases."""
    labelled = runs_in(home() / "labelled")
    current = set(map(kept_name, demo_runs())) if labelled else set()
    retired = [run for run in labelled if run.name not in current]
    return runs_in(home() / "runs") + retired


def active(runs: Iterable[RunFolder]) -> list[RunFolder]:
    found = []
    for run in runs:
        with suppress(InputError):  # A damaged or deleted run holds up nothing.
            if run.record().state in ACTIVE:
                found.append(run)
    return found


def kept_name(demo: RunFolder) -> str:
    return f"{demo.name}-{demo.record().id[:8]}"


def find_run(name: str | os.PathLike[str]) -> RunFolder:
    """A folder if one exists, else a workspace or demo run's name."""
    # Unlike pathlib, os.path answers False for a name that no file could have.
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    is_folder = os.path.isdir(path)  # noqa: PTH112
    if is_folder and RunFolder(path).record_file.is_file():
        return RunFolder(path)
    known = workspace_runs() + demo_runs()
    for run in known:
        if run.name == str(name):
            return run
    if is_folder:
        raise InputError(f"{name} is a folder, but not a run: it has no run.json.")
    names = ", ".join(run.name for run in known[:12])
    raise InputError(f"There is no run {str(name)!r}. Give a run's folder, or one of: {names}.")


def check_free(path: Path) -> None:
    if RunFolder(path).record_file.exists():
        raise InputError(f"{path} already holds a run. Choose a new or empty folder.")
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} is not an empty folder. Choose a new or empty folder.")


@contextmanager
def claimed(path: Path | None, stem: str) -> Iterator[RunFolder]:
    """A new run's folder, by default in the workspace. It is undone if the block fails."""
    existed = path is not None and path.exists()
    path = path or _new_in_workspace(stem)
    check_free(path)
    folder = RunFolder(path)
    try:
        path.mkdir(parents=True, exist_ok=True)
        folder.log_file.touch(exist_ok=False)  # Of two launches into one folder, only one can.
    except OSError as error:
        raise InputError(f"A run cannot be made in {path}: {error.strerror}.") from error
    try:
        yield folder
    except BaseException:
        remove(folder, keep_folder=existed)
        raise


def remove(run: RunFolder, keep_folder: bool = False) -> None:
    """Only the run's own files go. A folder that holds others stays."""
    for path in (run.files(HOUSEKEEPING) | run.files()).values():
        path.unlink(missing_ok=True)
    for folder in (run.checkpoints, run.vectors) + (() if keep_folder else (run.path,)):
        with suppress(OSError):
            folder.rmdir()


def runs_in(parent: Path) -> list[RunFolder]:
    """Newest first."""
    changed = {}
    for path in parent.glob("*/run.json"):
        with suppress(OSError):  # It may be deleted at this very moment.
            changed[path.parent] = path.stat().st_mtime
    return [RunFolder(path) for path in sorted(changed, key=lambda path: -changed[path])]


def _new_in_workspace(stem: str) -> Path:
    runs = home() / "runs"
    runs.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        with suppress(FileExistsError):
            (path := runs / f"{stem}-{number}").mkdir()
            break
    return path
