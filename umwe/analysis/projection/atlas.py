"""Lays out a run's words as an atlas, a flat picture in which similar words lie together.

UMAP places some thousand landmarks, and every other word goes beside its nearest landmarks.
The landmarks are the run's meanings (see `meanings.py`), and the frequent words of any language
that did not align. Before training no language has aligned, so all the landmarks are single words.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from umwe.analysis.projection.layout import Landmarks, kept_neighbours, nearest_on_map
from umwe.analysis.projection.meanings import (
    anchor_of,
    content_words,
    find_meanings,
    joined_languages,
    meaning_vectors,
)
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.analysis.projection.regions import Regions, find_regions
from umwe.analysis.projection.umap_process import fit_umap, pca, start_worker
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.linalg import Arrays, Matrix, Rows
from umwe.core.vocabulary import FREQUENT_WORDS

MOST_POINTS, WORDS_BEFORE, DRAFT_POINTS = 140_000, 2000, 6000
LONE_LANDMARKS_EACH, MOST_LONE_LANDMARKS = 1200, 4800
ASPECT = 1.6
# Clusters beyond this radius, where 1 is the edge of most points, lose this share of the excess.
MAINLAND_RADIUS, DRAWN_IN, SURROUNDINGS = 1.3, 0.66, 150
# Places are stored as cells of a square grid, which halves the size of the demos' results.
GRID = 1024
# A language is an island if this share of its words have one of their own as nearest on the map,
# beyond the share that they would have in a perfect mix.
ISLAND_SHARE, ISLAND_WORDS = 0.7, 500


@dataclass(frozen=True, eq=False)
class Atlas:
    """Where each of a cloud's words lies on the map."""

    cloud: PointCloud
    places: Matrix
    """(points, 2), within the unit square."""
    meanings: Rows
    """As `find_meanings` returns them. A meaning lies where its word in the anchor does."""
    regions: Regions | None = None
    kept: float | None = None
    """The percentage of a landmark's neighbours that the map keeps. A draft has none."""

    @property
    def is_draft(self) -> bool:
        """Whether this is only the quick PCA that stands in for the atlas."""
        return self.kept is None

    @cached_property
    def anchor(self) -> str:
        """The language whose frequent words stand for the meanings."""
        return anchor_of(self.cloud.view)

    @cached_property
    def is_content(self) -> np.ndarray:
        """Whether each point's word may be shown unasked."""
        view, sizes = self.cloud.view, self.cloud.sizes
        return np.concatenate([content_words(view, x, size) for x, size in sizes.items()])

    @cached_property
    def islands(self) -> list[str]:
        """The languages that lie apart from the others, as measured on the map itself."""
        cloud = self.cloud
        count = min(ISLAND_WORDS, *cloud.sizes.values())
        places = np.concatenate([self.places[cloud.span(x)][:count] for x in cloud.languages])
        owners = np.arange(len(cloud.languages)).repeat(count)
        among_own = owners[nearest_on_map(places, places, 2)[:, 1]] == owners
        mixed = 1 / len(cloud.languages)
        shares = (among_own.reshape(-1, count).mean(1) - mixed) / (1 - mixed)
        return [x for x, share in zip(cloud.languages, shares) if share > ISLAND_SHARE]

    @cached_property
    def meaning_points(self) -> Rows:
        """The point of each meaning."""
        return self.cloud.starts[self.anchor] + np.arange(self.meanings.shape[1])

    def meanings_of(self, points: Rows) -> Rows:
        """Return the points of the meanings that any of these words belong to."""
        starts = np.array(list(self.cloud.starts.values()))[:, None]
        is_member = np.isin(starts + self.meanings, points) & (self.meanings >= 0)
        return self.meaning_points[is_member.any(0)]

    def meanings_table(self, numbers: Rows) -> pd.DataFrame:
        """Return some meanings' words, with a column for each language that has any."""
        columns = {
            language: np.where(rows >= 0, self.cloud.view.words(language)[rows], "")
            for language, rows in zip(self.cloud.languages, self.meanings[:, numbers])
            if (rows >= 0).any()
        }
        return pd.DataFrame(columns)

    def region_names(self, language: str) -> list[list[str]]:
        """Return the words that name each region in a language. Some names may be empty."""
        if self.regions is None:
            return []
        words = self.cloud.view.words(language)
        rows = self.meanings[self.cloud.languages.index(language)]
        naming = self.regions.naming_rows(rows, words, self.is_content[self.cloud.span(language)])
        return [words[rows].tolist() for rows in naming]

    def point_for(self, language: str, row: int) -> int:
        """Return a word's point. One too rare to be drawn gets that of its nearest drawn word."""
        view, size = self.cloud.view, self.cloud.sizes[language]
        if row >= size:
            own = view.unit_vectors(language, np.array([row]))[0]
            row = int((view.unit_vectors(language, slice(size)) @ own).argmax())
        return self.cloud.starts[language] + row


