"""The graded verdict: the accuracy that a pair is expected to reach."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import umwe
from umwe.core.assessment.quality import CrossValidation, estimate_quality


@given(st.floats(), st.none() | st.floats())
def test_any_stored_evidence_gives_a_range_around_the_estimate(margin, agreement):
    quality = estimate_quality(margin, agreement)
    assert 0 <= quality.low <= quality.p1 <= quality.high <= 100


def test_a_narrow_pass_is_weak_and_a_wide_one_strong():
    grades = [estimate_quality(margin, None).grade for margin in (0.054, 0.13, 0.43)]
    assert grades == ["weak", "fair", "strong"]


def test_the_range_holds_on_muse_for_nine_pairs_in_ten(data):
    world = umwe.load_run("world")
    p1 = world.evaluate(data / "muse/dictionaries").pairs["p1"]
    ranges = world.status()["pairs"]
    held = [ranges[pair]["low"] <= p1[pair] <= ranges[pair]["high"] for pair in p1.index]
    assert len(held) == 34
    assert sum(held) >= 0.9 * len(held)


def test_a_trained_pair_is_graded(small_run, cli):
    record = small_run.folder.record()
    quality = record.quality("pt", "es")
    assert list(record.agreement) == ["es-pt"]
    assert small_run.status()["pairs"]["pt-es"] == quality._asdict()
    # The bundled dictionaries list more right answers than those that the range is for.
    assert quality.low <= small_run.evaluate().pairs.loc["pt-es", "p1"]
    assert f"strong: expect about {quality.low} to" in cli("status", small_run.path).stdout


def test_pairs_with_a_failed_language_have_no_quality(failed_run):
    assert failed_run.folder.record().quality("it", "es") is None
    assert set(failed_run.status()["pairs"]) == {"es-pt", "pt-es"}


def test_a_run_with_no_stored_agreement_is_graded_by_its_margins():
    record = umwe.load_run("demo").folder.record().model_copy(update={"agreement": {}})
    assert 60 < record.quality("de", "en").p1 < record.quality("es", "pt").p1


@pytest.mark.parametrize("words", [50, 137, 500])
def test_a_list_that_is_all_right_has_a_range_that_ends_at_100(words):
    assert CrossValidation(words, words, "list").quality().high == 100
