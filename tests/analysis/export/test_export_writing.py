import json
import subprocess
import sys

import pytest

import umwe
from umwe.data.vectors import writer

KILLED_AFTER_ONE_FILE = """
import os, sys, umwe
from umwe.data.vectors import writer

write = writer._write
writer._write = lambda *arguments: (write(*arguments), os._exit(9))
umwe.load_run("demo").export(sys.argv[1], words=9)
"""


def test_two_exports_into_one_folder_leave_one_pairs_files(tmp_path, monkeypatch):
    run, write = umwe.load_run("demo-direct"), writer._write

    def let_another_export_overtake(*arguments):
        monkeypatch.setattr(writer, "_write", write)
        run.export(tmp_path / "both", source="en", target="fr", words=9)
        write(*arguments)

    monkeypatch.setattr(writer, "_write", let_another_export_overtake)
    with pytest.raises(umwe.InputError, match="already exists"):
        run.export(tmp_path / "both", source="en", target="de", words=9)
    run.export(tmp_path / "alone", source="en", target="fr", words=9)
    both, alone = (
        {p.name: p.read_bytes() for p in (tmp_path / x).iterdir()} for x in ("both", "alone")
    )
    assert both == alone
    assert json.loads(both["umwe-export.json"])["files"] == ["en.vec", "fr.vec"]


def test_a_killed_export_leaves_no_file_and_can_be_repeated(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED_AFTER_ONE_FILE, tmp_path]).returncode == 9
    assert not list(tmp_path.glob("[!.]*"))
    paths = umwe.load_run("demo").export(tmp_path, words=9)
    assert set(tmp_path.iterdir()) == {*paths, tmp_path / "umwe-export.json"}
