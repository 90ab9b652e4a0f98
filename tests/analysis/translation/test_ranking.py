"""Tables of translations."""

import pandas as pd
import pytest

from umwe.analysis.translation.ranking import rank_translations, translate_in_batches


def test_many_words_translate_as_few_do(small_run):
    words = small_run.view().words("es")[:2500].tolist()
    few = small_run.translate(words[::20], "es", "pt", k=1, details=True)
    many = small_run.translate(words, "es", "pt", k=1, details=True)
    pd.testing.assert_frame_equal(many[::20].reset_index(drop=True), few, atol=1e-4)


def test_a_list_comes_in_batches_that_make_up_its_table(small_run):
    view = small_run.view()
    words = ["zzzz", *view.words("es")[1500:2700].tolist()]
    batches = list(translate_in_batches(view, words, "es", "pt", 2))
    assert 0 < len(batches[0]) < 50 and len(batches) > 2
    whole = rank_translations(view, words, "es", "pt", 2)
    pd.testing.assert_frame_equal(pd.concat(batches, ignore_index=True), whole, atol=1e-4)


@pytest.mark.parametrize("rule", ["csls", "cosine", "invsoftmax", "spelling"])
def test_a_list_of_only_unknown_words_gives_an_empty_table(small_run, rule):
    found = small_run.translate(["zzzz"], "es", "pt", retrieval=rule, details=True)
    assert found.empty and "confidence" in found
