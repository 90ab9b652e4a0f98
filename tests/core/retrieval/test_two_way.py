"""Retrieval in both directions at once is exact, and scans each word only once."""

import numpy as np
import pytest
from plain_retrieval import plain_scores
from test_retriever import clustered

from umwe.core.retrieval.index import Index
from umwe.core.retrieval.retriever import Retriever
from umwe.core.retrieval.two_way import TwoWayRetriever


def both_ways(x, y, k):
    forward = TwoWayRetriever.joining(Retriever.between(x, y), Retriever.between(y, x), k, 1)
    forward.reversed().tighten_all()
    return forward, forward.reversed()


@pytest.mark.parametrize("kept", [10, 50_000])
def test_translating_there_and_back_is_exact_however_few_shortlists_are_kept(kept, monkeypatch):
    monkeypatch.setattr("umwe.core.retrieval.two_way.KEPT_SHORTLISTS", kept)
    x, y = clustered(1)
    (forward, back), expected = both_ways(x, y, 3), plain_scores(x, y, "csls")
    for rows in np.array([7]), np.arange(300), np.arange(200, 900):
        merits, best = forward.best(rows, 3)
        scores = forward.scores(rows, merits, back.penalties(rows))
        np.testing.assert_allclose(scores, -np.sort(-expected[rows])[:, :3], atol=1e-4)
        targets = best[:, 0]
        returned = expected[back.best_target(targets), targets]
        np.testing.assert_allclose(returned, expected[:, targets].max(0), atol=1e-4)


def test_no_word_is_scanned_again_for_its_hubness_or_the_way_back(monkeypatch):
    scanned, search = [], Index.search

    def counted(index, queries, requests):
        if max(request.k for request in requests) <= 10:  # Not to widen a shortlist.
            scanned.extend(query.tobytes() for query in queries)
        return search(index, queries, requests)

    monkeypatch.setattr(Index, "search", counted)
    forward, back = both_ways(*clustered(2), 1)
    for rows in np.arange(400), np.arange(400, 800):
        back.best_target(forward.best_target(rows))
        back.penalties(rows)
    assert 800 < len(scanned) == len(set(scanned))
