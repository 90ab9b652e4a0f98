"""Retrieval that computes few scores exactly still gives what plain NumPy does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain_retrieval import RULES, plain_scores

from umwe.core.linalg import unit
from umwe.core.progress import reported_to
from umwe.core.retrieval.lexicon import first_gold_rank, in_lexicon
from umwe.core.retrieval.penalties import EXACT
from umwe.core.retrieval.retriever import Retriever

SIZES = (3000, 2500)


@given(st.integers(1, 600), st.integers(1, 600), st.integers(1, 30), st.sampled_from(RULES))
def test_pruned_retrieval_is_exact(sources, targets, k, rule):
    random = np.random.default_rng(sources)
    x, y = (unit(random.normal(0.3, 1, (n, 8)).astype(np.float32)) for n in (sources, targets))
    retriever, expected = Retriever.between(x, y, rule), plain_scores(x, y, rule)
    for rows in (
        np.array([sources - 1]),
        np.arange(sources),
    ):  # One word, then all, on the same cache.
        merits, _ = retriever.best(rows, k)
        best = -np.sort(-expected[rows])[:, :k]
        np.testing.assert_allclose(retriever.scores(rows, merits), best, atol=1e-4)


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
    retriever, expected = Retriever.between(x, y, rule), plain_scores(x, y, rule)
    for number, count in enumerate(counts):
        rows = np.arange(count) + 700 * number
        found = np.take_along_axis(expected[rows], retriever.best(rows, 8)[1], 1)
        np.testing.assert_allclose(found, -np.sort(-expected[rows])[:, :8], atol=1e-4)


def test_a_search_reports_its_progress_and_may_be_broken_off():
    x, y = clustered(0)
    retriever, shares = Retriever.between(x, y), []

    def leave(share):
        if share > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reported_to(leave):
        retriever.best(np.arange(len(x)), 1)
    with reported_to(shares.append):
        found = retriever.best(np.arange(len(x)), 1)[1]
    scores = plain_scores(x, y, "csls")
    np.testing.assert_allclose(np.take_along_axis(scores, found, 1)[:, 0], scores.max(1), atol=1e-5)
    assert shares == sorted(shares)
    assert shares[0] <= 0.2 and 0.5 < shares[-1] < 1


def test_a_word_gets_exact_hubness_for_only_a_few_of_its_cluster():
    retriever = Retriever.between(*clustered(0))
    retriever.best(np.array([0]), 5)
    assert 5 <= (retriever.known.levels == EXACT).sum() <= 50


@pytest.mark.parametrize("rule", ["csls", "invsoftmax"])
def test_no_bound_is_above_its_exact_penalty(bundled, rule):
    x, y = (v.preparation(v.vectors) for v in (bundled("es", 2000), bundled("pt", 1500)))
    retriever = Retriever.between(x, y, rule)
    loose = retriever.known.values.copy()
    retriever.tighten_all()
    tight = retriever.known.values.copy()
    exact = retriever.penalties(np.arange(len(y)))
    assert (loose <= tight).all() and (tight <= exact).all()
    assert (exact - tight).mean() < (exact - loose).mean()


def test_a_list_is_exact_down_to_its_first_gold_target():
    x, y = clustered(3)
    rows, order = np.arange(300), np.argsort(-plain_scores(x, y, "csls")[:300])
    ranks = rows % 14 + 1
    gold = np.stack([rows, order[rows, ranks - 1]])
    found = Retriever.between(x, y).best(rows, 10, gold)[1]
    assert (first_gold_rank(in_lexicon(rows[:, None], found, gold), 11) == ranks.clip(1, 11)).all()
