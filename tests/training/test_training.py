"""Whole runs on real vectors, cut to a few thousand words."""

import shutil
import subprocess
import sys

import numpy as np
import psutil
import pytest
from waiting import wait_until

import umwe
from umwe.core.linalg import polar
from umwe.data.vectors.writer import write_vec
from umwe.runs.starting.launch import gpu_name

pytestmark = pytest.mark.filterwarnings("error::umwe.NotAlignedWarning")
ENDLESS = {"steps": 10**7, "early_stop": False}


def p1(run, pair="es-pt"):
    return run.evaluate().pairs.loc[pair, "p1"]


def test_the_game_alone_aligns_two_languages(small_run):
    languages = small_run.status()["languages"].values()
    assert [(v["aligned"], v["rescued"]) for v in languages] == [(True, False)] * 2
    assert p1(small_run) > 85
    orthogonal = umwe.load_run(small_run.path, "orthogonal").view().alignment
    np.testing.assert_allclose(orthogonal.shared("es"), np.eye(300), atol=1e-4)
    np.testing.assert_allclose(
        orthogonal.shared("pt") @ orthogonal.shared("pt").T, np.eye(300), atol=1e-4
    )


@pytest.mark.filterwarnings("ignore:Did not align")  # With German words, the spelling check fails.
def test_the_same_seed_gives_the_same_run_whatever_the_spelling(small_run, bundled, tmp_path):
    again, other = (umwe.train(["es", "pt"], max_vocab=4000, seed=seed) for seed in (0, 1))
    maps = small_run.folder.maps_file.read_bytes()
    assert again.folder.maps_file.read_bytes() == maps != other.folder.maps_file.read_bytes()

    vectors, runs = bundled("pt", 2000).vectors, []
    for words in (bundled("pt", 2000).words, bundled("de", 2000).words):
        write_vec(tmp_path / "x.vec", words, vectors)
        runs.append(umwe.train({"es": None, "x": tmp_path / "x.vec"}, max_vocab=2000))
    assert runs[0].folder.maps_file.read_bytes() == runs[1].folder.maps_file.read_bytes()


def test_a_failed_first_language_is_named_and_drags_no_other_down(failed_run, small_run):
    status = failed_run.status()
    assert [v["aligned"] for v in status["languages"].values()] == [False, True, True]
    assert any("--start dictionary" in tip for tip in status["advice"])
    with pytest.warns(umwe.NotAlignedWarning):
        pairs = failed_run.evaluate().pairs
    assert pairs["aligned"].to_dict() == (pairs["p1"] > 5).to_dict()
    # Both directions, since seeds alone move one direction's few hundred words by a point.
    assert pairs.loc[["es-pt", "pt-es"], "p1"].mean() > small_run.evaluate().mean_p1 - 1


def test_a_game_cut_short_fails_and_the_rescue_mends_it():
    options = {"max_vocab": 4000, "settings": {"steps": 1}}
    with pytest.warns(umwe.NotAlignedWarning, match="en, fr"):
        assert p1(umwe.train(["en", "fr"], rescue=False, **options), "en-fr") < 5
    rescued = umwe.train(["en", "fr"], **options)
    assert rescued.status()["languages"]["fr"]["rescued"]
    assert p1(rescued, "en-fr") > 55


def test_a_rotated_copy_with_more_dimensions_joins_without_moving_the_others(
    small_run, bundled, tmp_path
):
    spanish = bundled("es", 3000)
    turn = polar(np.random.default_rng(0).normal(size=(300, 320)).astype(np.float32))
    write_vec(tmp_path / "copy.vec", spanish.words, spanish.vectors @ turn)
    run = umwe.train({"copy": tmp_path / "copy.vec"}, extend=small_run, settings={"steps": 500})
    assert run.languages == ["es", "pt", "copy"]
    found = run.translate(spanish.words, "copy", "es", k=1)
    assert (found["word"] == found["translation"]).mean() > 0.99
    for finish in ("orthogonal", "shared-metric"):
        old, new = (umwe.load_run(r.path, finish).view().alignment for r in (small_run, run))
        np.testing.assert_array_equal(new.shared("pt"), np.pad(old.shared("pt"), [(0, 0), (0, 20)]))


def test_identical_spellings_start_a_weakly_supervised_run():
    run = umwe.train(["en", "de"], start="identical", rescue=False, max_vocab=4000)
    assert not any(event.phase == "mat" for event in run.folder.events())
    evaluation = run.evaluate()
    assert evaluation.about["supervision"] == "weakly supervised"
    assert evaluation.pairs.loc["en-de", "p1"] > 55


