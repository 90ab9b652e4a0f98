import errno
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import umwe
from umwe.runs.finding import workspace_runs
from umwe.runs.review.labels import SavedLabels

KILLED_WHILE_UNPACKING = """
import os, sys, umwe
os.fsync = lambda _: os._exit(9)
umwe.import_run(sys.argv[1], out=sys.argv[2] or None)
"""


def test_a_zip_opens_on_another_machine_under_the_runs_name(kept_zip, tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "elsewhere"))
    umwe.import_run(kept_zip.rename(tmp_path / "download (1).zip"))
    assert umwe.load_run("kept").translate("gobierno", "es")["translation"][0] == "governo"


def test_imports_at_once_get_a_name_each(kept_zip):
    with ThreadPoolExecutor() as pool:
        names = {run.name for run in pool.map(umwe.import_run, [kept_zip] * 3)}
    assert names == {"kept-2", "kept-3", "kept-4"}


@pytest.mark.parametrize("out", ["", "new", "empty"])
def test_a_killed_import_leaves_no_run_and_can_be_repeated(kept_zip, tmp_path, out):
    (tmp_path / "empty").mkdir()
    out = out and str(tmp_path / out)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_UNPACKING, kept_zip, out])
    assert killed.returncode == 9
    assert [run.name for run in workspace_runs()] == ["kept"]
    assert umwe.import_run(kept_zip, out=out or None).status()["state"] == "finished"
    assert not list(tmp_path.rglob("*.draft"))


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("../outside", 1, "outside its folder"),
        ("kept/maps.safetensors", 2**28, "far more"),
        ("kept/maps.safetensors", 100, "damaged maps"),
        ("kept/maps.safetensors", None, "lost its maps"),
        ("kept/vectors/", None, "missing"),
        ("kept/labels.json", 1, "labels in bad.zip are damaged"),
    ],
)
def test_a_bad_zip_is_refused_and_leaves_nothing(kept_zip, tmp_path, name, size, cause):
    bad = tmp_path / "bad.zip"
    with (
        zipfile.ZipFile(kept_zip) as good,
        zipfile.ZipFile(bad, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for member in good.namelist():
            if not member.startswith(name):
                archive.writestr(member, good.read(member))
        if size:
            archive.writestr(name, bytes(size))
    before = set(tmp_path.iterdir())
    with pytest.raises(umwe.InputError, match=cause):
        umwe.import_run(bad, out=tmp_path / "run")
    assert set(tmp_path.iterdir()) == before


def test_a_zip_carries_the_labels_if_asked_and_replaces_none(kept, tmp_path, monkeypatch):
    (original,) = SavedLabels(kept.folder).read()
    with pytest.warns(UserWarning, match="labels are not in the zip"):
        (without,) = kept.export(tmp_path / "without", "zip")
    (labelled,) = kept.export(tmp_path / "with", "zip", labels=True)
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "elsewhere"))
    assert SavedLabels(umwe.import_run(without).folder).read() == []
    labels = SavedLabels(umwe.import_run(labelled).folder)
    assert labels.read() == [original]
    labels.change(*original.key, note="newer")
    assert [x.note for x in SavedLabels(umwe.import_run(labelled).folder).read()] == ["newer"]


def test_a_zip_names_no_path_of_its_machine(kept, tmp_path):
    record = kept.folder.record()
    record.inputs["es"].path = "/private/es.vec"
    kept.folder.write_record(record)
    assert b"/private" not in kept.export(tmp_path, "zip", labels=True)[0].read_bytes()


def test_a_full_disk_is_not_blamed_on_the_zip(kept, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path,) = kept.export(tmp_path / "zips", "zip", labels=True)
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OSError, match="No space"):
        umwe.import_run(path, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()
