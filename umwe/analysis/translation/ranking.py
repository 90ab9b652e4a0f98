"""Ranks the best translations of some words, and returns them as a table."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise, repeat, takewhile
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
from umwe.core.retrieval.retriever import FEW_WORDS, Retriever, csls
from umwe.core.retrieval.spelling import RERANKED, SpellingRetriever, spelling_likeness
from umwe.core.retrieval.two_way import TwoWayRetriever
from umwe.core.threads import single_threaded_blas
from umwe.data.dictionaries.collection import Gold

DEEPEST_RANK = 100
# A list's batches grow, so that its first rows come soon and its later ones cheaply.
FIRST_BATCHES, BATCH = (FEW_WORDS // 2, 256, 1024), 2048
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
    batches = translate_in_batches(view, words, source, target, k, rule, details, first_batches=())
    return pd.concat(batches, ignore_index=True)


def translate_in_batches(
    view: View,
    words: Sequence[str],
    source: str,
    target: str,
    k: int,
    rule: Retrieval = "csls",
    details: bool = False,
    first_batches: Sequence[int] = FIRST_BATCHES,
) -> Iterator[pd.DataFrame]:
    """Yield the rows of `rank_translations` in order, a batch of words at a time. All are final.

    The first batch is small, so that it need not wait for the groundwork that a long list gets.
    """
    view.check(source, target)
    if not 1 <= k <= DEEPEST_RANK:
        raise InputError(f"Ask for 1 to {DEEPEST_RANK} candidates, not {k}.")
    found = dict(zip(words, _find_rows(view, words, source)))
    known = np.array([word for word, row in found.items() if row is not None], object)
    rows = np.array([found[word] for word in known], np.int64)
    starts = accumulate(chain(first_batches, repeat(BATCH)))
    edges = [0, *takewhile(lambda start: start < len(rows), starts), len(rows)]
    ranker = Ranker(view, (source, target), k, rule, details)
    for start, end in pairwise(edges):
        with progress.part(start / max(len(rows), 1), end / max(len(rows), 1)):
            table = ranker.table(rows[start:end])
        table["word"] = known[start:end].repeat(min(k, view.size(target)))
        yield table.drop(columns=["source_rank", *MODEL_INPUTS], errors="ignore")


def induced_dictionary(view: View, source: str, target: str, words: int | None) -> pd.DataFrame:
    """Return the best translation, in detail, of each of the most frequent words, or of all."""
    view.check(source, target)
    rows = np.arange(view.size(source))[:words]

    def compute() -> pd.DataFrame:
        batches = progress.steps(blocks(max(len(rows), 1), 2 * BATCH))
        ranker = Ranker(view, (source, target), 1, "csls", details=True)
        tables = [ranker.table(rows[batch]) for batch in batches]
        return pd.concat(tables, ignore_index=True).drop(columns=["rank", "score", *MODEL_INPUTS])

    key = "induced", view.key, source, target, len(rows)
    return in_memory(key, compute, lambda frame: 200 * len(frame)).copy()


def mark_gold(
    view: View, found: pd.DataFrame, source: str, target: str, gold: Gold
) -> pd.DataFrame:
    """Add the column `in_gold`, which is missing where the dictionary does not list the word."""
    target_rows = view.vocabulary(target).rows
    # The words of a user's entry may be outside the vocabularies. They get the row -1.
    rows = _find_rows(view, found["word"].tolist(), source)
    sources = np.array([-1 if row is None else row for row in rows], np.int64)
    targets = np.array(
        [target_rows.get(word, -1) for word in found["translation"].tolist()], np.int64
    )
    known = known_pairs(view, gold, (source, target))
    unlisted = ~np.isin(sources, known[0])
    in_gold = in_lexicon(sources.clip(0), targets.clip(0), known) & (targets >= 0)
    return found.assign(in_gold=pd.arrays.BooleanArray(in_gold, unlisted))


class Ranker:
    """Ranks the translations of source words that are given by their rows, a batch at a time."""

    def __init__(self, view: View, pair: Pair, k: int, rule: Retrieval, details: bool):
        """`details` adds the confidence, the columns that its model reads, and the way back."""
        self.view, self.pair, self.k, self.rule, self.details = view, pair, k, rule, details
        self.source_words, self.target_words = map(view.words, pair)
        by_csls = {"csls": k, "spelling": max(k, RERANKED)}.get(rule, 1)
        both_ways = view.retriever(*pair), view.retriever(*pair, back=True)
        self.forward = TwoWayRetriever.joining(*both_ways, by_csls, k_back=int(details))
        self.back = self.forward.reversed()
        self.retriever: Retriever = self.forward
        if rule == "spelling":
            self.retriever = SpellingRetriever(self.forward, self.source_words, self.target_words)
        elif rule != "csls":
            self.retriever = view.retriever(*pair, rule)

    def table(self, rows: Rows) -> pd.DataFrame:
        """Return a row for each candidate of each of these words."""
        columns = self._candidates(rows)
        if self.details:
            columns |= confidence_columns(columns, self._confidence_shift())
        return pd.DataFrame(columns)

    def _confidence_shift(self) -> float:
        """Calibrate the confidence on the pair's cross-validated word list, if it has one."""
        view, pair = self.view, self.pair
        measured = view.record.cross_validation.get(pair_name(*pair))
        if not measured or view.stage != view.record.config.finish:
            return 0

        def compute() -> float:
            listed, ranker = np.unique(view.seeds[pair][0]), Ranker(view, pair, 1, "csls", True)
            best = ranker._candidates(listed[listed < view.size(pair[0])])
            return calibrating_shift(best, measured.right / measured.words)

        with progress.part(1, 1):
            return in_memory(("confidence shift", view.key, pair), compute, lambda _: 0)

    @single_threaded_blas()
    def _candidates(self, rows: Rows) -> dict[str, np.ndarray]:
        """Return a ranking's columns, with an element for each candidate of each word."""
        with progress.part(0, 0.1):
            if self.details and len(rows) > FEW_WORDS:
                self.back.tighten_all()  # First, so that the targets' scans serve the way back too.
        with progress.part(0.1, 0.8):
            merits, best = self.retriever.best(rows, self.k)
            uses_hubness = self.details or self.rule in ("csls", "spelling")
            hubness = self.back.penalties(rows) if uses_hubness else None
        cosines = self.retriever.cosines(rows, best)
        columns: dict[str, Any] = {
            "word": self.source_words[rows, None],
            "language": self.pair[1],
            "rank": np.arange(1, best.shape[1] + 1),
            "translation": self.target_words[best],
            "score": self.retriever.scores(rows, merits, hubness),
            "cosine": cosines,
            "frequency_rank": best + 1,
            "aligned": self.view.aligned(*self.pair),
        }
        if self.details:
            with progress.part(0.8, 1):
                columns |= self._details(rows, best, cosines)
        return {name: np.broadcast_to(x, best.shape).ravel() for name, x in columns.items()}

    def _details(self, rows: Rows, best: Rows, cosines: Matrix) -> dict[str, Any]:
        """Translate each candidate back, and measure what the confidence model reads, by CSLS."""
        hubness = self.back.penalties(rows)[:, None]
        scores = csls(cosines, hubness, self.forward.penalties(best))
        top = scores[:, :1] if self.rule == "csls" else 2 * self.forward.best(rows, 1)[0] - hubness
        back_merits, returns = self.back.best(best.ravel(), 1)
        back_merits, returns = back_merits.reshape(best.shape), returns.reshape(best.shape)
        quality = self.view.record.quality(*self.pair)
        return {
            "csls": scores,
            "back": self.source_words[returns],
            "comes_back": returns == rows[:, None],
            "source_rank": rows[:, None] + 1,
            "rival": 2 * back_merits - (2 * cosines - hubness),
            "rarity": rows[:, None] / len(self.target_words),
            "lead": cosines - hubness,
            "gap": np.where(top - scores < SAME_SCORE, 0, top - scores),
            "likeness": spelling_likeness(self.source_words[rows], self.target_words[best]),
            "target_rarity": best / len(self.target_words),
            "expected_p1": quality.p1 if quality else np.nan,
            "weighted": self.view.stage == "shared-metric",
        }


def _find_rows(view: View, words: Sequence[str], language: str) -> list[int | None]:
    """Return the row of each word as it was typed, or None for one that is unknown."""
    vocabulary = view.vocabulary(language)
    return [vocabulary.find(word.strip(" \t\r\n")) for word in words]
