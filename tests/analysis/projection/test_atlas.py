"""The atlas: where words land, which languages are islands, the regions, and the background job."""

import numpy as np
import pytest

import umwe
from umwe.analysis.evaluation.accuracy import score_pairs
from umwe.analysis.projection import atlas as atlases
from umwe.analysis.projection import umap_process
from umwe.analysis.projection.atlas import atlas_cloud, can_share_a_map
from umwe.analysis.projection.atlas_job import AtlasJob, atlas_job
from umwe.analysis.projection.error_map import errors_by_region, mapped_tests
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_content_word
from umwe.figures.atlas import atlas_figure


def atlas_of(run, before=False):
    return atlas_job(atlas_cloud(run.view(), before)).wait()


def place(atlas, word, language):
    row = atlas.cloud.view.vocabulary(language).rows[word]
    return atlas.places[atlas.point_for(language, row)]


@pytest.fixture(scope="module")
def demo():
    return atlas_of(umwe.load_run("demo"))


def test_the_demo_has_all_its_words_and_translations_lie_together(demo):
    assert len(demo.places) == sum(x.words for x in demo.cloud.view.record.inputs.values())
    music = demo.cloud.view.vocabulary("en").rows["music"]
    assert demo.meanings_table([music]).loc[0, ["de", "fr"]].tolist() == ["musik", "musique"]
    rows = demo.meanings[demo.cloud.languages.index("de")]
    german = demo.places[demo.cloud.starts["de"] + rows[rows >= 0]]
    english = demo.places[demo.meaning_points[rows >= 0]]
    apart, by_chance = (np.linalg.norm(german - x, axis=1) for x in (english, english[::-1]))
    assert np.median(apart) < np.median(by_chance) / 10


def test_regions_are_named_by_content_words_that_lie_in_them(demo):
    names = demo.region_names("en")
    assert sum(map(bool, names)) >= 25
    inside = []
    for region, words in enumerate(names):
        assert all(is_content_word(word, "en", 1000) for word in words)
        inside += [demo.regions.containing(place(demo, x, "en")[None]) == region for x in words]
    assert np.mean(inside) > 0.9  # Rounding to the grid can move a word over a border.


def test_languages_are_islands_before_training_and_mixed_after_it(demo):
    assert atlas_of(umwe.load_run("demo"), before=True).islands == demo.cloud.languages
    assert demo.islands == []


def test_a_language_that_failed_is_an_island_and_has_no_part_in_the_meanings():
    with pytest.warns(umwe.NotAlignedWarning):
        run = umwe.train(["en", "de"], max_vocab=1000, rescue=False, settings={"steps": 1})
    atlas = atlas_of(run)
    assert "de" in atlas.islands
    assert (atlas.meanings[1] == -1).all()
    assert mapped_tests(atlas, Gold(), "csls").empty


def test_the_errors_on_the_map_are_the_runs_own(demo):
    tests, scores = mapped_tests(demo, Gold(), "csls"), score_pairs(demo.cloud.view, Gold())
    assert len(tests) == scores["queries"].sum()
    right = np.average(scores["p1"], weights=scores["queries"])
    assert 100 * tests["wrong"].mean() == pytest.approx(100 - right)
    shares = errors_by_region(tests)
    assert shares.iloc[0] > tests["wrong"].mean() > shares.iloc[-1]


def test_the_figure_for_a_paper_has_every_meaning_or_every_language(demo):
    topics = atlas_figure(demo)
    assert sum(len(trace.x) for trace in topics.data) == len(demo.meaning_points)
    assert len(topics.layout.annotations) >= 12
    assert [trace.name for trace in atlas_figure(demo, True).data][:2] == ["English", "German"]


def test_a_second_run_is_drawn_on_the_first_ones_map():
    joint, pivot = (umwe.load_run(name).view() for name in ("demo", "demo-pivot"))
    first = atlas_job(PointCloud(joint, joint.languages, 400))
    second = atlas_job(PointCloud(pivot, pivot.languages, 400), first).wait()
    np.testing.assert_array_equal(second.places[:400], first.atlas.places[:400])
    assert 0 < np.median(np.abs(second.places[400:] - first.atlas.places[400:])) < 0.02
    assert not can_share_a_map(first.cloud, PointCloud(joint, joint.languages, 400, before=True))


def test_a_word_too_rare_to_be_drawn_is_shown_at_a_similar_one():
    view = umwe.load_run("demo").view()
    draft = atlases.draft_atlas(atlas_cloud(view))
    row = view.vocabulary("en").rows["grandmother"]
    assert row >= draft.cloud.sizes["en"]
    assert draft.cloud.points["word"][draft.point_for("en", row)] in {"mother", "daughter"}


def test_a_layout_that_loses_its_process_says_so_and_can_be_tried_again(small_run, monkeypatch):
    job = AtlasJob(PointCloud(small_run.view(), small_run.languages, 100))
    worker = umap_process.start_worker()
    worker.kill()
    worker.wait()
    with monkeypatch.context() as patch:
        patch.setattr(umap_process, "start_worker", lambda: worker)
        with pytest.raises(umwe.UmweError, match="UMAP's process ended"):
            job.wait()
    assert len(job.wait().places) == 200
