"""Divides an atlas into regions, and names each after its central and frequent words."""

from dataclasses import dataclass

import numpy as np

from umwe.analysis.projection.layout import nearest_on_map
from umwe.core.linalg import Matrix, Rows, unit

MOST_REGIONS, FEWEST_MEANINGS_EACH, KMEANS_ROUNDS = 32, 40, 30
NAMING_CANDIDATES, WORDS_IN_A_NAME = 24, 2
# Words that begin with the same letters, as day and days do, do not share a name.
STEM_LETTERS = 3
# A word ten times as frequent may have a cosine to its region's mean that is lower by this much.
FREQUENCY_BONUS = 0.13
# And one that has a translation in every language, against one that has none.
TRANSLATED_BONUS = 0.2


@dataclass(frozen=True, eq=False)
class Regions:
    """The k-means cells of a map's meanings."""

    centres: Matrix
    candidates: Rows
    """(regions, candidates): the meanings that would best name each region, or -1 past the last."""

    def __len__(self) -> int:
        return len(self.centres)

    def containing(self, places: Matrix) -> Rows:
        """Return the region that each place lies in."""
        return nearest_on_map(places, self.centres, 1)[:, 0]

    def naming_rows(self, rows: Rows, words: np.ndarray, is_content: np.ndarray) -> list[list[int]]:
        """Pick each region's name in one language, given that language's row for each meaning."""
        names = []
        for candidates in self.candidates:
            by_stem: dict[str, int] = {}
            for row in rows[candidates[candidates >= 0]].tolist():
                if row >= 0 and is_content[row]:
                    by_stem.setdefault(words[row][:STEM_LETTERS], row)
            names.append(list(by_stem.values())[:WORDS_IN_A_NAME])
        return names


def find_regions(
    places: Matrix, vectors: Matrix, meanings: Rows, is_content: np.ndarray
) -> Regions:
    """Divide the meanings by their `places`, and rank them as names by their `vectors`."""
    import faiss  # Not needed when the atlas is cached.

    count = int(np.clip(len(places) // FEWEST_MEANINGS_EACH, 1, MOST_REGIONS))
    kmeans = faiss.Kmeans(2, count, niter=KMEANS_ROUNDS, seed=0, min_points_per_centroid=1)
    kmeans.train(places)
    regions = Regions(np.asarray(kmeans.centroids), np.full((count, NAMING_CANDIDATES), -1))
    owners = regions.containing(places)
    frequency = -np.log10(np.arange(len(places)) + 200)
    bonuses = FREQUENCY_BONUS * frequency + TRANSLATED_BONUS * (meanings >= 0).mean(0)
    for region in np.unique(owners[is_content]):
        members = np.flatnonzero((owners == region) & is_content)
        centrality = vectors[members] @ unit(vectors[members].mean(0, keepdims=True))[0]
        best = members[np.argsort(-centrality - bonuses[members])[:NAMING_CANDIDATES]]
        regions.candidates[region, : len(best)] = best
    return regions
