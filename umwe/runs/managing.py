"""Renaming, deleting and sharing runs."""

import hashlib
from contextlib import suppress
from pathlib import Path

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.files.atomic import check_absent, write_atomically
from umwe.runs.finding import demo_runs, remove
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.workspace.library import check_name
from umwe.workspace.store import home


def is_in_workspace(run: RunFolder) -> bool:
    return run.path.parent == (home() / "runs").resolve()


def rename(run: RunFolder, name: str) -> RunFolder:
    _check_changeable(run)
    if check_name(name) in (demo.name for demo in demo_runs()):
        raise InputError(f"{name} is a demo run's name. Choose another.")
    check_absent(path := run.path.with_name(name))
    was_shared = is_shared(run)
    run.path.rename(path)
    share(run, False)
    share(renamed := RunFolder(path), was_shared)
    return renamed


def delete(run: RunFolder) -> None:
    """Its labels stay, so that they are there again if the run is imported."""
    _check_changeable(run)
    share(run, False)
    remove(run)


def share(run: RunFolder, shared: bool) -> None:
    """Visitors see that very run, and no other that later takes its folder."""
    if shared:
        write_atomically(_note_for(run), f"{run.record().id} {run.path}".encode())
    else:
        _note_for(run).unlink(missing_ok=True)


def is_shared(run: RunFolder) -> bool:
    return any(other.path == run.path for other in shared_runs())


def shared_runs() -> list[RunFolder]:
    runs = []
    for note in sorted((home() / "shared").glob("[!.]*")):
        with suppress(OSError, ValueError):
            identity, _, path = note.read_text(encoding="utf-8").partition(" ")
            if (run := RunFolder(Path(path))).written_record().id == identity:
                runs.append(run)
    return runs


def _note_for(run: RunFolder) -> Path:
    return home() / "shared" / hashlib.sha256(bytes(run.path)).hexdigest()[:32]


def _check_changeable(run: RunFolder) -> None:
    if not is_in_workspace(run):
        what = "a demo run" if run.path.parent == DEMO_RUNS else "not in the workspace"
        raise InputError(f"{run.name} is {what}, so umwe leaves it as it is.")
    try:
        state = run.record().state
    except InputError:  # A damaged run can be deleted too.
        return
    if state in ACTIVE:
        raise InputError(f"The run {run.name} is {state}. Stop it first.")
