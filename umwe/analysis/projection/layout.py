"""Flattens words by PCA or UMAP, places more words among them, and measures what a map keeps."""

from typing import Literal

import numpy as np
import pandas as pd

from umwe.analysis.cache import on_disk
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.analysis.projection.umap_process import fit_umap, pca
from umwe.analysis.search import faiss_search
from umwe.core.errors import InputError
from umwe.core.linalg import Arrays, Matrix, Rows, principal_axes, unit

FEWEST_POINTS, MOST_POINTS, MOST_FITTED = 20, 100_000, 20_000
KEPT_NEIGHBOURS, CHECKED_POINTS = 10, 500
# A word is placed by this many landmarks, found along this many principal axes.
PLACING_NEIGHBOURS, PLACING_AXES = 5, 128
# A landmark whose cosine is lower by 0.1 pulls e**(-SHARPNESS / 10) times as hard.
SHARPNESS = 14
# As shares of the map's width: how far a pull reaches, and how far a word unlike any is set aside.
REACH, SCATTER = 0.035, 0.006


class Landmarks:
    """Vectors that have places on a map, by which any other vector of their space gets one."""

    def __init__(self, vectors: Matrix):
        """Prepare the search. The landmarks' places are not needed until `place`."""
        self.axes = principal_axes(vectors, PLACING_AXES)
        self.vectors = unit(vectors @ self.axes)
        self.sideways = np.random.default_rng(0).normal(size=(self.axes.shape[1], 2))

    def place(self, vectors: Matrix, places: Matrix) -> Matrix:
        """Put each vector at a weighted mean of its nearest landmarks' `places`.

        Landmarks that lie far from the nearest one count for little, or a word with two senses
        would land between them, among strangers. What is left of the vector sets it slightly
        aside, so that the words around one landmark do not hide each other.
        """
        queries = unit(vectors @ self.axes)
        cosines, rows = faiss_search(queries, self.vectors, min(PLACING_NEIGHBOURS, len(places)))
        near, width = places[rows], np.ptp(places, axis=0).max() + 1e-9
        apart = np.square((near - near[:, :1]) / (REACH * width)).sum(2)
        weights = np.exp(SHARPNESS * (cosines - cosines[:, :1]) - apart)[..., None]
        placed = (weights * near).sum(1) / weights.sum(1)
        placed[:, :2] += SCATTER * width * (queries - self.vectors[rows[:, 0]]) @ self.sideways
        return placed


def project_words(
    cloud: PointCloud, method: Literal["umap", "pca"], dimensions: int
) -> pd.DataFrame:
    """Return the cloud's words with their coordinates, as `Run.project` documents them."""
    if not FEWEST_POINTS <= len(cloud) <= MOST_POINTS:
        raise InputError(
            f"A map has {FEWEST_POINTS} to {MOST_POINTS:,} points, not {len(cloud):,}."
        )

    def compute() -> Arrays:
        vectors, ranks = cloud.vectors(), cloud.points["frequency_rank"].to_numpy()
        if method == "pca":
            places = pca(vectors, dimensions)
        else:
            places = _umap(vectors, np.sort(ranks.argsort(kind="stable")[:MOST_FITTED]), dimensions)
        return {"places": places, "kept": np.array(kept_neighbours(vectors, places))}

    found = on_disk(("projection", cloud.key, method, dimensions), compute)
    table = cloud.points.assign(**dict(zip("xyz", found["places"].T)))
    table.attrs = {"frame": cloud.space_name, "kept": float(found["kept"])}
    return table


def kept_neighbours(vectors: Matrix, places: Matrix) -> float:
    """Return the percentage of a word's ten true neighbours that are among its ten on the map."""
    checked = np.arange(0, len(vectors), len(vectors) // CHECKED_POINTS + 1)
    count = min(KEPT_NEIGHBOURS + 1, len(vectors))
    true = faiss_search(vectors[checked], vectors, count)[1][:, 1:]
    seen = nearest_on_map(places[checked], places, count)
    return 100 * float((true[:, :, None] == seen[:, None]).any(2).mean())


def nearest_on_map(queries: Matrix, places: Matrix, count: int) -> Rows:
    """Return the rows of the `count` places that lie nearest to each query, nearest first."""
    # The nearest place has the largest inner product, once half its squared length is taken off.
    lifted = np.column_stack([places, -np.square(places).sum(1) / 2])
    return faiss_search(np.pad(queries, [(0, 0), (0, 1)], constant_values=1), lifted, count)[1]


def _umap(vectors: Matrix, fitted: Rows, dimensions: int) -> Matrix:
    """Fit UMAP to some of the vectors, and place the others among them."""
    places = np.empty((len(vectors), dimensions), np.float32)
    places[fitted] = fit_umap(vectors[fitted], dimensions)
    others = np.setdiff1d(np.arange(len(vectors)), fitted)
    if len(others):
        places[others] = Landmarks(vectors[fitted]).place(vectors[others], places[fitted])
    return places
