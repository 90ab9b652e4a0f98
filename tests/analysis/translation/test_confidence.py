"""How sure each translation is said to be."""

import numpy as np
import pandas as pd

from umwe.analysis.translation.confidence import chances
from umwe.analysis.translation.ranking import Ranker


def test_confidence_follows_accuracy_and_a_missing_word_is_noticed(demo):
    words = demo.errors("de", "en").words[::4]
    found = demo.translate(words["word"], "de", "en", k=1, details=True)
    assert list(found["in_gold"]) == list(words["right"])
    by_confidence = found.groupby(pd.cut(found["confidence"], [0, 0.3, 0.6, 0.9, 1]))[
        "in_gold"
    ].mean()
    assert by_confidence.is_monotonic_increasing
    assert by_confidence.iloc[-1] - by_confidence.iloc[0] > 0.5
    words = ["elephant", "dog", "dinosaur"]
    elephant, dog, dinosaur = demo.translate(words, "en", "de", k=1, details=True).itertuples()
    assert (elephant.other_form, dog.other_form) == (True, False)
    assert dinosaur.absent > 0.5 > 5 * dog.absent


def test_the_same_scores_earn_less_confidence_in_a_weaker_pair(demo):
    found = Ranker(demo.view(), ("en", "de"), 1, "csls", details=True).table(np.arange(500, 520))
    weak, good = (chances(found.assign(expected_p1=p1))[0] for p1 in (40, 75))
    assert (weak < good).all()
