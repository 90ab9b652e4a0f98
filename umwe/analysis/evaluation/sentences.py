"""Scores sentence retrieval: each sentence must find its translation in a parallel file."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from umwe.analysis.evaluation.accuracy import DEPTH, MISSED, precision
from umwe.analysis.view import View
from umwe.core.choices import Retrieval, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit
from umwe.core.retrieval.index import Index
from umwe.core.retrieval.lexicon import first_gold_rank
from umwe.core.retrieval.retriever import Retriever
from umwe.core.vocabulary import Vocabulary
from umwe.data.dictionaries.columns import TITLE
from umwe.data.dictionaries.parallel import read_parallel
from umwe.data.losses import describe_losses

TOKEN = re.compile(r"[^\s.,;:!?¿¡\"'“”„«»’()\[\]]+")


def retrieve_sentences(
    view: View, path: Path, source: str, target: str, rule: Retrieval
) -> dict[str, Any]:
    """Return the precision of retrieving translations, with the coverage of the file's lines.

    Coverage is the share of all lines that could be scored, and `notes` say why others were not.
    """
    view.check(source, target)
    pairs, skipped, unused_columns = read_parallel(path, (source, target))
    words = view.retriever(source, target, "cosine")
    sentences, translations = zip(*pairs)
    # A translation that is in the file twice is one candidate.
    candidate_rows = {sentence: row for row, sentence in enumerate(dict.fromkeys(translations))}
    queries = _embed(sentences, view.vocabulary(source), words.source)
    candidates = _embed(list(candidate_rows), view.vocabulary(target), words.target)
    gold = np.array([candidate_rows[sentence] for sentence in translations])
    usable = queries.any(1) & candidates[gold].any(1)
    if not usable.any():
        raise InputError(f"{path.name}: no line has known words of {source}, then of {target}.")
    lines = len(pairs) + skipped.total() - skipped[TITLE]
    skipped["no known word"] = int((~usable).sum())
    queries, gold = queries[usable], gold[usable]
    _, found = Retriever.between(queries, candidates, rule).best(np.arange(len(queries)), DEPTH)
    return precision(first_gold_rank(found == gold[:, None], MISSED)) | {
        "pair": pair_name(source, target),
        "queries": len(queries),
        "coverage": 100 * len(queries) / lines,
        "set": path.name,
        "aligned": view.aligned(source, target),
        "notes": describe_losses(path.name, +skipped, unused_columns),
    }


def _embed(sentences: Sequence[str], vocabulary: Vocabulary, vectors: Index) -> Matrix:
    """Return for each sentence the mean of its known words, weighted by their IDF in this file."""
    found = ([vocabulary.find(token) for token in TOKEN.findall(text)] for text in sentences)
    known_rows = [[row for row in rows if row is not None] for rows in found]
    counts = np.bincount([row for rows in known_rows for row in set(rows)], minlength=len(vectors))
    weights = np.log((1 + len(sentences)) / np.maximum(counts, 1)).astype(np.float32)
    return unit(np.stack([weights[rows] @ vectors[np.array(rows, int)] for rows in known_rows]))
