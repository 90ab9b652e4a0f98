"""The fallback: aligning distant languages from geometry alone."""

import numpy as np
import pytest

import umwe
from umwe.core.independent_axes.examples import matched_axes
from umwe.core.linalg import polar


@pytest.mark.filterwarnings("error::umwe.NotAlignedWarning")
def test_chinese_aligns_with_english_by_axis_matching():
    run = umwe.train(["en", "zh"], max_vocab=8000, settings={"steps": 1})
    chinese = run.status()["languages"]["zh"]
    assert (chinese["rescued"], chinese["origin"]) == (True, "axis-matching")
    known = {"狗": "dog", "医院": "hospital", "音乐": "music", "战争": "war", "河": "river"}
    known |= {"政府": "government", "学生": "students", "电影": "movie", "红色": "red"}
    found = run.translate(list(known), "zh", "en", k=5)
    assert (found["translation"] == found["word"].map(known)).sum() >= 6


def test_a_rotated_copy_has_the_same_axes_even_in_few_dimensions(bundled):
    english = bundled("en", 3000)
    vectors = english.preparation(english.vectors)[:, :40]
    rotation = polar(np.random.default_rng(0).standard_normal((40, 60), np.float32))
    maps = rotation, np.eye(60, dtype=np.float32)
    matches = matched_axes(vectors, vectors @ rotation, words=20, maps=maps)
    shared = [len(np.intersect1d(match.source_rows, match.target_rows)) for match in matches]
    assert np.mean(shared[:10]) > 12  # Unrelated axes would share almost none of their 20 words.


@pytest.mark.filterwarnings("error::umwe.NotAlignedWarning")
def test_one_attempt_serves_both_of_a_baselines_maps_for_a_pair():
    run = umwe.train(["en", "fr"], method="direct", max_vocab=4000, settings={"steps": 1})
    maps = run.status()["maps"]
    assert [verdict["origin"] for verdict in maps.values()] == ["axis-matching", "opposite-map"]
    assert all(verdict["rescued"] for verdict in maps.values())
    assert run.evaluate().pairs["p1"].min() > 55
