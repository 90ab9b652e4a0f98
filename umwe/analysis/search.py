"""Top-k inner-product search, everywhere but in the trainer."""

import numpy as np

from umwe.core.linalg import Matrix, Rows


def faiss_search(queries: Matrix, base: Matrix, k: int) -> tuple[Matrix, Rows]:
    import faiss  # Not needed when a result is cached.

    if not len(queries):  # faiss would divide by zero, and kill the process.
        return np.empty((0, k), np.float32), np.empty((0, k), np.int64)
    # By default faiss leaves BLAS out below 400 queries, and is then up to eight times slower.
    faiss.cvar.distance_compute_blas_threshold = 1000
    return faiss.knn(queries, base, k, metric=faiss.METRIC_INNER_PRODUCT)
