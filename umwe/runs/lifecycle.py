"""Create and remove run folders, so that a kill at any moment leaves a whole run or none."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from umwe.core.errors import InputError
from umwe.data.files.publishing import (
    DRAFT_NAME,
    clear_abandoned_drafts,
    draft_folder,
    move_to_new_folder,
    publishing,
)
from umwe.runs.finding import demo_runs, runs_folder
from umwe.runs.folder import HOUSEKEEPING, RunFolder
from umwe.workspace.store import home

# Deleting a run renames its run.json to this, which marks the other files as garbage.
DELETED = "run.deleted"


def changing_runs() -> FileLock:
    """Return the lock that is held while a run is renamed, deleted or put in the queue."""
    return FileLock(home() / "runs.lock", is_singleton=True)


def numbered_names(stem: str, first: int = 1) -> Iterator[str]:
    """Yield STEM-1, STEM-2 and so on, without end."""
    return (f"{stem}-{number}" for number in count(first))


def create_run(fill: Callable[[Path], None], out: Path | None, names: Iterable[str]) -> RunFolder:
    """Let `fill` write a run's files into a draft folder, and publish the result as a run.

    It goes to `out`, or else into the workspace, under the first of the `names` that is free.
    """
    if out is not None:
        check_free(out)
        with publishing(out.resolve(), first="trainer.log", last="run.json") as draft:
            (draft / "trainer.log").touch()
            fill(draft)
        return RunFolder(out)
    finish_deletions(runs_folder())
    demos = {demo.name for demo in demo_runs()}
    with draft_folder(runs_folder()) as draft:
        fill(draft)
        places = (runs_folder() / name for name in names if name not in demos)
        return RunFolder(next(place for place in places if move_to_new_folder(draft, place)))


def check_free(path: Path) -> None:
    """Raise an InputError unless a new run can go to `path`. Clear what a kill has left there."""
    _finish_deletion(path, keep_folder=True)
    clear_abandoned_drafts(path)
    if RunFolder(path).record_file.exists():
        raise InputError(f"{path} already holds a run. Choose a new or empty folder.")
    is_empty_folder = path.is_dir() and all(DRAFT_NAME.fullmatch(x.name) for x in path.iterdir())
    if path.exists() and not is_empty_folder:
        raise InputError(f"{path} is not an empty folder. Choose a new or empty folder.")


def remove_run(run: RunFolder, keep_folder: bool = False) -> None:
    """End a run's existence in one step, and then remove its files. The user's own files stay."""
    with changing_runs():
        run.record_file.replace(run.path / DELETED)
        _finish_deletion(run.path, keep_folder)


def finish_deletions(parent: Path) -> None:
    """Remove the files that earlier deletions of runs in `parent` had to leave."""
    for marker in list(parent.glob(f"*/{DELETED}")):
        _finish_deletion(marker.parent, keep_folder=False)


def _finish_deletion(path: Path, keep_folder: bool) -> None:
    """Remove a deleted run's files. If one resists, the marker stays for a later attempt."""
    run, marker = RunFolder(path), path / DELETED
    if not marker.exists():
        return
    # Windows cannot delete vectors that a viewer still has mapped into memory.
    with changing_runs(), suppress(PermissionError):
        if not marker.exists() or run.record_file.exists():
            return
        for file in (run.files(HOUSEKEEPING) | run.files()).values():
            file.unlink(missing_ok=True)
        _remove_if_empty(run.checkpoints, run.vectors)
        marker.unlink()
        if not keep_folder:
            _remove_if_empty(path)


def _remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
