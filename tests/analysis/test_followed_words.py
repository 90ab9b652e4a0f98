"""Single words through the demo's checkpoints."""

import numpy as np

from umwe.analysis.projection.followed_words import follow_word, watch_words
from umwe.analysis.projection.replay import replay
from umwe.analysis.view import View
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_content_word
from umwe.runs.finding import demo_run


def test_a_translation_flies_to_its_word_and_an_unrelated_word_does_not():
    view = View(demo_run("demo"))
    found = replay(view.folder, Gold())
    words = {"en": "dog", "de": "hund", "fr": "gouvernement"}
    path = follow_word(view, found, {x: view.vocabulary(x).rows[words[x]] for x in words})
    _, german, french, *unasked = np.linalg.norm(path - path[:, :1], axis=2).T
    assert german[0] > 1
    assert german[-1] < 0.1 < 0.5 < french[-1]
    assert np.isnan(unasked).all()


def test_the_replay_shows_content_words_and_the_watched_ones_turn_from_wrong_to_right():
    run = demo_run("demo")
    found = replay(run, Gold())
    assert all(is_content_word(word, "en", 1000) for word in found.words[0])
    watched = watch_words(run, found, Gold())
    assert [word.target for word in watched] == ["de", "fr", "es", "it", "pt"]
    assert [(word.right[0], word.right[-1]) for word in watched] == [(False, True)] * 5
