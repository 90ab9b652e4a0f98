"""The process that fits UMAP to one neighbour graph after another. `umap_process.py` starts it."""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np

# With UMAP's usual repulsion of 1, unrelated topics run into each other in the middle of the map.
EPOCHS, MIN_DIST, REPULSION = 200, 0.1, 2


def load_umap() -> Any:
    """Import umap-learn with only its inner loop compiled, and return its UMAP class.

    Left to itself it compiles dozens of functions, which takes a minute after an install. Given a
    neighbour graph of some thousand points, all but that loop are quick enough as plain Python.
    """
    import numba

    numba.config.DISABLE_JIT = True  # type: ignore[attr-defined]
    from umap import UMAP, layouts

    numba.config.DISABLE_JIT = False  # type: ignore[attr-defined]
    for name in ("clip", "rdist", "tau_rand_int", "_nb_optimize_layout_euclidean_single_epoch"):
        setattr(layouts, name, numba.njit(getattr(layouts, name), fastmath=True))
    return UMAP


def main() -> None:
    """Read the path of a job on each line, save its layout beside it, and answer "done"."""
    warnings.simplefilter("ignore")
    umap = load_umap()

    def fit(rows: np.ndarray, distances: np.ndarray, start: np.ndarray) -> Any:
        return umap(
            n_neighbors=rows.shape[1],
            n_components=start.shape[1],
            min_dist=MIN_DIST,
            repulsion_strength=REPULSION,
            n_epochs=EPOCHS,
            init=start,
            optimizer="compatibility",  # The one whose loop `load_umap` compiles.
            random_state=0,
            precomputed_knn=(rows, distances),
        ).fit_transform(start)

    # A tiny first fit compiles the loop, while the caller is still finding neighbours.
    ring = (np.arange(30)[:, None] + np.arange(5)) % 30
    distances = np.tile(np.arange(5, dtype=np.float32), (30, 1))
    fit(ring, distances, np.random.default_rng(0).random((30, 2), np.float32))
    for line in sys.stdin:
        path = json.loads(line)
        with np.load(path) as job:
            places = fit(job["rows"], job["distances"], job["start"])
        np.save(Path(path).with_suffix(".npy"), places)
        print("done", flush=True)


if __name__ == "__main__":
    main()
