"""The 8-bit index finds exactly the nearest words."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from umwe.core.linalg import unit
from umwe.core.retrieval.index import Index
from umwe.core.retrieval.rounding import cosine_error, products, round_language, round_queries


@pytest.mark.parametrize("kind", ["real", "raw", "one-hot", "two dimensions"])
def test_rounding_stays_within_its_error(bundled, kind):
    german = bundled("de", 3000)
    vectors = {
        "real": german.preparation(german.vectors),
        "raw": unit(german.vectors + 3),
        "one-hot": np.eye(300, dtype=np.float32),
        "two dimensions": unit(german.vectors[:, :2]),
    }[kind]
    words, queries = round_language(vectors), round_queries(vectors[:300])
    rough = products(words.codes, queries.codes) * words.scale * queries.scale
    worst, bound = np.abs(rough - vectors @ vectors[:300].T).max(), cosine_error(words, queries)
    assert bound / 5 < worst < 0.8 * bound


@given(st.integers(1, 9000), st.integers(0, 450), st.integers(1, 40), st.integers(1, 70))
def test_the_nearest_words_are_exact_with_handicaps_and_repeats(words, queries, k, dimensions):
    random = np.random.default_rng(words)
    vectors = unit(random.normal(size=(words, dimensions)).astype(np.float32))
    vectors[::7] = vectors[0]
    asked = unit(random.normal(size=(queries, dimensions)).astype(np.float32))
    handicaps = random.uniform(-0.1, 0.1, words).astype(np.float32) if k % 2 else None
    expected = asked @ vectors.T - (handicaps if k % 2 else 0)
    scores, rows = Index.build(vectors).nearest(asked, k, handicaps)
    np.testing.assert_allclose(scores, -np.sort(-expected)[:, :k], atol=1e-5)
    np.testing.assert_allclose(scores, np.take_along_axis(expected, rows, 1), atol=1e-5)
    assert (np.diff(np.sort(rows)) > 0).all()
