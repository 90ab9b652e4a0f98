"""Scoring against a dictionary, checked against plain NumPy."""

import gzip

import numpy as np
import pytest
from plain_retrieval import RULES, plain_scores

import umwe
from umwe.analysis.evaluation.accuracy import load_test_set, ranks_of
from umwe.data.dictionaries.collection import Gold


@pytest.mark.parametrize("rule", RULES)
def test_the_scorer_agrees_with_a_plain_one_to_the_word(small_run, rule):
    view = small_run.view()
    spanish, portuguese = view.vocabulary("es"), view.vocabulary("pt")
    x, y = small_run.transform(spanish.vectors, "es"), small_run.transform(portuguese.vectors, "pt")
    scores, gold, listed = plain_scores(x, y, rule), {}, set()
    for line in gzip.decompress(Gold().test_file("es", "pt").read_bytes()).decode().splitlines():
        a, b = line.split(" ")
        listed.add(a)
        if a in spanish.rows and b in portuguese.rows:
            gold.setdefault(spanish.rows[a], []).append(portuguese.rows[b])
    leads = np.array([scores[a] - scores[a, gold[a]].max() for a in sorted(gold)])
    # Scores closer than float32 can tell apart may fall either way; the softmax scales them by 30.
    tie = 1e-6 * (30 if rule == "invsoftmax" else 2)
    best, worst = (np.minimum((leads > gap).sum(1) + own, 11) for gap, own in [(tie, 1), (-tie, 0)])

    ranks = ranks_of(view, load_test_set(view, Gold(), "es", "pt"), rule, 10)
    assert ((best <= ranks) & (ranks <= worst)).all()
    assert (best == worst).mean() > 0.99
    found = small_run.evaluate(retrieval=rule).pairs.loc["es-pt"]
    assert found["p5"] == pytest.approx(100 * np.mean(ranks <= 5))
    assert found["mrr"] == pytest.approx(100 * np.mean((ranks <= 10) / ranks))
    assert found["coverage"] == pytest.approx(100 * len(gold) / len(listed))


def test_an_edited_dictionary_is_not_scored_from_the_cache(small_run, tmp_path):
    path = tmp_path / "es-pt.txt"
    path.write_text("agua água\n", encoding="utf-8")
    assert small_run.evaluate(tmp_path).mean_p1 == 100
    path.write_text("agua governo\n", encoding="utf-8")
    assert small_run.evaluate(tmp_path).mean_p1 == 0


def test_a_folder_with_no_dictionary_is_refused(small_run, tmp_path):
    with pytest.raises(umwe.InputError, match="no test words"):
        small_run.evaluate(tmp_path)


def test_the_demo_reaches_its_accuracy_on_muse(data):
    evaluation = umwe.load_run("demo").evaluate(data / "muse/dictionaries", data / "muse/wordsim")
    assert len(evaluation.pairs) == 30
    assert evaluation.mean_p1 >= 83.0
    assert evaluation.similarity["spearman"].min() > 0.6
