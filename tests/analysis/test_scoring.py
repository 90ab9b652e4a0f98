"""Retrieval and its measures, against plain NumPy."""

import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import umwe
from umwe.analysis.evaluation.accuracy import load_test_set, ranks_of
from umwe.analysis.search import faiss_search
from umwe.core.linalg import unit
from umwe.core.progress import reported_to
from umwe.core.retrieval.all_pairs import survey
from umwe.core.retrieval.penalties import Knowledge
from umwe.core.retrieval.retriever import Retriever
from umwe.data.bundled import DICTIONARIES
from umwe.data.dictionaries.collection import Gold

RULES = ["csls", "cosine", "invsoftmax"]
SIZES = (3000, 2500)


def plain_scores(x, y, rule):
    cosines = x.astype(float) @ y.T.astype(float)
    if rule == "invsoftmax":
        return 30 * cosines - np.log(np.exp(30 * cosines).sum(0))
    if rule == "cosine":
        return cosines
    return (
        2 * cosines - np.sort(cosines)[:, -10:].mean(1)[:, None] - np.sort(cosines, 0)[-10:].mean(0)
    )


@given(st.integers(1, 600), st.integers(1, 600), st.integers(1, 30), st.sampled_from(RULES))
def test_pruned_retrieval_is_exact(sources, targets, k, rule):
    random = np.random.default_rng(sources)
    x, y = (unit(random.normal(0.3, 1, (n, 8)).astype(np.float32)) for n in (sources, targets))
    retriever, expected = Retriever(x, y, faiss_search, rule), plain_scores(x, y, rule)
    for rows in (slice(-1, None), slice(None)):  # One word, then all, on the same cache.
        merits, _ = retriever.best(x[rows], k)
        best = -np.sort(-expected[rows])[:, :k]
        np.testing.assert_allclose(retriever.scores(x[rows], merits), best, atol=1e-4)


def clustered(seed):
    """As rare names are: each word is near hundreds, and small differences in hubness decide."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(6, 40))
    clouds = (centres[random.integers(6, size=n)] + random.normal(0, 0.5, (n, 40)) for n in SIZES)
    return [unit(cloud.astype(np.float32)) for cloud in clouds]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("counts", [(1, 5, 600), (600, 5, 40), (40, 1, 1)])
def test_retrieval_stays_exact_in_dense_clusters_whatever_was_asked_before(rule, counts):
    x, y = clustered(counts[0])
    retriever, expected = Retriever(x, y, faiss_search, rule), plain_scores(x, y, rule)
    for number, count in enumerate(counts):
        rows = np.arange(count) + 700 * number
        found = np.take_along_axis(expected[rows], retriever.best(x[rows], 8)[1], 1)
        np.testing.assert_allclose(found, -np.sort(-expected[rows])[:, :8], atol=1e-4)


def test_a_word_gets_exact_hubness_for_only_a_few_of_its_cluster():
    x, y = clustered(0)
    Retriever(x, y, faiss_search, known=(known := Knowledge(len(y), "csls"))).best(x[:1], 5)
    assert 5 <= known.exact.sum() <= 50


def test_a_search_reports_its_progress_and_may_be_broken_off():
    x, y = clustered(0)
    retriever, shares = Retriever(x, y, faiss_search), []

    def leave(share):
        if share > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reported_to(leave):
        retriever.best(x, 1)
    with reported_to(shares.append):
        found = retriever.best(x, 1)[1]
    scores = plain_scores(x, y, "csls")
    np.testing.assert_allclose(np.take_along_axis(scores, found, 1)[:, 0], scores.max(1), atol=1e-5)
    assert shares == sorted(shares)
    assert shares[0] == 0 and 0.8 < shares[-1] < 1


@given(st.integers(1, 2500), st.integers(1, 2500))
def test_a_survey_finds_the_exact_best_matches_both_ways(sources, targets):
    random = np.random.default_rng(sources)
    x, y = (unit(random.normal(0.3, 1, (n, 8)).astype(np.float32)) for n in (sources, targets))
    forward, backward = survey(x, y)
    scores = plain_scores(x, y, "csls")
    np.testing.assert_allclose(
        2 * x @ y.T - forward.hubness[:, None] - backward.hubness, scores, atol=1e-5
    )
    for side, table in ((forward, scores), (backward, scores.T)):
        np.testing.assert_allclose(table[np.arange(len(table)), side.best], table.max(1), atol=1e-5)


def test_preparing_on_coordinates_is_unit_length_and_centring_in_turn(bundled):
    vocabulary = bundled("de", 1500)
    plain = unit(vocabulary.vectors)
    for mean in vocabulary.preparation.means:
        plain = unit(plain - mean)
    np.testing.assert_allclose(vocabulary.preparation(vocabulary.vectors), plain, atol=1e-6)


@pytest.mark.parametrize("rule", RULES)
def test_the_scorer_agrees_with_a_plain_one_to_the_word(small_run, rule):
    view = small_run.view()
    spanish, portuguese = view.vocabulary("es"), view.vocabulary("pt")
    x, y = small_run.transform(spanish.vectors, "es"), small_run.transform(portuguese.vectors, "pt")
    scores, gold, listed = plain_scores(x, y, rule), {}, set()
    for line in gzip.decompress((DICTIONARIES / "es-pt.txt.gz").read_bytes()).decode().splitlines():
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


def test_gold_data_is_optional(small_run, tmp_path):
    assert small_run.evaluate(tmp_path).to_dict()["mean_p1"] is None


def test_similarity_analogies_and_sentences(tmp_path):
    (tmp_path / "en").mkdir()
    files = {
        "en-de-set.csv": "a;b;score\ndog;Hund;4,0\nbig house;Gebäude;2,5\ncar;Liebe;0\nzzzz;Auto;1",
        "en/pairs.txt": "car vehicle 4\ncar road 2\ncar cheese 0",
        "en/questions-words.txt": ": family\nman woman king queen\nman woman king cheese",
        "parallel.tsv": "The dog drinks water.\tDer Hund trinkt Wasser.\n"
        "The king loves music!\tDer König liebt Musik!\nzzzz\tyyyy",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    parallel = tmp_path / "parallel.tsv", "en", "de"
    found = umwe.load_run("demo").evaluate(tmp_path / "en", tmp_path, parallel=parallel).to_dict()
    across, sentences = found["similarity"]["en-de"], found["sentences"]
    assert (across["spearman"], across["coverage"]) == (1, 75)
    assert [(row["before"], row["after"]) for row in found["monolingual"]] == [(1, 1), (50, 50)]
    assert (sentences["p1"], sentences["queries"]) == (100, 2)


def test_the_demo_reaches_its_accuracy_on_muse(data):
    evaluation = umwe.load_run("demo").evaluate(data / "muse/dictionaries", data / "muse/wordsim")
    assert len(evaluation.pairs) == 30
    assert evaluation.mean_p1 >= 83.0
    assert evaluation.similarity["spearman"].min() > 0.6
