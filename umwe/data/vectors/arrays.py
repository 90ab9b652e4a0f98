"""Reads vectors that are a matrix and a list of words, as Python objects hold them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from umwe.core.errors import InputError
from umwe.data.vectors.rows import RowStream, check_dimensions, stream_matrix


def open_python_object(name: str, source: Any) -> RowStream:
    """Open a gensim model or its vectors, a dict from words to vectors, or (words, matrix)."""
    source = getattr(source, "wv", source)
    try:
        if hasattr(source, "index_to_key"):
            words, vectors = source.index_to_key, source.vectors
        elif isinstance(source, Mapping):
            words, vectors = source, list(source.values())
        else:
            words, vectors = source
        words, vectors = list(words), np.asarray(vectors)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be a file, gensim's vectors, a dict of equal vectors or (words, matrix)."
        ) from error
    return open_matrix(name, words, vectors)


def open_matrix(name: str, words: Iterable[object], vectors: np.ndarray) -> RowStream:
    """Open a matrix with one row for each word, after checking that the two fit."""
    encoded = [
        word if isinstance(word, bytes) else str(word).encode(errors="surrogatepass")
        for word in words
    ]
    if vectors.ndim != 2 or len(vectors) != len(encoded) or vectors.dtype.kind not in "fiu":
        raise InputError(
            f"{name}: {len(encoded):,} words, and {vectors.dtype} of shape {vectors.shape}. "
            "The matrix needs one row of numbers for each word."
        )
    check_dimensions(name, vectors.shape[1])
    return stream_matrix(encoded, vectors)
