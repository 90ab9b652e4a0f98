"""A phrase is translated as the mean of its words."""

import pytest

import umwe
from umwe.analysis.translation.phrases import phrase_words, translate_phrases
from umwe.analysis.translation.ranking import rank_translations


@pytest.mark.parametrize("rule", ["csls", "cosine"])
def test_a_phrase_with_one_known_word_has_that_words_translations(small_run, rule):
    view = small_run.view()
    phrase = translate_phrases(view, ["Agua, zzzq!"], ("es", "pt"), 3, rule)
    word = rank_translations(view, ["agua"], "es", "pt", 3, rule)
    assert phrase["translation"].tolist() == word["translation"].tolist()


def test_both_words_of_a_phrase_count_and_a_lone_word_is_no_phrase():
    view = umwe.load_run("demo").view()
    found = translate_phrases(view, ["dog cat", "dog", "zzzq qzzz"], ("en", "de"), 3)
    assert set(found["word"]) == {"dog cat"}
    assert {"hund", "katze"} <= set(found["translation"])
    assert phrase_words(view, "dog", "en") == {}
