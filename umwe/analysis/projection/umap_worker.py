"""The process that fits UMAP to one neighbour graph after another, and prints its progress."""

import io
import json
import os
import sys
import warnings
from pathlib import Path

import numpy as np

EPOCHS = 200


class Epochs(io.StringIO):
    """Stands in for the terminal that UMAP's progress bar writes to."""

    def write(self, text: str) -> int:
        if text.strip().isdigit():
            print(f"epoch {int(text) / EPOCHS}", flush=True)
        return len(text)


def fit(
    rows: np.ndarray, distances: np.ndarray, start: np.ndarray, min_dist: float, bar: io.StringIO
) -> np.ndarray:
    from umap import UMAP

    return UMAP(
        n_neighbors=rows.shape[1],
        n_components=start.shape[1],
        min_dist=min_dist,
        n_epochs=EPOCHS,
        init=start,
        optimizer="adam",  # Parallel, and yet the same every time.
        random_state=0,
        precomputed_knn=(rows, distances),
        tqdm_kwds={"disable": False, "file": bar, "bar_format": "{n}"},
    ).fit_transform(start)


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # Pages come first.
    warnings.simplefilter("ignore")
    # A rehearsal, so that numba has compiled everything by the time that a job comes.
    rows, random = (np.arange(5000)[:, None] + np.arange(10)) % 5000, np.random.default_rng(0)
    distances = np.tile(np.arange(10, dtype=np.float32), (5000, 1))
    fit(rows, distances, random.random((5000, 2), np.float32), 0.1, io.StringIO())
    for line in sys.stdin:
        job, min_dist = json.loads(line)
        with np.load(job) as arrays:
            at = fit(arrays["rows"], arrays["distances"], arrays["start"], min_dist, Epochs())
        np.save(Path(job).with_suffix(".npy"), at)
        print("done", flush=True)


if __name__ == "__main__":
    main()
