"""Turns a text's words into vectors: counts of neighbours, positive PMI, and a truncated SVD."""

import numpy as np

from umwe.core import progress
from umwe.core.linalg import Matrix

DIMENSIONS = 128
WINDOW = 15
MOST_CONTEXTS = 5000
CONTEXT_SMOOTHING = 0.75
# Together these two raised P@1 between two Bibles by about a point over the usual 0 and 0.5.
PMI_BONUS = 0.5
SINGULAR_VALUE_POWER = 0.75
TOKENS_PER_BLOCK = 2**20
ROWS_PER_BLOCK = 1024


def count_neighbours(tokens: np.ndarray, words: int) -> np.ndarray:
    """Count how often each frequent word occurs near each word, the nearer the more.

    `tokens` has each token's frequency rank. Those from `words` on only keep their places.
    """
    contexts = min(words, MOST_CONTEXTS)
    counts = np.zeros(words * contexts, np.uint32)
    for start in progress.steps(range(0, len(tokens), TOKENS_PER_BLOCK)):
        block = tokens[start : start + TOKENS_PER_BLOCK + WINDOW].astype(np.int64)
        for distance in range(1, WINDOW + 1):
            right = block[distance : TOKENS_PER_BLOCK + distance]
            left = block[: len(right)]
            weight = np.uint32(WINDOW + 1 - distance)
            for word, context in ((left, right), (right, left)):
                counted = (word < words) & (context < contexts)
                np.add.at(counts, (word * contexts + context)[counted], weight)
    return counts.reshape(words, contexts)


def positive_pmi(counts: np.ndarray) -> Matrix:
    """Overwrite counts with the positive pointwise mutual information of words and contexts."""
    word_totals = np.maximum(counts.sum(1), 1).astype(np.float32)
    smoothed = np.maximum(counts.sum(0), 1) ** CONTEXT_SMOOTHING
    context_shares = (smoothed / smoothed.sum()).astype(np.float32)
    pmi = counts.view(np.float32)
    for start in range(0, len(counts), ROWS_PER_BLOCK):
        rows = slice(start, start + ROWS_PER_BLOCK)
        ratios = counts[rows].astype(np.float32) / word_totals[rows, None] / context_shares
        pmi[rows] = np.maximum(np.log(np.maximum(ratios, 1e-9)) + PMI_BONUS, 0)
    return pmi


def singular_vectors(pmi: Matrix) -> Matrix:
    """Return each word's coordinates on the main axes, scaled by a power of their values."""
    from sklearn.utils.extmath import randomized_svd

    axes, values, _ = randomized_svd(pmi, min(DIMENSIONS, *pmi.shape), n_iter=4, random_state=0)
    return axes * values**SINGULAR_VALUE_POWER
