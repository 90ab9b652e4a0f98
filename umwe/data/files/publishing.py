"""Create new files and folders so that nothing is overwritten and nothing is left half done.

Everything is first built in a hidden draft folder, and then published by an operation that fails
if its target exists. A draft's owner holds a lock in it. A draft whose lock is free was left by a
killed process. A small process that waits beside the owner clears it away at once, and after a
power cut the next command that publishes nearby does.
"""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from umwe.core.errors import DISK_FULL, InputError
from umwe.data.files.atomic import check_absent
from umwe.data.processes import start_python

DRAFT_NAME = re.compile(r"\.[0-9a-f]{32}\.draft")
# Its input ends when the owner does, however that happens. It imports umwe only if it has work.
CLEANER = """
import sys
if not sys.stdin.read():
    from pathlib import Path
    from umwe.data.files.publishing import clear_abandoned_drafts
    clear_abandoned_drafts(Path(sys.argv[1]))
"""


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """Yield a temporary path that becomes the new file `path` if the block succeeds."""
    with publishing(path.parent) as draft:
        check_absent(path)
        yield draft / path.name


@contextmanager
def publishing(folder: Path, first: str = "", last: str = "") -> Iterator[Path]:
    """Yield a draft folder whose files appear in `folder`, all or none, if the block succeeds.

    A folder that is new appears in one step. An existing one gets the files one by one: of two
    commands only one can place the file named `first`, and `last` says that the set is complete.
    """
    is_new = not os.path.lexists(folder)
    parent = folder.parent if is_new else folder
    with _cleared_if_killed(parent), draft_folder(parent) as draft:
        yield draft
        if not is_new:
            _link_all(draft, folder, first, last)
        elif not move_to_new_folder(draft, folder):  # Another command has made it meanwhile.
            with publishing(folder, first, last) as inner:
                for path in list(draft.iterdir()):
                    path.rename(inner / path.name)


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yield an empty, hidden folder under `parent`, which is removed when the block ends."""
    clear_abandoned_drafts(parent)
    holder = parent / f".{uuid.uuid4().hex}.draft"
    try:
        holder.mkdir(parents=True)
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        raise InputError(f"Nothing can be written in {parent}: {error.strerror}.") from error
    try:
        with FileLock(holder / "lock"):
            (holder / "files").mkdir()  # Only now can others tell that the draft has an owner.
            yield holder / "files"
    finally:
        shutil.rmtree(holder, ignore_errors=True)


def move_to_new_folder(draft: Path, folder: Path) -> bool:
    """Rename a draft folder to `folder`. Return False if that name is taken."""
    if os.path.lexists(folder):
        return False
    try:
        draft.rename(folder)
    except OSError:
        if os.path.lexists(folder):
            return False
        raise
    return True


def clear_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts that killed commands left in `folder`, and undo their partial work."""
    for draft in list(folder.glob(".*.draft/files")):
        if not DRAFT_NAME.fullmatch(draft.parent.name):
            continue
        with suppress(OSError):  # A lock's Timeout is an OSError: that draft's owner is alive.
            with FileLock(draft.parent / "lock", timeout=0):
                if not all(_is_linked(draft, folder, name) for name in _file_names(draft)):
                    _unlink_all(draft, folder)
            shutil.rmtree(draft.parent)


@contextmanager
def _cleared_if_killed(folder: Path) -> Iterator[None]:
    """Have the abandoned drafts in `folder` cleared, should this process die inside the block."""
    cleaner = start_python("-c", CLEANER, str(folder.absolute()))
    try:
        yield
    finally:
        cleaner.communicate("done")


def _link_all(draft: Path, folder: Path, first: str, last: str) -> None:
    """Hard-link the draft's files into `folder`. They stay in the draft, as a list to undo by."""
    names = sorted(_file_names(draft), key=lambda name: (name != first, name == last, name))
    check_absent(*(folder / name for name in names))
    moved = []
    try:
        for name in names:
            target = folder / name
            target.parent.mkdir(exist_ok=True)
            try:
                target.hardlink_to(draft / name)
            except OSError:  # Either the name was just taken, or the drive has no hard links.
                check_absent(target)
                moved.append((draft / name).rename(target))
    except BaseException:
        for target in moved:
            target.unlink()
        _unlink_all(draft, folder)
        raise


def _unlink_all(draft: Path, folder: Path) -> None:
    """Take the draft's own files out of `folder` again, with the subfolders that held them."""
    for name in _file_names(draft):
        if _is_linked(draft, folder, name):
            (folder / name).unlink()
    for subfolder in filter(Path.is_dir, draft.iterdir()):
        with suppress(OSError):
            (folder / subfolder.name).rmdir()


def _is_linked(draft: Path, folder: Path, name: str) -> bool:
    """Tell whether the file in `folder` is the draft's own. A symbolic link to it is not."""
    published = folder / name
    return published.exists() and os.path.samestat(published.lstat(), (draft / name).lstat())


def _file_names(draft: Path) -> list[str]:
    return [path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()]
