"""Matches the independent axes of English and Chinese, and stores them by their strongest words."""

import json
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from umwe.analysis.evaluation.accuracy import known_pairs
from umwe.analysis.lessons.examples import first_forms, is_example, spelled
from umwe.analysis.view import View
from umwe.core.independent_axes.examples import matched_axes
from umwe.data.bundled import LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_content_word

AXES_FILE = LESSONS / "axes.json"
PAIR = "en", "zh"
STRONG_WORDS, SHOWN_WORDS = 60, 6


class Axis(NamedTuple):
    """An English axis and the Chinese one that it was matched with."""

    english: list[str]
    chinese: list[str]
    glosses: list[str]
    """What the dictionary says that each Chinese word means. Matching never saw it."""
    confirmed: list[bool]
    """Whether each gloss is itself among the English axis's `STRONG_WORDS` strongest words."""


def read_axes() -> list[Axis]:
    """Return the stored axes, the most closely matched first."""
    return [Axis(**axis) for axis in json.loads(AXES_FILE.read_text("utf-8"))]


def write_axes(axes: list[Axis]) -> None:
    """Store axes for `read_axes`, one to a line."""
    lines = [json.dumps(axis._asdict(), ensure_ascii=False) for axis in axes]
    AXES_FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


def find_axes(view: View) -> list[Axis]:
    """Fit each language's axes alone, and pair them where the run's maps put them.

    An axis with too few words that can be shown is left out.
    """
    meanings = _meanings(view)
    english, chinese = (view.unit_vectors(language, slice(None)) for language in PAIR)
    axes = []
    for match in matched_axes(english, chinese, STRONG_WORDS, maps=view.pair(*PAIR)):
        strong = match.source_rows
        shown = strong[is_example(view, "en", strong)]
        shown = shown[first_forms(view, "en", shown)][:SHOWN_WORDS]
        glossed = [row for row in match.target_rows.tolist() if row in meanings][:SHOWN_WORDS]
        if min(len(shown), len(glossed)) < SHOWN_WORDS:
            continue
        # Of a word's several meanings, the one that belongs to this axis is shown.
        glosses = [
            next((each for each in strong if each in meanings[row]), min(meanings[row]))
            for row in glossed
        ]
        axes.append(
            Axis(
                english=spelled(view, "en", shown),
                chinese=spelled(view, "zh", glossed),
                glosses=spelled(view, "en", glosses),
                confirmed=np.isin(glosses, strong).tolist(),
            )
        )
    return axes


def _meanings(view: View) -> dict[int, set[int]]:
    """Map each Chinese content word in the dictionaries to its English words, all as rows."""
    forward, backward = (known_pairs(view, Gold(), pair) for pair in (PAIR, PAIR[::-1]))
    meanings = defaultdict(set)
    for meaning, row in np.hstack([forward, backward[::-1]]).T.tolist():
        word = view.words("zh")[row]
        if not word.isascii() and is_content_word(word, "zh", row):
            meanings[row].add(meaning)
    return dict(meanings)
