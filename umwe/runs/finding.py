"""Find runs: the demo runs, those in the workspace, and one by its name or folder."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.workspace.store import home

DEMO = "demo"


def runs_folder() -> Path:
    """Return the workspace's folder of runs."""
    return home() / "runs"


def demo_run(name: str) -> RunFolder:
    """Open a run that ships with umwe."""
    return RunFolder(DEMO_RUNS / name)


def demo_runs() -> list[RunFolder]:
    """List the runs that ship with umwe, by name."""
    return sorted(runs_in(DEMO_RUNS), key=lambda run: run.name)


def workspace_runs() -> list[RunFolder]:
    """List the user's runs, newest first, then earlier releases' demo runs that have labels."""
    labelled = runs_in(home() / "labelled")
    current = set(map(kept_name, demo_runs())) if labelled else set()
    retired = [run for run in labelled if run.name not in current]
    return runs_in(runs_folder()) + retired


def active(runs: Iterable[RunFolder]) -> list[RunFolder]:
    """Return those of the runs that are queued or running."""
    found = []
    for run in runs:
        with suppress(InputError):  # A damaged or deleted run holds up nothing.
            if run.record().state in ACTIVE:
                found.append(run)
    return found


def kept_name(demo: RunFolder) -> str:
    """Return the name of the copy that is kept of a demo run once it has labels."""
    return f"{demo.name}-{demo.record().id[:8]}"


def find_run(name: str | os.PathLike[str]) -> RunFolder:
    """Open the run in this folder if there is one, else the workspace or demo run of this name."""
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


def runs_in(parent: Path) -> list[RunFolder]:
    """List the runs in a folder, newest first."""
    changed = {}
    for path in parent.glob("*/run.json"):
        with suppress(OSError):  # It may be deleted at this very moment.
            changed[path.parent] = path.stat().st_mtime
    return [RunFolder(path) for path in sorted(changed, key=lambda path: -changed[path])]
