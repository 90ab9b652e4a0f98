"""No cached or shipped result outlives the code, or the checkpoint, that it came from."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import umwe
from umwe.analysis import cache, shipped
from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.analysis.projection.replay import replay
from umwe.core.fingerprint import PACKAGE
from umwe.data.bundled import ASSETS
from umwe.data.dictionaries.collection import Gold
from umwe.runs.folder import RunFolder
from umwe.workspace import reading

RANKS = np.arange(1000) % 7


@pytest.fixture
def new_home(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))


def test_an_edit_to_the_scorer_reaches_cached_runs_and_the_demo(small_run, tmp_path):
    """The copy of the package shares this workspace, whose cache holds the small run's scores."""
    small_run.evaluate()
    copy = shutil.copytree(PACKAGE, tmp_path / "umwe", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "assets").symlink_to(ASSETS)
    with (copy / "analysis/evaluation/accuracy.py").open("a", encoding="utf-8") as source:
        source.write("def ranks_of(*args, **options): raise RuntimeError('the new scorer')\n")
    for run in (small_run.folder.path, "demo"):
        done = subprocess.run(
            [sys.executable, "-m", "umwe", "evaluate", run],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            encoding="utf-8",
        )
        assert "the new scorer" in done.stderr


@pytest.mark.parametrize(("changed", "computed"), [(1, [0]), (30, [0, 1, 2])])
def test_changed_code_uses_shipped_results_only_if_the_first_agrees(
    changed, computed, new_home, monkeypatch
):
    monkeypatch.setattr(shipped, "read", lambda key: {"ranks": RANKS})
    monkeypatch.setattr(shipped, "checked_against_this_code", lambda: False)
    calls = []

    def ask(number):
        def compute():
            calls.append(number)
            # The second result is the same under the new code, which must not clear the third.
            return {"ranks": RANKS + (np.arange(1000) < changed) * (number != 1)}

        return cache.on_disk(("ranks", number), compute)["ranks"]

    last = [ask(number) for number in range(3)][-1]
    assert calls == computed
    assert np.array_equal(last, RANKS) == (computed == [0])


@pytest.mark.parametrize(
    ("stored", "computed", "same"),
    [
        (RANKS, np.delete(RANKS, 3), True),
        (RANKS, RANKS[:-20], False),
        (RANKS, (RANKS + 1) % 7, False),
        (RANKS, RANKS.astype(str), False),
        (np.array([1, 0]), np.array([1, 1]), False),
        (np.array([70.2, np.nan]), np.array([70.25, np.nan]), True),
        (np.array([70.2, np.nan]), np.array([71.2, np.nan]), False),
    ],
)
def test_rounding_is_told_from_a_changed_result(stored, computed, same):
    assert shipped.agree({"x": stored}, {"x": computed}) == same


def test_a_damaged_cache_file_is_computed_again(new_home):
    cache.to_disk(("ranks", "torn"), {"ranks": RANKS})
    (path,) = cache.cache_folder().glob("*.npz")
    path.write_bytes(path.read_bytes()[:100])
    assert len(cache.on_disk(("ranks", "torn"), lambda: {"ranks": RANKS[:5]})["ranks"]) == 5


def test_a_parsed_file_is_read_again_by_new_code(shuffled, new_home, monkeypatch):
    reads, read_vectors = [], reading.read_vectors
    monkeypatch.setattr(reading, "WORTH_REMEMBERING", 0)
    monkeypatch.setattr(
        reading, "read_vectors", lambda *a, **k: reads.append(a) or read_vectors(*a, **k)
    )
    for fingerprint, expected in (("old", 1), ("old", 1), ("new", 2)):
        monkeypatch.setattr(reading, "code_fingerprint", lambda found=fingerprint: found)
        umwe.inspect(shuffled)
        assert len(reads) == expected


def test_a_restarted_game_shows_its_own_curve_and_replay(small_run, tmp_path):
    """A restart writes other maps under the same run id and checkpoint names."""
    run = RunFolder(shutil.copytree(small_run.folder.path, tmp_path / "run"))
    played = [event.checkpoint for event in run.events() if event.phase == "mat"]
    first, *_, last = filter(None, played)
    accuracy, frames = checkpoint_accuracy(run, last, Gold()), replay(run, Gold())
    place = [event.checkpoint for event in frames.events].index(last)

    shutil.copy(run.checkpoint_file(first), run.checkpoint_file(last))
    restarted = checkpoint_accuracy(run, last, Gold())
    assert restarted == checkpoint_accuracy(run, first, Gold()) != accuracy
    np.testing.assert_array_equal(replay(run, Gold()).coordinates[place], frames.coordinates[0])
