"""Turns translations under review into the plain data that the review desk draws."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from umwe.analysis.errors.causes import BY_NAME
from umwe.analysis.errors.error_detail import CANDIDATES, Candidate, candidates_of
from umwe.analysis.errors.glosses import GUESSED, glosses
from umwe.analysis.evaluation.accuracy import TestSet
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.data.display import is_obscene
from umwe.runs.examples import example_sentences, languages_with_examples
from umwe.ui.common.words import as_written

ANSWERS_NAMED, ANSWERS_DRAWN = 5, 2
# The picture spans at least this much CSLS, so that near ties look like ties.
NARROWEST_SPAN = 0.25
LABEL_FIELDS = ["word", "prediction", "verdict", "correction", "category", "note"]


def describe_cards(
    view: View, pair: Pair, rows: pd.DataFrame, test: TestSet | None, reader: str
) -> list[dict[str, Any]]:
    """Describe each row's card: its words and glosses, cause, examples, picture and label."""
    source, target = pair
    offered = candidates_of(view, pair, rows["word"].tolist(), test)
    drawn = [_to_draw(found, row, target) for found, row in zip(offered, rows["prediction"])]
    named = [*rows["prediction"], *(rival.word for rivals in drawn for rival in rivals)]
    repeats_the_answers = reader == target and test is not None
    meanings = {
        source: {} if repeats_the_answers else glosses(view, rows["word"], source, reader),
        # A guess into the source comes from the very maps under review, so it needs more support.
        target: glosses(view, named, target, reader, only_mutual=reader == source),
    }
    from_text = languages_with_examples(view.folder)

    def shown(word: str, language: str, counterpart: str) -> dict[str, str]:
        gloss = meanings[language].get(word, "")
        if gloss.lower() == GUESSED + counterpart.lower():  # The run would be vouching for itself.
            gloss = ""
        return {"shown": as_written(view, word, language), "gloss": gloss}

    def card(row: Any, found: list[Candidate], rivals: list[Candidate]) -> dict[str, Any]:
        answers = [as_written(view, x.word, target) for x in found if x.in_gold]
        span = max(NARROWEST_SPAN, *(rival.behind for rival in rivals))
        unnamed = len(answers) - ANSWERS_NAMED
        return {
            **{name: getattr(row, name) for name in LABEL_FIELDS},
            **shown(row.word, source, row.prediction),
            "predicted": shown(row.prediction, target, row.word),
            "answers": answers[:ANSWERS_NAMED],
            "end": f" and {unnamed} more." if unnamed > 0 else ".",
            "cause": BY_NAME[row.cause].label if test else None,
            "reason": _reason(row) if test else None,
            "examples": [
                [sentence, language]
                for word, language in ((row.word, source), (row.prediction, target))
                if language in from_text
                for sentence in example_sentences(view.folder, word, language)[:1]
            ],
            "rivals": [
                {
                    **shown(rival.word, target, row.word),
                    "distance": round(rival.behind / span, 3),
                    "inGold": rival.in_gold,
                    "predicted": rival.word == row.prediction,
                }
                for rival in rivals
            ],
        }

    return list(map(card, rows.itertuples(), offered, drawn))


def _to_draw(found: Sequence[Candidate], prediction: str, language: str) -> list[Candidate]:
    """Pick the run's best few candidates and the dictionary's closest answers, in their order."""
    answers = [candidate for candidate in found if candidate.in_gold][:ANSWERS_DRAWN]
    best = [x for x in found[:CANDIDATES] if not is_obscene(x.word, language)]
    return [x for x in found if x in answers or x in best or x.word == prediction]


def _reason(row: Any) -> list[str]:
    cause = BY_NAME[row.cause]
    rank = (
        "" if pd.isna(row.gold_rank) else f" The dictionary's word came in place {row.gold_rank}."
    )
    return [f"{cause.label.capitalize()}.", cause.meaning + rank]
