"""Finding runs, and naming new ones."""

import os
from itertools import count
from pathlib import Path

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.runs.folder import RunFolder
from umwe.runs.store import home

DEMO = "demo"


def demo_runs() -> list[RunFolder]:
    return sorted(_runs_in(DEMO_RUNS), key=lambda run: run.name)


def workspace_runs() -> list[RunFolder]:
    """Newest first."""
    return sorted(_runs_in(home() / "runs"), key=lambda run: -run.record_file.stat().st_mtime)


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


def claim(path: Path) -> RunFolder:
    """Of two launches into one folder, only one can create its log."""
    check_free(path)
    folder = RunFolder(path)
    try:
        path.mkdir(parents=True, exist_ok=True)
        folder.log_file.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"A run cannot be made in {path}: {error.strerror}.") from error
    return folder


def claim_in_workspace(stem: str) -> RunFolder:
    runs = home() / "runs"
    runs.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        try:
            (runs / f"{stem}-{number}").mkdir()
        except FileExistsError:
            continue
        return claim(runs / f"{stem}-{number}")
    raise AssertionError


def _runs_in(parent: Path) -> list[RunFolder]:
    return [RunFolder(path.parent) for path in parent.glob("*/run.json")]
