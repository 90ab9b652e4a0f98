"""Translates a phrase as the mean of its words, and a list in which words and phrases are mixed."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from umwe.analysis.translation.ranking import translate_in_batches
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.core.linalg import unit
from umwe.data.dictionaries.word_lists import split_words

# This many of the targets nearest to a phrase are ranked by the retrieval rule.
SHORTLIST = 32


def phrase_words(view: View, text: str, language: str) -> dict[str, int | None]:
    """Return each word of a phrase with its row, or None if it is unknown.

    The result is empty for a text that is no phrase: one word, or an entry of the vocabulary.
    """
    vocabulary, parts = view.vocabulary(language), text.split()
    if len(parts) < 2 or vocabulary.find(text) is not None:
        return {}
    return {word: vocabulary.find(word) for word in split_words("\n".join(parts), vocabulary)}


def translate_phrases(
    view: View, texts: Sequence[str], pair: Pair, k: int, rule: Retrieval = "csls"
) -> pd.DataFrame:
    """Return k candidates for each text that is a phrase with a known word. Others get no rows."""
    known = {}
    for text in texts:
        rows = [row for row in phrase_words(view, text, pair[0]).values() if row is not None]
        if rows:
            known[text] = np.array(rows)
    if not known:
        return pd.DataFrame({"word": []}, dtype=str)
    retriever = view.retriever(*pair, rule)
    means = unit(np.stack([retriever.source[rows].mean(0) for rows in known.values()]))
    cosines, targets = retriever.target.nearest(means, min(SHORTLIST, len(retriever.target)))
    order = np.argsort(retriever.penalties(targets) / 2 - cosines, kind="stable")[:, :k]
    best = np.take_along_axis(targets, order, 1).ravel()
    return pd.DataFrame(
        {
            "word": np.array(list(known), object).repeat(order.shape[1]),
            "rank": np.tile(np.arange(1, order.shape[1] + 1), len(known)),
            "translation": view.words(pair[1])[best],
            "cosine": np.take_along_axis(cosines, order, 1).ravel(),
            "frequency_rank": best + 1,
            "aligned": view.aligned(*pair),
        }
    )


def translate_list(
    view: View, entries: Sequence[str], pair: Pair, k: int, rule: Retrieval = "csls"
) -> Iterator[pd.DataFrame]:
    """Yield the candidates of a list's words in batches, and then those of its phrases."""
    yield from translate_in_batches(view, entries, *pair, k, rule, details=True)
    phrases = translate_phrases(view, entries, pair, k, rule)
    if len(phrases):
        yield phrases
