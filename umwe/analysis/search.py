"""Nearest-neighbour search by faiss, among a few thousand vectors that are not worth an index."""

import numpy as np

from umwe.core.linalg import Matrix, Rows


def faiss_search(queries: Matrix, base: Matrix, k: int) -> tuple[Matrix, Rows]:
    """Return each query's k largest inner products with the base, and their rows, best first."""
    import faiss  # Not needed when a result is cached.

    if not len(queries):  # faiss would divide by zero, and kill the process.
        return np.empty((0, k), np.float32), np.empty((0, k), np.int64)
    # By default faiss leaves BLAS out below 400 queries, and is then up to eight times slower.
    faiss.cvar.distance_compute_blas_threshold = 1000
    return faiss.knn(queries, base, k, metric=faiss.METRIC_INNER_PRODUCT)
