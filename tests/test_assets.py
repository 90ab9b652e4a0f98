"""The bundled runs: their size, their checkpoints, their precomputed results and their labels."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import umwe
from umwe.analysis import shipped
from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.analysis.projection.replay import replay
from umwe.analysis.view import View
from umwe.data.bundled import APP, ASSETS, LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import demo_run, demo_runs
from umwe.runs.folder import RunFolder

BUNDLED = [*demo_runs(), RunFolder(LESSONS / "cut-short")]


def test_the_assets_stay_within_their_budget():
    assert sum(path.stat().st_size for path in ASSETS.rglob("*") if path.is_file()) <= 49 * 2**20
    for run in BUNDLED:
        assert len([path for path in run.path.rglob("*") if path.is_file()]) <= 10


def test_the_shipped_results_are_whole_and_are_what_the_code_computes(tmp_path):
    done = subprocess.run(
        [sys.executable, APP / "scripts/build_results.py", "--check"],
        env=os.environ | {"UMWE_HOME": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("run", BUNDLED, ids=lambda run: run.name)
def test_replays_and_accuracies_need_no_precomputed_result(run, tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    monkeypatch.setattr(shipped, "read", lambda key: None)
    frames = replay(run, Gold())
    assert frames.events == [event for event in run.events() if event.checkpoint]
    assert np.isfinite(frames.coordinates[-1]).all()
    last = list(checkpoint_accuracy(run, frames.events[-1].checkpoint, Gold()).values())
    assert max(last) < 10 if run.name == "cut-short" else np.mean(last) > 50


def test_the_demos_checkpoints_lead_to_its_finished_maps():
    run, rows = demo_run("demo"), slice(100, 1100)

    def nearest(view):
        source, target = view.pair("en", "de")
        words = view.unit_vectors("en", rows, source)
        return (words @ view.unit_vectors("de", slice(3000), target).T).argmax(1)

    (chosen,) = (name for event in run.events() for name in event.chosen)
    *_, last = (event.checkpoint for event in run.events() if event.checkpoint)
    assert np.mean(nearest(View(run, checkpoint=chosen)) == nearest(View(run, "mat"))) > 0.95
    assert np.mean(nearest(View(run, checkpoint=last)) == nearest(View(run))) > 0.75
    assert np.mean(nearest(View(run, checkpoint="0000")) == nearest(View(run))) < 0.05


def test_a_new_demo_starts_with_the_labels_of_the_one_that_it_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    errors = umwe.load_run("demo").errors("es", "pt")
    first, second = errors.wrong["word"][:2]
    errors.label(first, note="before the upgrade")

    # Give what was stored another id, as if an earlier release's demo had been labelled.
    new_id, old_id = demo_run("demo").record().id, "0123456789abcdef" * 2
    (kept,) = (tmp_path / "labelled").glob("demo-*")
    record = kept / "run.json"
    record.write_text(record.read_text("utf-8").replace(new_id, old_id), "utf-8")
    kept.rename(kept.with_name(f"demo-{old_id[:8]}"))
    shutil.move(tmp_path / f"labels/{new_id}.json", tmp_path / f"labels/{old_id}.json")

    def notes(name):
        return set(umwe.load_run(name).errors("es", "pt").labels()["note"])

    assert notes("demo") == {"before the upgrade"}
    umwe.load_run("demo").errors("es", "pt").label(second, note="after it")
    assert notes("demo") == {"before the upgrade", "after it"}
    assert notes(f"demo-{old_id[:8]}") == {"before the upgrade"}
