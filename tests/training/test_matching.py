"""Matching words, and choosing which languages to match."""

import torch
from hypothesis import given
from hypothesis import strategies as st

from umwe.core.assessment.verdict import connect
from umwe.training.matching import (
    best_matches,
    exact_matches,
    largest_places,
    matches_from_all_cosines,
)
from umwe.training.partners import draw_pairs


def test_a_gpus_way_to_the_exact_matches_finds_those_of_the_cpus(small_run, device):
    retriever = small_run.view().retriever("es", "pt")
    x, y = torch.tensor(retriever.source[:]), torch.tensor(retriever.target[:])
    found = matches_from_all_cosines(x.to(device), y.to(device), 1000).cpu()
    assert (found != exact_matches(x, y, 1000)).sum() <= 1  # A tie may fall either way.


@given(st.integers(2, 64), st.integers(2, 7), st.integers(0, 1000))
def test_partners_connect_all_languages_at_linear_cost(count, partners, seed):
    names = [str(number) for number in range(count)]
    pairs = draw_pairs(names, names, partners, torch.Generator().manual_seed(seed))
    assert len(connect(names, pairs)["0"]) == count
    assert len(set(map(frozenset, pairs))) == len(pairs) <= count * partners / 2


@given(st.integers(10, 3000), st.integers(0, 1000))
def test_the_places_packed_into_cosines_are_those_of_the_largest(columns, seed):
    cosines = 2 * torch.rand(7, columns, generator=torch.Generator().manual_seed(seed)) - 1
    places = largest_places(cosines.clone(), 10)
    assert all(len(set(row)) == 10 for row in places.tolist())
    found = cosines.gather(1, places).sort(descending=True).values
    torch.testing.assert_close(found, cosines.topk(10).values, atol=1e-3, rtol=0)


def test_the_quick_best_matches_are_nearly_all_the_exact_ones(small_run):
    retriever = small_run.view().retriever("es", "pt")
    x, y = torch.tensor(retriever.source[:2000]), torch.tensor(retriever.target[:1500])
    forward, backward = best_matches(x, y)
    assert (forward == matches_from_all_cosines(x, y, len(x))).float().mean() > 0.97
    assert (backward == matches_from_all_cosines(y, x, len(y))).float().mean() > 0.97
