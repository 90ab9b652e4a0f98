"""A run's errors, their summaries and their labels."""

import numpy as np
import pytest

from umwe.analysis.errors.counts import wilson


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


def test_the_interval_is_wilsons():
    np.testing.assert_allclose(wilson(10, 100), (5.52, 17.44), atol=0.01)
