"""How sure each translation is said to be."""

import pandas as pd


def test_confidence_follows_accuracy_and_a_missing_word_is_noticed(demo):
    words = demo.errors("de", "en").words[::4]
    found = demo.translate(words["word"], "de", "en", k=1, details=True)
    assert list(found["in_gold"]) == list(words["right"])
    by_confidence = found.groupby(pd.cut(found["confidence"], [0, 0.3, 0.6, 0.9, 1]))[
        "in_gold"
    ].mean()
    assert by_confidence.is_monotonic_increasing
    assert by_confidence.iloc[-1] - by_confidence.iloc[0] > 0.5
    words = ["elephant", "dog", "penguin"]
    elephant, dog, penguin = demo.translate(words, "en", "de", k=1, details=True).itertuples()
    assert (elephant.other_form, dog.other_form) == (True, False)
    assert penguin.absent > 0.5 > 5 * dog.absent
