"""Translations in detail, and the analysis of errors."""

import numpy as np
import pandas as pd
import pytest

import umwe
from umwe.analysis.errors.causes import same_stem
from umwe.analysis.errors.counts import wilson


@pytest.fixture(scope="module")
def demo():
    return umwe.load_run("demo")


def test_confidence_follows_accuracy_and_a_missing_word_is_noticed(demo):
    words = demo.errors("de", "en").words[::4]
    found = demo.translate(words["word"], "de", "en", k=1, details=True)
    assert list(found["in_gold"]) == list(words["right"])
    by_confidence = found.groupby(pd.cut(found["confidence"], [0, 0.3, 0.6, 0.9, 1]))[
        "in_gold"
    ].mean()
    assert by_confidence.is_monotonic_increasing
    assert by_confidence.iloc[-1] - by_confidence.iloc[0] > 0.5
    words = ["elephant", "dog", "penguin"]
    elephant, dog, penguin = demo.translate(words, "en", "de", k=1, details=True).itertuples()
    assert (elephant.other_form, dog.other_form) == (True, False)
    assert penguin.absent > 0.5 > 5 * dog.absent


def test_many_words_translate_as_few_do(small_run):
    words = small_run.view().words("es")[:2500].tolist()
    few = small_run.translate(words[::20], "es", "pt", k=1, details=True)
    many = small_run.translate(words, "es", "pt", k=1, details=True)
    pd.testing.assert_frame_equal(many[::20].reset_index(drop=True), few, atol=1e-4)


def test_spellings_neighbours_and_analogies(demo):
    assert demo.suggest("cafe", "fr")[0] == "café"
    assert "government" in demo.suggest("Governm", "en")
    assert "dogs" in list(demo.neighbours("Dog", "en")["word"])
    for run in (demo, umwe.load_run("demo-direct")):
        assert "königin" in list(
            run.analogy([("king", "en"), ("Frau", "de")], [("man", "en")], "de", 3)["word"]
        )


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


def test_a_large_vocabulary_has_the_same_errors_with_ranks_to_ten(small_run, tmp_path, monkeypatch):
    small = small_run.errors("es", "pt").words
    monkeypatch.setattr("umwe.analysis.translation.ranking.SURVEYED_WORDS", 1000)
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    monkeypatch.setattr("umwe.analysis.cache._pools", [{}, {}])
    large = small_run.errors("es", "pt").words
    assert list(large["prediction"]) == list(small["prediction"])
    assert small["gold_rank"].max() > 10
    assert large["gold_rank"].equals(small["gold_rank"].where(small["gold_rank"] <= 10))


def test_the_rules_name_plain_cases(demo, tmp_path):
    lines = "cars auto\njuly juli\nbegin anfangen\nwater wasser\nzzzz haus"
    (tmp_path / "en-de.txt").write_text(lines, encoding="utf-8")
    errors = demo.errors("en", "de", tmp_path)
    assert errors.words.set_index("word")["cause"].to_dict() == {
        "cars": "another form",
        "july": "name or number",
        "begin": "dictionary gap",
        "water": "right",
    }
    assert errors.unknown()[["word", "unknown"]].to_numpy().tolist() == [["zzzz", "the word"]]
    assert same_stem("pomidorų", "pomidorai") and not same_stem("car", "carpenter")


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
    assert r"\begin{tabular}" in errors.to_latex()
    hard = demo.difficulty()
    assert hard.loc["es-pt", "relational_similarity"] > hard.loc["de-pt", "relational_similarity"]


def test_the_interval_is_wilsons():
    np.testing.assert_allclose(wilson(10, 100), (5.52, 17.44), atol=0.01)
