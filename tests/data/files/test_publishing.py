import subprocess
import sys
import time
from pathlib import Path

import pytest

from umwe import InputError
from umwe.data.files.publishing import creating, publishing

FILES = ["a", "inner/b", "z"]
KILLED = """
import os, sys
from pathlib import Path
from umwe.data.files import publishing

if sys.argv[3] == "power cut":
    publishing.CLEANER = ""
links, link = int(sys.argv[2]), Path.hardlink_to

def link_or_die(*paths):
    global links
    link(*paths)
    links -= 1
    if not links:
        os._exit(9)

Path.hardlink_to = link_or_die
with publishing.publishing(Path(sys.argv[1])) as draft:
    (draft / "inner").mkdir()
    for name in ("a", "inner/b", "z"):
        (draft / name).write_bytes(b"killed")
    if not links:
        os._exit(9)
"""


def fill(draft, content):
    (draft / "inner").mkdir()
    for name in FILES:
        (draft / name).write_bytes(content)


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def die(folder, links, cause):
    assert subprocess.run([sys.executable, "-c", KILLED, folder, str(links), cause]).returncode == 9


@pytest.mark.parametrize("links", [0, 2, 3])
def test_a_kill_leaves_all_the_files_or_none_with_no_further_command(tmp_path, links):
    (tmp_path / "mine").write_bytes(b"mine")
    die(tmp_path, links, "kill")
    deadline = time.monotonic() + 60
    while any(tmp_path.glob(".*")) and time.monotonic() < deadline:
        time.sleep(0.02)
    expected = dict.fromkeys(FILES if links == len(FILES) else [], b"killed")
    assert contents(tmp_path) == expected | {"mine": b"mine"}


@pytest.mark.parametrize("links", [0, 1, 2, 3])
def test_after_a_power_cut_the_files_are_all_there_or_the_command_can_be_repeated(tmp_path, links):
    (tmp_path / "mine").write_bytes(b"mine")
    die(tmp_path, links, "power cut")
    finished = links == len(FILES)
    with publishing(tmp_path) as draft:
        if not finished:
            fill(draft, b"again")
    expected = dict.fromkeys(FILES, b"killed" if finished else b"again")
    assert contents(tmp_path) == expected | {"mine": b"mine"}


@pytest.mark.parametrize("folder", [".", "new"])
@pytest.mark.parametrize("hard_links", [True, False])
def test_of_two_commands_at_once_one_gets_all_the_names(tmp_path, monkeypatch, folder, hard_links):
    def refuse(*_):
        raise PermissionError

    if not hard_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    with pytest.raises(InputError, match="already exists"), publishing(tmp_path / folder) as slow:
        fill(slow, b"slow")
        with publishing(tmp_path / folder) as quick:
            fill(quick, b"quick")
    assert contents(tmp_path / folder) == dict.fromkeys(FILES, b"quick")
    assert len(contents(tmp_path)) == len(FILES)


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    with pytest.raises(InputError, match="already exists"), creating(tmp_path / "a") as draft:
        draft.write_bytes(b"ours")
        (tmp_path / "a").write_bytes(b"theirs")
    assert contents(tmp_path) == {"a": b"theirs"}


def test_a_place_that_cannot_be_a_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Nothing can be written"), publishing(tmp_path / "file"):
        pass
