"""Rename and delete the workspace's runs, and choose which runs the app's visitors see."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS
from umwe.data.files.atomic import check_absent, write_atomically
from umwe.runs.finding import demo_runs, runs_folder
from umwe.runs.folder import ACTIVE, RunFolder, RunGone
from umwe.runs.lifecycle import changing_runs, finish_deletions, remove_run
from umwe.workspace.library import check_name
from umwe.workspace.store import home

FORMER_NAMES = "former-names.json"


def is_in_workspace(run: RunFolder) -> bool:
    """Tell whether the run is one that umwe may rename and delete."""
    return run.path.parent == runs_folder().resolve()


def rename(run: RunFolder, name: str) -> RunFolder:
    """Move a workspace run to a new name, and return it there."""
    with changing_runs():
        _check_changeable(run)
        if check_name(name) in (demo.name for demo in demo_runs()):
            raise InputError(f"{name} is a demo run's name. Choose another.")
        finish_deletions(runs_folder())
        renamed = RunFolder(run.path.with_name(name))
        check_absent(renamed.path)
        if is_shared(run):  # First, so that it is shared under either name if we are killed.
            _write_sharing_note(renamed.path, run.record().identity)
            former = former_names() | {run.name: run.record().identity}
            write_atomically(home() / FORMER_NAMES, json.dumps(former).encode())
        try:
            run.path.rename(renamed.path)
        except PermissionError as error:  # On Windows, while its vectors are mapped.
            raise InputError(
                f"The run {run.name} is in use or read-only, and keeps its name. "
                "Close the programs that have it open, and try again."
            ) from error
        _sharing_note(run.path).unlink(missing_ok=True)
    renamed.follow(run)
    return renamed


def former_names() -> dict[str, str]:
    """Return the identity of each run that was renamed while shared, by the name in old links."""
    path = home() / FORMER_NAMES
    with suppress(OSError, ValueError):
        return dict(json.loads(path.read_bytes()))
    return {}


def delete(run: RunFolder) -> None:
    """Delete a workspace run. Its labels stay, and are there again if the run is imported."""
    with changing_runs():
        _check_changeable(run)
        remove_run(run)
        _sharing_note(run.path).unlink(missing_ok=True)
        finish_deletions(runs_folder())


def share(run: RunFolder, shared: bool) -> None:
    """Let visitors see this very run, and no other that later takes its folder; or stop that."""
    identity = run.record().identity
    if shared:
        _write_sharing_note(run.path, identity)
    else:
        _sharing_note(run.path).unlink(missing_ok=True)


def is_shared(run: RunFolder) -> bool:
    """Tell whether visitors may see the run."""
    return any(other.path == run.path for other in shared_runs())


def shared_runs() -> list[RunFolder]:
    """List the runs that visitors may see."""
    runs = []
    for note in sorted((home() / "shared").glob("[!.]*")):
        with suppress(OSError, ValueError):
            identity, _, path = note.read_text(encoding="utf-8").partition(" ")
            run = RunFolder(Path(path))
            if run.written_record().identity == identity:
                runs.append(run)
    return runs


def _sharing_note(path: Path) -> Path:
    return home() / "shared" / hashlib.sha256(bytes(path)).hexdigest()[:32]


def _write_sharing_note(path: Path, identity: str) -> None:
    write_atomically(_sharing_note(path), f"{identity} {path}".encode())


def _check_changeable(run: RunFolder) -> None:
    if not is_in_workspace(run):
        what = "a demo run" if run.path.parent == DEMO_RUNS else "not in the workspace"
        raise InputError(f"{run.name} is {what}, so umwe leaves it as it is.")
    try:
        state = run.record().state
    except RunGone:
        raise
    except InputError:  # A damaged run can be deleted too.
        return
    if state in ACTIVE:
        raise InputError(f"The run {run.name} is {state}. Stop it first.")
