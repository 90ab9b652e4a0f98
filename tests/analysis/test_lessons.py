"""Each lesson's numbers bear out its title, and its examples are real and telling."""

from itertools import permutations

import numpy as np
import pytest

import umwe
from umwe.analysis.lessons.axes import read_axes
from umwe.analysis.lessons.clouds import two_clouds
from umwe.analysis.lessons.game import ARROW_EVERY, read_game
from umwe.analysis.lessons.hubs import find_hubs
from umwe.analysis.lessons.refinement import refine
from umwe.analysis.lessons.routes import compare_routes, demo_views, pair_with_a_detour
from umwe.data.bundled import PAPER_LANGUAGES
from umwe.data.display import is_content_word

PAIRS = list(permutations(PAPER_LANGUAGES, 2))


def translations(run, words, *pair, rule="csls"):
    return list(run.translate(words, *pair, 1, rule)["translation"])


def lowered(words):
    return [word.lower() for word in words]


def test_one_turn_fits_the_clouds_of_every_pair_and_procrustes_finds_it():
    view = umwe.load_run("demo").view()
    for pair in PAIRS:
        clouds = two_clouds(view, pair)
        distances = clouds.distances()
        assert distances.argmin() == clouds.best_degrees()
        assert distances.min() < distances[0] / 4


def test_every_recorded_game_finds_the_turn():
    for pair in PAIRS:
        game = read_game(pair)
        off, losses = game.degrees_off(), game.losses[:, 0]
        assert off[0] == 50 and off[-1] <= 5
        assert (
            losses.min() < 0.55 and losses[-1] > 0.64
        )  # It could tell them apart, and now cannot.


def test_the_recorded_words_follow_their_arrows():
    game, step = read_game(("en", "de")), 8
    moved = game.source[::ARROW_EVERY] @ (game.nudged[step] - game.maps[step])
    assert np.mean(np.vecdot(moved, game.arrows[step]) > 0) > 0.7


@pytest.mark.parametrize("pair", [("en", "de"), ("pt", "fr")])
def test_a_few_pairs_grow_into_hundreds(pair):
    found = refine(umwe.load_run("demo").view(), pair)
    course = found.courses[-1]
    assert course.pairs[0] <= 40 and course.confirmed[-1] > 300
    assert all(is_content_word(word, pair[0], 0) for word in found.watched)


def test_a_hub_wins_by_cosine_and_loses_under_csls():
    run, pair = umwe.load_run("demo", "mat"), ("en", "de")
    found = find_hubs(run.view(), pair)
    assert found.csls_accuracy > found.cosine_accuracy
    assert len(found.hubs[0].sources) >= 3
    for hub in found.hubs:
        assert set(translations(run, hub.sources, *pair, rule="cosine")) == {hub.word.lower()}
        assert translations(run, hub.sources, *pair) == lowered(hub.by_csls)
        keeps = hub.scores[..., 0] >= hub.scores[..., 1]
        assert keeps[0].all()
        assert keeps[-1].tolist() == [word == hub.word for word in hub.by_csls]


def test_the_detours_are_what_the_runs_really_say():
    source, target = pair = pair_with_a_detour(PAPER_LANGUAGES, ("en", "de"))
    assert pair == ("fr", "de")
    words, halfway, by_pivot, by_joint = zip(*compare_routes(demo_views(), pair).detours)
    pivot, joint = umwe.load_run("demo-pivot"), umwe.load_run("demo")
    assert translations(pivot, words, source, "en") == lowered(halfway)
    assert translations(pivot, words, source, target) == lowered(by_pivot)
    assert translations(joint, words, source, target) == lowered(by_joint) != lowered(by_pivot)


def test_most_recorded_axes_mean_the_same_with_no_letter_in_common():
    axes = read_axes()
    assert np.mean([any(axis.confirmed) for axis in axes]) > 0.7
    for axis in axes:
        assert not set("".join(axis.english)) & set("".join(axis.chinese))
