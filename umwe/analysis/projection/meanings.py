"""Finds the meanings that an atlas is built on: frequent words with their mutual translations."""

import numpy as np

from umwe.analysis.cache import on_disk
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.linalg import Arrays, Matrix, Rows, unit
from umwe.data.display import is_content_word

MEANINGS = 5000
# Translations are looked for among this many frequent words, which keeps the search short.
CANDIDATES = 7000


def anchor_of(view: View) -> str:
    """Return the language whose frequent words stand for the meanings: the first that aligned."""
    return next(iter(view.good_languages), view.languages[0])


def joined_languages(view: View) -> list[str]:
    """List the anchor and the languages that aligned with it, in the run's order."""
    anchor = anchor_of(view)
    return [x for x in view.languages if x == anchor or view.aligned(anchor, x)]


def find_meanings(cloud: PointCloud) -> Rows:
    """Return each meaning's row in each language, as (languages, meanings), or -1 for none.

    Meaning n is the anchor's word n, with the words that are its best translation by CSLS and
    translate back to it. A language that did not align has no part in any.
    """
    anchor = anchor_of(cloud.view)
    limit = min(CANDIDATES, max(cloud.sizes.values()))
    view = View(cloud.view.folder, cloud.view.stage, limit=limit)
    rows = np.arange(min(MEANINGS, cloud.sizes[anchor]))
    meanings = np.full((len(cloud.languages), len(rows)), -1)
    meanings[cloud.languages.index(anchor)] = rows
    for language in progress.steps([x for x in joined_languages(view) if x != anchor]):
        best = view.retriever(anchor, language).best_target(rows)
        returned = view.retriever(anchor, language, back=True).best_target(best)
        meanings[cloud.languages.index(language)] = np.where(returned == rows, best, -1)
    return meanings


def meaning_vectors(cloud: PointCloud, meanings: Rows) -> Matrix:
    """Return the mean of each meaning's words, as a unit vector."""
    parts = (
        cloud.vectors_of(language, rows.clip(0)) * (rows >= 0)[:, None]
        for language, rows in zip(cloud.languages, meanings)
    )
    return unit(np.asarray(sum(parts)))


def content_words(view: View, language: str, count: int) -> np.ndarray:
    """Say for each of a language's first `count` words whether it may be shown unasked."""

    def compute() -> Arrays:
        words = view.words(language)[:count]
        flags = [is_content_word(word, language, row) for row, word in enumerate(words)]
        return {"flags": np.packbits(flags)}

    packed = on_disk(("content words", view.words_key(language), count), compute)["flags"]
    return np.unpackbits(packed, count=count).astype(bool)
