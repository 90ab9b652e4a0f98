import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from kills import history, kill_and_resume

import umwe
from umwe.core.config import configure
from umwe.runs import finding as workspace
from umwe.runs.managing import shared_runs
from umwe.runs.starting.plan import make_plan
from umwe.training.__main__ import _explain
from umwe.ui.train import launcher

STORED = Path(__file__).parents[1] / "fixtures" / "format-1"
SMALL = {"languages": ["es", "pt"], "max_vocab": 4000}


def test_a_killed_trainer_leaves_a_run_that_resumes_to_the_same_result(small_run, tmp_path):
    run, phases = kill_and_resume(
        tmp_path, 4, 0.7 * small_run.status()["seconds"], random.Random(1), **SMALL
    )
    assert phases
    assert history(run) == history(small_run)


@pytest.mark.skipif(sys.platform == "win32", reason="no limit on the size of files")
def test_a_full_disk_is_named_and_the_run_resumes_once_there_is_room(small_run, cli, tmp_path):
    limited = (
        "import resource as r, umwe.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (2**19, 2**19)); c.main()"
    )
    run = umwe.train(out=tmp_path, wait=False, **SMALL)
    run.stop()
    with pytest.raises(umwe.TrainingError, match="stopped"):
        run.wait()
    done = subprocess.run(
        [sys.executable, "-c", limited, "resume", tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, "disk is full" in done.stderr) == (1, True)
    assert "disk is full" in run.status()["error"]
    cli("resume", tmp_path)
    assert history(run) == history(small_run)


def test_running_out_of_memory_is_named():
    with pytest.raises(RuntimeError) as raised:
        torch.empty(2**60, dtype=torch.uint8)
    assert "out of memory" in _explain(raised.value)


def test_changed_vectors_are_named_and_other_runs_still_work(small_run, cli, tmp_path):
    shutil.copytree(small_run.path, tmp_path / "run")
    for path in (tmp_path / "run/vectors").iterdir():
        path.write_bytes(path.read_bytes()[:-1] + b"!")
    assert (
        "changed file"
        in cli("translate", tmp_path / "run", "agua", "--from", "es", "--to", "pt", expect=2).stderr
    )
    assert len(small_run.translate("agua", "es"))


def test_a_double_click_starts_one_run_and_further_runs_queue(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    monkeypatch.setattr(launcher, "full_rights", lambda: True)

    def click(seed):
        config = configure({"steps": 10**7, "early_stop": False}, max_vocab=1000, seed=seed)
        return umwe.Run(launcher.launch([make_plan(["es", "pt"], config)]))

    try:
        with ThreadPoolExecutor() as pool:
            first, again = pool.map(click, [0, 0])
        assert first.path == again.path
        assert click(1).status()["state"] == "queued"
        for change in (first.delete, first.resume, lambda: first.rename("other")):
            with pytest.raises(umwe.InputError, match=r"Stop it first|still training"):
                change()
    finally:
        for run in workspace.workspace_runs():
            run.request_stop()


def test_renaming_and_deleting_touch_only_the_run(small_run, tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    for name in ("a", "b"):
        shutil.copytree(small_run.path, tmp_path / "runs" / name)
    (tmp_path / "runs/a/notes.txt").write_text("mine", encoding="utf-8")
    run = umwe.load_run("a")
    run.share()
    for name in ("b", "demo", "../a", ""):
        with pytest.raises(umwe.InputError):
            run.rename(name)
    run = run.rename("c")
    assert [shared.name for shared in shared_runs()] == ["c"]
    run.delete()
    assert ([path.name for path in run.path.iterdir()], shared_runs()) == (["notes.txt"], [])
    for other in (umwe.load_run("demo"), small_run):
        with pytest.raises(umwe.InputError, match="leaves it"):
            other.delete()


@pytest.fixture
def rebuilt_assets(monkeypatch, tmp_path):
    """As after a release with other vectors and demo runs."""

    def rebuild():
        monkeypatch.setattr(workspace, "DEMO_RUNS", tmp_path / "none")
        monkeypatch.setattr("umwe.runs.folder.find_bundled", lambda sha256: None)
        monkeypatch.setattr("umwe.analysis.cache.SHIPPED", tmp_path / "none")

    return rebuild


def test_a_workspace_of_format_1_opens_whole(tmp_path, monkeypatch, rebuilt_assets):
    monkeypatch.setenv("UMWE_HOME", str(shutil.copytree(STORED, tmp_path / "home")))
    rebuilt_assets()
    run = umwe.load_run("kept")
    assert run.translate("gobierno", "es", "pt")["translation"][0] == "governo"
    assert len(run.folder.events()) > 3
    wrong = run.errors("es", "pt", "mine").wrong
    labelled = wrong[wrong["category"] != ""]
    assert labelled[
        ["word", "prediction", "category", "note", "in_fact_right"]
    ].to_numpy().tolist() == [["gobierno", "governo", "sinónimo", "=1+1", True]]
    assert umwe.inspect("pt.small")["words"] == 1000


def test_labels_on_a_demo_run_keep_their_predictions_after_an_upgrade(
    tmp_path, monkeypatch, rebuilt_assets
):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    errors = umwe.load_run("demo").errors("es", "pt")
    first = errors.wrong.iloc[0]
    errors.label(first["word"], note="seen")
    assert not workspace.workspace_runs()
    rebuilt_assets()
    (kept,) = workspace.workspace_runs()
    assert (
        umwe.Run(kept).translate(first["word"], "es", "pt")["translation"][0] == first["prediction"]
    )
    assert umwe.Run(kept).errors("es", "pt").wrong.iloc[0]["note"] == "seen"
