"""The table of methods."""

from itertools import permutations
from typing import get_args

import pytest

from umwe.core.choices import Method
from umwe.core.settings.config import configure
from umwe.core.settings.methods import METHODS, pivot_of, route, systems_of

SIX = ["en", "de", "fr", "es", "it", "pt"]


def test_every_method_that_can_be_asked_for_has_a_row_and_a_colour_of_its_own():
    assert list(METHODS) == list(get_args(Method))
    assert len({entry.colour for entry in METHODS.values()}) == len(METHODS)


@pytest.mark.parametrize(
    ("method", "maps"), [("mat-mpsr", 5), ("pivot", 10), ("direct", 30), ("supervised", 30)]
)
def test_six_languages_take_as_many_maps_as_in_the_paper(method, maps):
    assert configure(method=method).map_count(6) == maps


def test_a_pivot_run_learns_exactly_the_maps_that_its_routes_use():
    hops = {hop for pair in permutations(SIX, 2) for hop in route(*pair, pivot_of(SIX))}
    assert hops == set(systems_of("pivot", SIX))
