"""Finding each sentence's translation among all those of a parallel file."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from umwe.analysis.evaluation.accuracy import DEPTH, first_right, precision
from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core.choices import Retrieval, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit
from umwe.core.retrieval.retriever import Retriever
from umwe.core.vocabulary import Vocabulary
from umwe.data.dictionaries.similarity_sets import read_parallel


def retrieve_sentences(
    view: View, path: Path, source: str, target: str, rule: Retrieval
) -> dict[str, Any]:
    view.check(source, target)
    pairs, words = read_parallel(path), view.retriever(source, target, "cosine")
    asked, answers = zip(*pairs)
    # A sentence that is in the file twice is one candidate.
    candidates = {sentence: row for row, sentence in enumerate(dict.fromkeys(answers))}
    x = _embed(asked, view.vocabulary(source), words.source)
    y = _embed(list(candidates), view.vocabulary(target), words.target)
    gold = np.array([candidates[sentence] for sentence in answers])
    if not (usable := x.any(1) & y[gold].any(1)).any():
        raise InputError(f"{path.name}: no line has known words of {source}, then of {target}.")
    _, found = Retriever(x[usable], y, faiss_search, rule).best(x[usable], DEPTH)
    return precision(first_right(found == gold[usable, None])) | {
        "pair": pair_name(source, target),
        "queries": int(usable.sum()),
        "coverage": 100 * float(usable.mean()),
        "set": path.name,
        "aligned": view.aligned(source, target),
    }


def _embed(sentences: Sequence[str], vocabulary: Vocabulary, vectors: Matrix) -> Matrix:
    """The mean of a sentence's known words, weighted by their IDF in this file."""
    tokens = (re.findall(r"[^\s.,;:!?¿¡\"'“”„«»’()\[\]]+", sentence) for sentence in sentences)
    rows = [[row for t in words if (row := vocabulary.find(t)) is not None] for words in tokens]
    counts = np.bincount([row for known in rows for row in set(known)], minlength=len(vectors))
    weights = np.log((1 + len(rows)) / np.maximum(counts, 1)).astype(np.float32)
    return unit(np.stack([weights[known] @ vectors[known] for known in rows]))
