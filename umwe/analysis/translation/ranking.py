"""Ranks the best translations of some words, and returns them as a table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory
from umwe.analysis.evaluation.accuracy import known_pairs
from umwe.analysis.translation.confidence import MODEL_INPUTS, calibrating_shift, confidence_columns
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import Pair, Retrieval, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows, blocks
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.core.retrieval.retriever import FEW_WORDS, csls
from umwe.core.retrieval.spelling import spelling_likeness
from umwe.data.dictionaries.collection import Gold

DEEPEST_RANK = 100
BATCH = 1024
SAME_SCORE = 1e-5


def rank_translations(
    view: View,
    words: Sequence[str],
    source: str,
    target: str,
    k: int,
    rule: Retrieval = "csls",
    details: bool = False,
) -> pd.DataFrame:
    """Return k rows for each distinct word, spelled as it was typed. An unknown word has none.

    `details` adds the confidence, and the word that each candidate translates back to.
    """
    batches = translate_in_batches(view, words, source, target, k, rule, details, BATCH)
    return pd.concat(batches, ignore_index=True)


def translate_in_batches(
    view: View,
    words: Sequence[str],
    source: str,
    target: str,
    k: int,
    rule: Retrieval = "csls",
    details: bool = False,
    first_batch: int = FEW_WORDS // 2,
) -> Iterator[pd.DataFrame]:
    """Yield the rows of `rank_translations` in order, a batch of words at a time. All are final.

    The first batch is small, so that it need not wait for the groundwork that a long list gets.
    """
    view.check(source, target)
    if not 1 <= k <= DEEPEST_RANK:
        raise InputError(f"Ask for 1 to {DEEPEST_RANK} candidates, not {k}.")
    found = {word: _find(view, word, source) for word in words}
    known = np.array([word for word, row in found.items() if row is not None], object)
    rows = np.array([found[word] for word in known], np.int64)
    edges = [0, *range(first_batch, len(rows), BATCH), len(rows)]
    for start, end in pairwise(edges):
        with progress.part(start / max(len(rows), 1), end / max(len(rows), 1)):
            table = rank_rows(view, (source, target), rows[start:end], k, rule, details)
        table["word"] = known[start:end].repeat(min(k, view.size(target)))
        yield table.drop(columns=["source_rank", *MODEL_INPUTS], errors="ignore")


def induced_dictionary(view: View, source: str, target: str, words: int | None) -> pd.DataFrame:
    """Return the best translation, in detail, of each of the most frequent words, or of all."""
    view.check(source, target)
    rows = np.arange(view.size(source))[:words]

    def compute() -> pd.DataFrame:
        batches = progress.steps(blocks(max(len(rows), 1), 4 * BATCH))
        tables = [rank_rows(view, (source, target), rows[b], 1, "csls", True) for b in batches]
        return pd.concat(tables, ignore_index=True).drop(columns=["rank", "score", *MODEL_INPUTS])

    key = "induced", view.key, source, target, len(rows)
    return in_memory(key, compute, lambda frame: 200 * len(frame)).copy()


def mark_gold(
    view: View, found: pd.DataFrame, source: str, target: str, gold: Gold
) -> pd.DataFrame:
    """Add the column `in_gold`, which is missing where the dictionary does not list the word."""
    target_rows = view.vocabulary(target).rows
    # The words of a user's entry may be outside the vocabularies. They get the row -1.
    rows = (_find(view, word, source) for word in found["word"])
    sources = np.array([-1 if row is None else row for row in rows], np.int64)
    targets = np.array([target_rows.get(word, -1) for word in found["translation"]], np.int64)
    known = known_pairs(view, gold, (source, target))
    unlisted = ~np.isin(sources, known[0])
    in_gold = in_lexicon(sources.clip(0), targets.clip(0), known) & (targets >= 0)
    return found.assign(in_gold=pd.arrays.BooleanArray(in_gold, unlisted))


def rank_rows(
    view: View, pair: Pair, rows: Rows, k: int, rule: Retrieval, details: bool
) -> pd.DataFrame:
    """Rank the translations of source words that are given by their rows.

    With `details`, the table also has the columns that the confidence model reads.
    """
    columns = _candidates(view, pair, rows, k, rule, details)
    if details:
        columns |= confidence_columns(columns, _confidence_shift(view, pair))
    return pd.DataFrame(columns)


def _confidence_shift(view: View, pair: Pair) -> float:
    """Calibrate the confidence on the pair's cross-validated word list, if it has one."""
    measured = view.record.cross_validation.get(pair_name(*pair))
    if not measured or view.stage != view.record.config.finish:
        return 0

    def compute() -> float:
        listed = np.unique(view.seeds[pair][0])
        best = _candidates(view, pair, listed[listed < view.size(pair[0])], 1, "csls", True)
        return calibrating_shift(best, measured.right / measured.words)

    with progress.part(1, 1):
        return in_memory(("confidence shift", view.key, pair), compute, lambda _: 0)


def _candidates(
    view: View, pair: Pair, rows: Rows, k: int, rule: Retrieval, details: bool
) -> dict[str, np.ndarray]:
    """Return a ranking's columns, with an element for each candidate of each word."""
    retriever, back = view.retriever(*pair, rule), view.retriever(*pair, back=True)
    with progress.part(0, 0.5 if details else 1):
        merits, best = retriever.best(rows, k, reverse=back.known)
        source_hubness = back.penalties(rows)
    cosines = retriever.cosines(rows, best)
    columns: dict[str, Any] = {
        "word": view.words(pair[0])[rows, None],
        "language": pair[1],
        "rank": np.arange(1, best.shape[1] + 1),
        "translation": view.words(pair[1])[best],
        "score": retriever.scores(rows, merits, source_hubness),
        "cosine": cosines,
        "frequency_rank": best + 1,
        "aligned": view.aligned(*pair),
    }
    if details:
        with progress.part(0.5, 1):
            columns |= _details(view, pair, rows, best, cosines, source_hubness[:, None], rule)
    return {name: np.broadcast_to(values, best.shape).ravel() for name, values in columns.items()}


def _details(
    view: View,
    pair: Pair,
    rows: Rows,
    best: Rows,
    cosines: Matrix,
    source_hubness: Matrix,
    rule: Retrieval,
) -> dict[str, Any]:
    """Translate each candidate back, and measure what the confidence model reads, all by CSLS."""
    forward, back = view.retriever(*pair), view.retriever(*pair, back=True)
    scores = csls(cosines, source_hubness, forward.penalties(best))
    top = scores[:, :1] if rule == "csls" else 2 * forward.best(rows, 1)[0] - source_hubness
    back_merits, returns = back.best(best.ravel(), 1)
    back_merits, returns = back_merits.reshape(best.shape), returns.reshape(best.shape)
    quality = view.record.quality(*pair)
    return {
        "csls": scores,
        "back": view.words(pair[0])[returns],
        "comes_back": returns == rows[:, None],
        "source_rank": rows[:, None] + 1,
        "rival": 2 * back_merits - (2 * cosines - source_hubness),
        "rarity": rows[:, None] / len(forward.target),
        "lead": cosines - source_hubness,
        "gap": np.where(top - scores < SAME_SCORE, 0, top - scores),
        "likeness": spelling_likeness(view.words(pair[0])[rows], view.words(pair[1])[best]),
        "target_rarity": best / len(forward.target),
        "expected_p1": quality.p1 if quality else np.nan,
        "weighted": view.stage == "shared-metric",
    }


def _find(view: View, word: str, language: str) -> int | None:
    return view.vocabulary(language).find(word.strip(" \t\r\n"))
