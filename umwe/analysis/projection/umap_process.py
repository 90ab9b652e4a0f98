"""Fits UMAP in a child process, one fit at a time: two at once in one process can abort it."""

import atexit
import json
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from umwe.analysis.search import faiss_search
from umwe.core.errors import UmweError
from umwe.core.linalg import Matrix, principal_axes
from umwe.runs.starting.launch import spawn

NEIGHBOURS = 10

_fitting, _starting = threading.Lock(), threading.Lock()
_workers: "list[subprocess.Popen[str]]" = []


def start_worker() -> "subprocess.Popen[str]":
    """Return the child process, started if need be. It ends when this process does."""
    with _starting:
        if not _workers or _workers[0].poll() is not None:
            _workers[:] = [spawn("umwe.analysis.projection.umap_worker")]
        return _workers[0]


@atexit.register
def _end_worker() -> None:
    for worker in _workers:
        with worker:
            worker.kill()


def fit_umap(vectors: Matrix, dimensions: int) -> Matrix:
    """Lay unit vectors out by UMAP, from their exact neighbours and starting from their PCA."""
    start_worker()  # It loads while the neighbours are found.
    cosines, rows = faiss_search(vectors, vectors, min(NEIGHBOURS, len(vectors) - 1))
    distances = (1 - cosines).clip(0)
    distances[:, 0] = 0  # To itself. UMAP would take a rounding error for the nearest neighbour.
    with _fitting, tempfile.TemporaryDirectory() as folder:
        job, worker = Path(folder) / "job.npz", start_worker()
        assert worker.stdin and worker.stdout
        np.savez(job, rows=rows, distances=distances, start=pca(vectors, dimensions))
        with suppress(BrokenPipeError):
            print(json.dumps(str(job)), file=worker.stdin, flush=True)
        if "done\n" not in worker.stdout:
            raise UmweError("UMAP's process ended before it had laid out the words.")
        places = np.load(job.with_suffix(".npy"))
    return places - places.mean(0)


def pca(vectors: Matrix, dimensions: int) -> Matrix:
    """Return the vectors' coordinates on their principal axes, with zeros if they have too few."""
    axes = principal_axes(vectors[:: len(vectors) // 10_000 + 1], dimensions)
    return vectors @ np.pad(axes, [(0, 0), (0, dimensions - axes.shape[1])])
