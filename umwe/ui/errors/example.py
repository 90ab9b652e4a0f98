"""Picks the error that a review opens on: one that is plainly wrong, for a reason that is shown."""

import pandas as pd

from umwe.analysis.errors.glosses import listed_translations
from umwe.analysis.errors.morphology import spelling_similarity
from umwe.core.choices import Pair
from umwe.data.display import is_content_word

# The other causes are of predictions that may well be right, or give no reason.
TRUE_ERRORS = ["near miss", "name or number", "hub", "wrong language"]
SAME_FAMILY = 0.5


def opening_example(errors: pd.DataFrame, pair: Pair) -> str:
    """Return the word of the most instructive of these errors, and of equals the first."""
    meanings = listed_translations(pair[1], pair[0])

    def merits(row: pd.Series) -> tuple[int, ...]:
        word, prediction, rank = row["word"], row["prediction"], row["frequency_rank"]
        senses, answers = meanings.get(prediction, []), row["gold"].split(", ")
        alike = [(prediction, x) for x in answers] + [(word, x) for x in senses]
        return (
            is_content_word(word, pair[0], rank) and is_content_word(prediction, pair[1], rank),
            row["cause"] in TRUE_ERRORS,
            # The prediction is no relative of an answer, and means no relative of the word.
            all(spelling_similarity(*words) < SAME_FAMILY for words in alike),
            bool(senses),  # The card can say what the prediction means instead.
            -len(answers) - len(senses),  # Words with few senses leave least room for doubt.
        )

    return max((row for _, row in errors.iterrows()), key=merits)["word"]
