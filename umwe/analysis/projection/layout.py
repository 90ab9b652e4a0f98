"""A cloud flattened by PCA or UMAP, and how far the picture can be trusted."""

import json
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from umwe.analysis.cache import from_disk, in_memory, to_disk
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.analysis.search import faiss_search
from umwe.core.errors import UmweError
from umwe.core.linalg import Arrays, Matrix, principal_axes
from umwe.runs.starting.launch import spawn

KEPT_NEIGHBOURS, CHECKED_POINTS = 10, 500
MOST_WAITING = 8


class UmapSettings(NamedTuple):
    dimensions: int = 2
    neighbours: int = 15
    min_dist: float = 0.1


@dataclass(frozen=True, eq=False)
class Projection:
    coordinates: Matrix
    kept: float
    """The percentage of a word's ten true neighbours that are among its ten nearest on the map."""
    axes: Matrix | None = None

    def locate(self, cloud: PointCloud, words: pd.DataFrame) -> Matrix:
        """UMAP cannot place a word that it has not seen, so that goes beside its nearest."""
        places = np.empty((len(words), self.coordinates.shape[1]), np.float32)
        for language, some in words.groupby("language").indices.items():
            rows = words["frequency_rank"].to_numpy()[some] - 1
            vectors, plotted = cloud.place(language, rows), rows < cloud.sizes[language]
            if self.axes is None:
                cosines, nearest = faiss_search(vectors, cloud.vectors, 3)
                weights = np.exp(20 * cosines)[..., None]
                places[some] = (weights * self.coordinates[nearest]).sum(1) / weights.sum(1)
            else:
                places[some] = vectors @ self.axes
            places[some[plotted]] = self.coordinates[cloud.starts[language] + rows[plotted]]
        return places


def project_by_pca(cloud: PointCloud, dimensions: int) -> Projection:
    def compute() -> Projection:
        vectors = cloud.vectors
        axes = principal_axes(vectors[:: len(vectors) // 10_000 + 1], dimensions)
        axes = np.pad(axes, [(0, 0), (0, dimensions - axes.shape[1])])
        return Projection(vectors @ axes, kept_neighbours(vectors, vectors @ axes), axes)

    return in_memory(("pca", cloud.key, dimensions), compute, lambda made: made.coordinates.nbytes)


def kept_neighbours(vectors: Matrix, coordinates: Matrix) -> float:
    some, k = np.arange(0, len(vectors), len(vectors) // CHECKED_POINTS + 1), KEPT_NEIGHBOURS + 1
    true = faiss_search(vectors[some], vectors, k)[1][:, 1:]
    # The nearest point is the largest inner product, with half its squared length taken off.
    lifted = np.column_stack([coordinates, -np.square(coordinates).sum(1) / 2])
    queries = np.pad(coordinates[some], [(0, 0), (0, 1)], constant_values=1)
    seen = faiss_search(queries, lifted, k)[1]
    return 100 * float((true[:, :, None] == seen[:, None]).any(2).mean())


class UmapFit:
    """One UMAP, fitted in a child process: two at once in one process can abort it."""

    def __init__(self, cloud: PointCloud, settings: UmapSettings):
        self.cloud, self.settings = cloud, settings
        self.key = "umap", cloud.key, *settings
        self.progress, self.stage, self.error = 0.0, "Waiting for other maps", ""
        self.result = self._projection(from_disk(self.key))
        self.thread = threading.Thread(target=self._run, daemon=True)

    def wait(self) -> Projection:
        if self.thread.is_alive():
            self.thread.join()
        if not self.result:
            raise UmweError(self.error)
        return self.result

    def _projection(self, arrays: Arrays | None) -> Projection | None:
        return (
            Projection(arrays["at"].astype(np.float32), float(arrays["kept"])) if arrays else None
        )

    def _run(self) -> None:
        try:
            with _one_at_a_time, tempfile.TemporaryDirectory() as folder:
                at = self._fit(Path(folder) / "job.npz")
            arrays = {
                "at": at.astype(np.float16),
                "kept": np.array(kept_neighbours(self.cloud.vectors, at)),
            }
            to_disk(self.key, arrays)
            self.result = self._projection(arrays)
        except Exception as error:  # Nobody else would hear of it.
            self.error = f"UMAP broke with {type(error).__name__}. PCA still works."
            raise
        finally:
            _waiting.release()

    def _fit(self, job: Path) -> Matrix:
        process, vectors = _worker(), self.cloud.vectors  # It loads while neighbours are found.
        assert process.stdin and process.stdout
        self.stage = "Finding each word's neighbours"
        found = []
        k = min(self.settings.neighbours, len(vectors) - 1)
        for start in range(0, len(vectors), 4096):
            self.progress = 0.6 * start / len(vectors)
            found.append(faiss_search(vectors[start : start + 4096], vectors, k))
        cosines, rows = (np.concatenate(side) for side in zip(*found))
        first = project_by_pca(self.cloud, self.settings.dimensions).coordinates
        np.savez(job, rows=rows, distances=(1 - cosines).clip(0), start=first)
        self.stage = "Loading UMAP, which takes a minute the first time after an install"
        print(json.dumps([str(job), self.settings.min_dist]), file=process.stdin, flush=True)
        for line in process.stdout:
            if line == "done\n":
                break
            if line.startswith("epoch "):
                self.stage, self.progress = "Laying out the words", 0.6 + 0.4 * float(line[6:])
        at = np.load(job.with_suffix(".npy"))
        return at - at.mean(0)


_one_at_a_time, _waiting = threading.Lock(), threading.Semaphore(MOST_WAITING)
_workers: "list[subprocess.Popen[str]]" = []


def _worker() -> "subprocess.Popen[str]":
    """It ends when this process does, and its input closes."""
    if not _workers or _workers[0].poll() is not None:
        _workers[:] = [spawn("umwe.analysis.projection.umap_worker")]
    return _workers[0]


def start_umap(cloud: PointCloud, settings: UmapSettings) -> UmapFit:
    """Returns at once. The fit goes on in the background, unless it is on disk already."""

    def start() -> UmapFit:
        if not (fit := UmapFit(cloud, settings)).result:
            if not _waiting.acquire(blocking=False):
                raise UmweError("Too many maps are waiting for UMAP. Use PCA, or try again soon.")
            fit.thread.start()
        return fit

    return in_memory(("fit", cloud.key, settings), start, lambda _: 200 * len(cloud.points))


def warm_up_umap() -> None:
    """Have a process ready, since importing UMAP takes seconds, and a minute the first time."""
    if _one_at_a_time.acquire(blocking=False):
        _worker()
        _one_at_a_time.release()
