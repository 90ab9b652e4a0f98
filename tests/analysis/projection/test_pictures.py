import numpy as np

import umwe
from umwe.analysis.projection.layout import kept_neighbours
from umwe.analysis.projection.replay import replay
from umwe.data.bundled import LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.runs.folder import RunFolder


def agreement_and_distance(folder):
    found = replay(folder, Gold())
    played = [n for n, event in enumerate(found.events) if event.phase == "mat"]
    agreement = [np.mean(list(found.events[n].values["agreement"].values())) for n in played]
    return agreement, found.distances()[:, 1:].mean(1), played


def test_distances_in_the_replay_follow_each_checkpoints_agreement(small_run):
    for folder in (umwe.load_run("demo").folder, small_run.folder):
        agreement, distances, played = agreement_and_distance(folder)
        assert np.corrcoef(agreement, distances[played])[0, 1] < -0.8
        assert distances[-1] < distances[0] / 4


def test_a_frame_is_its_own_checkpoint_and_no_blend(small_run, tmp_path, monkeypatch):
    whole = replay(small_run.folder, Gold())
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    monkeypatch.setattr(RunFolder, "events", lambda _: whole.events[:3])
    np.testing.assert_allclose(
        replay(small_run.folder, Gold()).coordinates, whole.coordinates[:3], atol=1e-6
    )


def test_a_failed_run_never_merges(failed_run):
    good = agreement_and_distance(umwe.load_run("demo").folder)[1][-1]
    assert agreement_and_distance(RunFolder(LESSONS / "cut-short"))[1].min() > 3 * good
    found = replay(failed_run.folder, Gold())
    distances = dict(zip(found.languages, found.distances().T))
    assert distances["it"].min() > 2 * distances["pt"][-1]


def test_umap_keeps_more_neighbours_than_pca_and_mixes_the_aligned_languages(small_run):
    by_umap, flat = (small_run.project(words=500, method=method) for method in ("umap", "pca"))
    assert by_umap.attrs["kept"] > 2 * flat.attrs["kept"]
    at = by_umap.set_index(["language", "word"])[["x", "y"]]
    assert (
        np.linalg.norm(at.loc["es", "gobierno"] - at.loc["pt", "governo"]) < 0.3 * at.std().mean()
    )


def test_a_perfect_picture_keeps_every_neighbour():
    angles = np.random.default_rng(0).uniform(0, 6, 300)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    assert kept_neighbours(circle, circle) > 99 > 15 > kept_neighbours(circle, circle[::-1].copy())


def test_a_baselines_projection_names_the_space_that_it_is_drawn_in():
    table = umwe.load_run("demo-pivot").project(["en", "de"], 100, "pca", dimensions=3)
    assert list(table) == ["word", "language", "frequency_rank", "x", "y", "z"]
    assert "own space of en" in table.attrs["frame"]
