"""The weighted last step, on languages whose true relation is known."""

from itertools import combinations

import numpy as np
import pytest

from umwe.core.linalg import identity, polar, unit
from umwe.core.procrustes import join_metric, shared_metric, solve, whitening

DIMENSIONS, SHARED = 24, 8


@pytest.fixture(scope="module")
def languages():
    """Row n is one meaning in all three. They share 8 directions, and stretch them differently."""
    random = np.random.default_rng(0)
    meanings = random.normal(size=(3000, SHARED))
    made = {}
    for name in "abc":
        own = np.hstack([meanings, random.normal(size=(3000, DIMENSIONS - SHARED))])
        stretched = own * random.uniform(0.3, 3, DIMENSIONS)
        made[name] = (stretched @ polar(random.normal(size=(DIMENSIONS,) * 2))).astype(np.float32)
    return made


def crosses_of(languages, names):
    return {(a, b): languages[a].T @ languages[b] / 3000 for a, b in combinations(names, 2)}


def both_finishes(languages, names):
    crosses = crosses_of(languages, names)
    orthogonal = solve(crosses, dict.fromkeys(names, identity(DIMENSIONS)), names)
    white = {name: whitening(languages[name]) for name in names}
    return orthogonal, shared_metric(crosses, orthogonal, white, names)


def share_found(languages, maps, a, b):
    x, y = (unit(languages[name] @ maps[name]) for name in (a, b))
    return np.mean((x @ y.T).argmax(1) == np.arange(len(x)))


def test_the_shared_metric_finds_translations_that_no_rotation_can(languages):
    orthogonal, metric = both_finishes(languages, "abc")
    assert share_found(languages, orthogonal, "a", "c") < 0.2
    assert share_found(languages, metric, "a", "c") > 0.95


def test_the_directions_that_languages_share_come_first_and_outweigh_the_rest(languages):
    metric = both_finishes(languages, "abc")[1]
    weights = (languages["b"] @ metric["b"]).std(0)
    np.testing.assert_allclose(weights[:SHARED], 1, atol=0.02)
    assert weights[SHARED:].max() < 0.15


def test_a_newcomer_joins_a_shared_metric_as_well_as_its_founders_fit_it(languages):
    metric = both_finishes(languages, "ab")[1]
    white = {name: whitening(vectors) for name, vectors in languages.items()}
    crosses = {pair: x for pair, x in crosses_of(languages, "abc").items() if "c" in pair}
    joined = metric | {"c": join_metric("c", crosses, metric, white)}
    assert share_found(languages, joined, "c", "a") > 0.9
