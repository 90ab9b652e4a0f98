"""A check by spelling, that each language's words belong to their vectors.

If a file's words are one row out of step with its vectors, the spaces align perfectly and every
translation is wrong. Geometry cannot see that. But names, numbers and loanwords are spelled alike
in most languages, and should find each other. Spelling only checks the maps; it never makes them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from umwe.core.choices import Pair
from umwe.core.linalg import Rows
from umwe.training.verdict.saved_maps import SavedMaps

# Shorter words are often spelled alike by accident.
SHORTEST_WORD = 3
FEWEST_ALIKE, MANY_ALIKE, MOST_COMPARED = 30, 100, 400
LARGEST_OFFSET = 2
# Between English and Chinese, a quarter of the words spelled alike find each other.
ALMOST_NONE, PLENTY = 0.05, 0.3
# The share of other words that a word's twin beats is 0.5 by chance, and over 0.8 in languages.
UNRELATED, RELATED = 0.6, 0.7
# An offset explains a failure if it finds this many words, and so many times more than before.
FEWEST_FOUND, TIMES_MORE = 10, 3


class Twins(NamedTuple):
    """How well the words that two languages spell alike find each other."""

    found: int
    beaten: float
    """The mean share of the other compared words that are further from a word than its twin."""


def find_misplaced_words(
    pairs: Sequence[Pair], words: Mapping[str, Sequence[str]], maps: SavedMaps
) -> dict[str, int]:
    """Return the languages whose words do not belong to their vectors, among aligned `pairs`.

    Each comes with the number of rows by which its vectors follow its words, or 0 if unknown.
    """
    confirmed: set[str] = set()
    offsets: dict[str, int] = {}
    unexplained: list[Pair] = []
    for pair in pairs:
        if confirmed.issuperset(pair):
            continue
        alike = _spelled_alike(words[pair[0]], words[pair[1]])
        count = alike.shape[1]
        if count < FEWEST_ALIKE:
            continue
        twins = _compare(maps, pair, alike)
        if twins.found < PLENTY * count and (found := _find_offsets(maps, pair, alike, twins)):
            offsets |= found
        elif twins.beaten >= RELATED:
            confirmed.update(pair)
        elif count >= MANY_ALIKE and twins.found < ALMOST_NONE * count and twins.beaten < UNRELATED:
            unexplained.append(pair)
    suspects = {x for pair in unexplained if offsets.keys().isdisjoint(pair) for x in pair}
    return dict.fromkeys(sorted(suspects - confirmed), 0) | offsets


def _spelled_alike(source: Sequence[str], target: Sequence[str]) -> Rows:
    """Return the (2, n) rows of words spelled alike, taken evenly from all frequencies."""
    inner = slice(LARGEST_OFFSET, -LARGEST_OFFSET)  # Leaves room to try offsets.
    target_rows = {word: row for row, word in enumerate(target[inner], LARGEST_OFFSET)}
    alike = [
        (row, target_rows[word])
        for row, word in enumerate(source[inner], LARGEST_OFFSET)
        if len(word) >= SHORTEST_WORD and word in target_rows
    ]
    stride = len(alike) // MOST_COMPARED + 1
    return np.array(alike[::stride], np.int64).reshape(-1, 2).T


def _compare(maps: SavedMaps, pair: Pair, alike: Rows) -> Twins:
    x, y = maps.words(pair, maps.spaces.tensor(alike))
    cosines = (x @ y.T).cpu().numpy()
    nearer_than_twin = cosines > cosines.diagonal()[:, None]
    return Twins(int((~nearer_than_twin.any(1)).sum()), 1 - float(nearer_than_twin.mean()))


def _find_offsets(maps: SavedMaps, pair: Pair, alike: Rows, as_given: Twins) -> dict[str, int]:
    """Return the offsets, of one language or both, under which far more words find their twins."""
    steps = [step for step in range(-LARGEST_OFFSET, LARGEST_OFFSET + 1) if step]
    candidates = [offsets for step in steps for offsets in [(step, 0), (0, step), (step, step)]]
    found = {c: _compare(maps, pair, alike + np.array(c)[:, None]).found for c in candidates}
    best = max(candidates, key=found.__getitem__)
    if found[best] < max(FEWEST_FOUND, TIMES_MORE * as_given.found):
        return {}
    return {language: offset for language, offset in zip(pair, best) if offset}