def atlas_cloud(view: View, before: bool = False) -> PointCloud:
    """Choose the words that a run's atlas draws, after training or before it."""
    words = min(WORDS_BEFORE if before else FREQUENT_WORDS, MOST_POINTS // len(view.languages))
    return PointCloud(view, view.languages, words, before)


def draft_atlas(cloud: PointCloud) -> Atlas:
    """Draw the most frequent words by PCA, which is quick enough to stand in for the atlas."""
    words = DRAFT_POINTS // len(cloud.languages)
    few = PointCloud(cloud.view, cloud.languages, words, cloud.before)
    places = _fill_a_screen(pca(few.vectors(), 2), draw_in=False)
    return Atlas(few, _into_unit_square(places), _no_meanings(few))


def can_share_a_map(cloud: PointCloud, other: PointCloud) -> bool:
    """Say whether two runs can be drawn on one map: same anchor and words, and no island."""
    anchor = anchor_of(cloud.view)
    if anchor != anchor_of(other.view) or _lone_languages(cloud) or _lone_languages(other):
        return False
    same_words = cloud.view.words_key(anchor) == other.view.words_key(anchor)
    return same_words and cloud.sizes[anchor] == other.sizes[anchor]


def lay_out(cloud: PointCloud, beside: Atlas | None = None) -> Arrays:
    """Compute an atlas, in the form that `open_atlas` reads.

    With an atlas `beside` it that `can_share_a_map`, the meanings lie where they do there.
    """
    if beside is None:
        start_worker()
    with progress.part(0, 0.35):
        meanings = _no_meanings(cloud) if cloud.before else find_meanings(cloud)
    points, vectors = _landmarks(cloud, meanings)
    if beside is None:
        fitted = _fill_a_screen(fit_umap(vectors, 2), not _lone_languages(cloud))
    else:
        fitted = beside.places[beside.meaning_points]
    landmarks, parts = Landmarks(vectors), []
    with progress.part(0.6, 1):
        for language in progress.steps(cloud.languages):
            words = cloud.vectors_of(language, slice(cloud.sizes[language]))
            parts.append(landmarks.place(_set_apart(cloud, language, words), fitted))
    places = np.concatenate(parts)
    places[points] = fitted
    places = places if beside else _into_unit_square(places)
    # One axis after the other, which compresses better.
    cells = np.ascontiguousarray((places.T * GRID).clip(0, GRID - 1), np.uint16)
    places = _from_cells(cells)
    arrays = {
        "cells": cells,
        "meanings": meanings.astype(np.int16),
        "kept": np.array(kept_neighbours(vectors, places[points])),
    }
    if count := meanings.shape[1]:
        anchor = anchor_of(cloud.view)
        is_content = content_words(cloud.view, anchor, cloud.sizes[anchor])[:count]
        regions = find_regions(places[points[:count]], vectors[:count], meanings, is_content)
        arrays |= {"centres": regions.centres, "candidates": regions.candidates.astype(np.int16)}
    return arrays


def open_atlas(cloud: PointCloud, arrays: Arrays, beside: Atlas | None = None) -> Atlas:
    """Make an atlas of what `lay_out` returned. On a shared map it has the other's regions."""
    places = _from_cells(arrays["cells"])
    regions = Regions(arrays["centres"], arrays["candidates"]) if "centres" in arrays else None
    if beside:
        regions, first = beside.regions, cloud.starts[beside.anchor]
        places[first : first + len(beside.meaning_points)] = beside.places[beside.meaning_points]
    return Atlas(cloud, places, arrays["meanings"].astype(np.int64), regions, float(arrays["kept"]))


def measure_kept(atlas: Atlas) -> float:
    """Measure `kept` again, which shows whether a stored atlas still belongs to its vectors."""
    points, vectors = _landmarks(atlas.cloud, atlas.meanings)
    return kept_neighbours(vectors, atlas.places[points])


def _from_cells(cells: np.ndarray) -> Matrix:
    """Give each point a fixed place within its cell, so that the grid does not show."""
    return (cells.T + np.random.default_rng(0).random(cells.T.shape, np.float32)) / GRID


def _landmarks(cloud: PointCloud, meanings: Rows) -> tuple[Rows, Matrix]:
    """Return the landmarks' points and vectors, with the meanings first."""
    points, vectors = [], []
    if count := meanings.shape[1]:
        anchor = anchor_of(cloud.view)
        points.append(cloud.starts[anchor] + np.arange(count))
        vectors.append(_set_apart(cloud, anchor, meaning_vectors(cloud, meanings)))
    lone = _lone_languages(cloud)
    for language in lone:
        count = min(LONE_LANDMARKS_EACH, MOST_LONE_LANDMARKS // len(lone), cloud.sizes[language])
        points.append(cloud.starts[language] + np.arange(count))
        vectors.append(_set_apart(cloud, language, cloud.vectors_of(language, slice(count))))
    return np.concatenate(points), np.concatenate(vectors)


def _set_apart(cloud: PointCloud, language: str, vectors: Matrix) -> Matrix:
    """Give each language that failed an axis of its own, and the others one that they share.

    A failed map can still lay its words among the others', beside words that they do not mean.
    Before training nothing is set apart: those islands come from the vectors alone.
    """
    lone = _lone_languages(cloud)
    if cloud.before or not lone:
        return vectors
    extra = np.zeros((len(vectors), len(lone) + 1), np.float32)
    extra[:, lone.index(language) if language in lone else -1] = 1
    return np.hstack([vectors, extra]) / np.float32(np.sqrt(2))


def _lone_languages(cloud: PointCloud) -> list[str]:
    """List the languages that have no part in the meanings."""
    joined = [] if cloud.before else joined_languages(cloud.view)
    return [language for language in cloud.languages if language not in joined]


def _no_meanings(cloud: PointCloud) -> Rows:
    return np.zeros((len(cloud.languages), 0), np.int64)


def _fill_a_screen(places: Matrix, draw_in: bool) -> Matrix:
    """Turn and stretch a layout to a screen's shape, and perhaps `draw_in` its outlying clusters.

    UMAP's gaps mean little, and a few far clusters, such as the years, would shrink all the rest.
    """
    places = pca(places - np.median(places, axis=0).astype(np.float32), 2)
    places /= np.quantile(np.abs(places), 0.85, axis=0) + 1e-9
    if draw_in:
        # A point moves as the middle of its surroundings does, so a cluster keeps its shape.
        around = places[nearest_on_map(places, places, min(SURROUNDINGS, len(places)))]
        weights = np.exp(-np.square((around - places[:, None]) / 0.4).sum(2, keepdims=True))
        middles = (weights * around).sum(1) / weights.sum(1)
        radii = np.linalg.norm(middles, axis=1, keepdims=True) + 1e-9
        places -= middles / radii * DRAWN_IN * np.maximum(radii - MAINLAND_RADIUS, 0)
    return (places / (np.ptp(places, axis=0) + 1e-9) * [ASPECT, 1]).astype(np.float32)


def _into_unit_square(places: Matrix) -> Matrix:
    places = places - places.min(0)
    return places / (places.max() + 1e-9)