def test_25_pairs_start_a_run_and_are_not_tested_either_way_round(small_run, tmp_path):
    found = small_run.translate(small_run.view().vocabulary("es").words[200:1000:32], "es", "pt", 1)
    pairs = list(zip(found["word"], found["translation"]))
    files = {"es-pt.txt": pairs, "pt-es.txt": [(b, a) for a, b in pairs] + [("água", "agua")]}
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(map(" ".join, lines)), encoding="utf-8")
    options = {"start": "dictionary", "dictionaries": tmp_path, "max_vocab": 4000}
    run = umwe.train(["es", "pt"], rescue=False, **options)
    assert run.status()["languages"]["pt"]["origin"] == "dictionary"
    assert run.evaluate(tmp_path).pairs["queries"].to_dict() == {"pt-es": 1}
    assert p1(run) > 85

    (tmp_path / "es-pt.txt").write_text("agua água", encoding="utf-8")
    with pytest.raises(umwe.InputError, match="25 are needed"):
        umwe.train(["es", "pt"], **options)


@pytest.mark.parametrize(
    "device",
    [
        "cpu",
        pytest.param(
            "cuda", marks=[pytest.mark.gpu, pytest.mark.skipif(not gpu_name(), reason="no GPU")]
        ),
    ],
)
@pytest.mark.parametrize(("method", "maps"), [("pivot", 4), ("direct", 6), ("supervised", 6)])
def test_each_baseline_aligns_all_its_maps(method, maps, device):
    options = {"max_vocab": 2500, "settings": {"steps": 300}, "device": device}
    run = umwe.train(["it", "es", "pt"], method=method, **options)
    assert len(run.status()["maps"]) == maps
    assert run.evaluate().pairs["p1"].min() > 70
    assert len(run.view().alignment.hops("es", "pt")) == (2 if method == "pivot" else 1)


@pytest.mark.filterwarnings("ignore:On a CPU")
def test_the_paper_preset_refines_by_gradient_and_its_verdict_is_on_its_own_maps():
    settings = {"steps": 4, "check_every": 2, "rounds": 2, "mpsr_steps": 100}
    options = {"preset": "paper", "max_vocab": 2000, "settings": settings, "device": "cpu"}
    with pytest.warns(umwe.NotAlignedWarning):
        assert p1(umwe.train(["es", "pt"], **options)) < 5
    assert p1(umwe.train(["es", "pt"], start="identical", **options)) > 70


def test_a_run_can_be_read_while_it_trains_and_stopped():
    run = umwe.train(["es", "pt"], max_vocab=1000, settings=ENDLESS, wait=False)
    try:
        wait_until(lambda: len(run.folder.events()) > 2)
        assert run.status()["state"] == "running"
        assert run.status()["seconds_left"] > 0
        with pytest.raises(umwe.InputError, match="running"):
            run.translate("casa", "es")
    finally:
        run.stop()
    with pytest.raises(umwe.TrainingError, match="stopped"):
        run.wait()


def test_a_trainer_outlives_its_launcher_and_shows_as_stopped_once_killed(tmp_path):
    script = (
        "import sys, psutil, umwe\n"
        f"umwe.train(['es', 'pt'], sys.argv[1], max_vocab=1000, settings={ENDLESS}, wait=False)\n"
        "assert 'torch' not in sys.modules\n"
        "print(psutil.Process().children()[0].pid)"
    )
    trainer = psutil.Process(int(subprocess.check_output([sys.executable, "-c", script, tmp_path])))
    try:
        run = umwe.load_run(tmp_path)
        seen = len(run.folder.events())
        wait_until(lambda: len(run.folder.events()) > seen + 1)
    finally:
        trainer.kill()
    wait_until(lambda: run.status()["state"] == "stopped")


def test_divergence_is_reported():
    settings = {"map_rate": 1e6, "longest_step": 0}
    with pytest.raises(umwe.TrainingError, match="diverged"):
        umwe.train(["es", "pt"], max_vocab=1000, settings=settings)


def test_a_copied_run_stands_alone(small_run, tmp_path, cli, monkeypatch):
    shutil.copytree(small_run.path, tmp_path / "copy")
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "elsewhere"))
    done = cli("translate", tmp_path / "copy", "agua", "--from", "es", "--to", "pt", "--json")
    assert done.json()["agua"][0]["word"] == "água"
