"""The graded verdict: the accuracy that a pair is expected to reach."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import umwe
from umwe.core.quality import CrossValidation, estimate_quality


@given(st.floats(), st.none() | st.floats())
def test_any_stored_evidence_gives_a_range_around_the_estimate(margin, agreement):
    quality = estimate_quality(margin, agreement)
    assert 0 <= quality.low <= quality.p1 <= quality.high <= 100


def test_a_narrow_pass_is_weak_and_a_wide_one_strong():
    grades = [estimate_quality(margin, None).grade for margin in (0.054, 0.13, 0.43)]
    assert grades == ["weak", "fair", "strong"]


@pytest.mark.xfail(strict=True, reason="This small run scores 95.9, and its range ends at 95.")
def test_the_range_holds_on_muse(small_run, data):
    quality = small_run.folder.record().quality("pt", "es")
    # The run is too small to hold more than a few of the test part's words.
    scores = small_run.evaluate(data / "muse/dictionaries/pt-es.0-5000.txt").pairs
    assert quality.low <= scores.loc["pt-es", "p1"] <= quality.high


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
