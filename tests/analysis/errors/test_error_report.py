"""A run's errors, their summaries and their labels."""

import json

import numpy as np
import pandas as pd
import pytest

import umwe
from umwe.analysis.errors.counts import shares
from umwe.core.assessment.intervals import wilson
from umwe.runs.review.labels import parse_labels


def test_the_errors_agree_with_the_scores_and_the_translations(small_run):
    errors, scores = small_run.errors("es", "pt"), small_run.evaluate().pairs.loc["es-pt"]
    words = errors.words
    assert (
        errors.scores()["p1"],
        100 * (words["gold_rank"] <= 5).sum() / len(words),
    ) == pytest.approx((scores["p1"], scores["p5"]))
    assert list(small_run.translate(words["word"], "es", k=1)["translation"]) == list(
        words["prediction"]
    )
    assert errors.summary()["count"].sum() == len(errors.wrong)
    assert len(words) / (len(words) + len(errors.unknown())) == pytest.approx(
        scores["coverage"] / 100
    )


def test_labels_from_two_tabs_both_last_and_adjust_only_the_adjusted_score(
    small_run, tmp_path, monkeypatch
):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    one, other = (small_run.errors("es", "pt") for _ in range(2))
    raw, sample = one.scores()["p1"], other.sample(4, seed=1)
    assert (
        list(sample["word"])
        == list(one.sample(9, seed=1)["word"][:4])
        != list(one.sample(4)["word"])
    )
    one.label(word := sample["word"].iloc[0], category="=synonym")
    other.label(word, in_fact_right=True)
    one.label(sample["word"].iloc[1], note="no")
    one.label(sample["word"].iloc[3], note="after a gap")

    later = small_run.errors("es", "pt")
    assert later.labels().iloc[0][["category", "in_fact_right"]].tolist() == ["=synonym", True]
    assert later.scores() == pytest.approx({"p1": raw, "adjusted_p1": raw + 100 / len(later.words)})
    assert later.estimate(4, seed=1)[:2] == pytest.approx((2, raw + (100 - raw) / 2))
    assert "\n'=synonym,1,100" in later.to_csv("category")


def test_the_summaries_of_all_pairs(demo):
    errors = demo.errors()
    worst = errors.everywhere().iloc[0]
    same = errors.words[errors.words["word"] == worst["word"]]
    assert list(same[same["pair"].str.startswith(worst["language"])]["right"]) == [False] * 5
    assert errors.hubs()["attracts"].is_monotonic_decreasing
    assert errors.accuracy("spelling")["words"].sum() == len(errors.words)
    assert r"\begin{tabular*}" in errors.to_latex()
    hard = demo.difficulty()
    assert hard.loc["es-pt", "relational_similarity"] > hard.loc["de-pt", "relational_similarity"]


def test_a_checked_error_counts_even_if_nothing_else_is_said(small_run, forget):
    forget()
    errors = small_run.errors("es", "pt")
    for place, word in enumerate(errors.sample(6)["word"]):
        errors.label(word, in_fact_right=place < 3)
    raw = errors.scores()["p1"]
    assert errors.estimate()[:2] == pytest.approx((6, (raw + 100) / 2))
    assert f"sampled errors: {(raw + 100) / 2:.1f}" in errors.to_latex()


def test_labels_of_format_1_get_the_verdict_that_its_estimate_assumed():
    error = {"pair": "de-en", "prediction": "dog"}
    labels = [error | {"word": "a", "in_fact_right": True}, error | {"word": "b", "note": "no"}]
    content = json.dumps({"format": 1, "labels": labels}).encode()
    assert [x.verdict for x in parse_labels(content, "old").labels] == ["right", "wrong"]


def test_examples_are_content_words_with_their_capitals():
    rows = [("der", "the", "that"), ("see", "\ufffd", "lake"), ("haus", "home", "the, house")]
    errors = pd.DataFrame(rows, columns=["word", "prediction", "gold"])
    errors = errors.assign(pair="de-en", cause="hub", frequency_rank=[1, 2, 3])
    assert shares(errors)["examples"].tolist() == ["Haus → home (house)"]


def test_a_review_needs_no_dictionary(small_run, forget):
    forget()
    review = small_run.review("es", "pt")
    sample = review.sample(10)
    assert review.estimate() is None
    for place, word in enumerate(sample["word"]):
        review.label(word, verdict="right" if place else "wrong")
    assert review.estimate() == pytest.approx((10, 90, *wilson(9, 10)))
    said = small_run.translate(sample["word"], "es", k=1)
    assert said["translation"].tolist() == sample["prediction"].tolist()


def test_the_interval_is_wilsons():
    np.testing.assert_allclose(wilson(10, 100), (5.52, 17.44), atol=0.01)


def test_runs_with_the_same_words_in_another_order_have_the_same_candidates(monkeypatch):
    first, second = (umwe.load_run("demo").errors("de", "en") for _ in range(2))
    words = first.view.words("en")
    monkeypatch.setattr(second.view, "words_key", lambda language: "other vectors")
    monkeypatch.setattr(second.view, "words", lambda language: words[::-1])
    assert first.beside(second).same_candidates
    monkeypatch.setattr(second.view, "words", lambda language: words + "s")
    assert not first.beside(second).same_candidates
