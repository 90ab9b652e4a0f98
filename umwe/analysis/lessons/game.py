"""Reads the recordings of adversarial training on a plane, which scripts/record_game.py makes."""

from typing import NamedTuple

import numpy as np

from umwe.analysis.lessons.clouds import plane_rotation, rotation_angle
from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, polar
from umwe.data.bundled import LESSONS

GAMES_FILE = LESSONS / "games.npz"
START_DEGREES = 50  # How far the source's words are turned away from their translations.
REACH = 2.0  # The discriminator's field is recorded this far from the centre, in each direction.
FIELD_LEVELS = 40
ARROW_EVERY = 12  # One word in so many has its gradient recorded.


class RecordedGame(NamedTuple):
    """Every step of Algorithm 1 for one pair of languages, in two dimensions."""

    source: Matrix  # (words, 2), before any map
    target: Matrix
    topics: tuple[list[str], list[str]]
    """The words that the clusters were gathered around. They are the clouds' first points."""
    fields: Matrix
    """(steps, rows, columns): the discriminator's belief that a place holds a real word."""
    arrows: Matrix
    """(steps, arrows, 2): the way in which a converted word would look more real."""
    nudged: Matrix
    """(steps, 2, 2): the map after its update."""
    maps: Matrix
    """(steps + 1, 2, 2): the first map, and each after it was pulled back to a rotation."""
    losses: Matrix
    """(steps, 2): the discriminator's and the map's."""

    def degrees_off(self) -> list[int]:
        """Return how far each of the maps is from the turn that brings translations together."""
        return [round(abs(START_DEGREES + rotation_angle(polar(each)))) for each in self.maps]


def read_game(pair: Pair) -> RecordedGame:
    """Return the recording for two of the paper's six languages."""
    with np.load(GAMES_FILE) as file:
        place = file["pairs"].tolist().index(list(pair))
        source, target = (file["languages"].tolist().index(language) for language in pair)
        points, topics = file["points"].astype(np.float32), file["topics"].tolist()
        return RecordedGame(
            source=points[source] @ plane_rotation(START_DEGREES),
            target=points[target],
            topics=(topics[source], topics[target]),
            fields=file["fields"][place] / FIELD_LEVELS,
            arrows=file["arrows"][place] / 127,
            nudged=file["nudged"][place].astype(np.float32),
            maps=file["maps"][place].astype(np.float32),
            losses=file["losses"][place].astype(np.float32),
        )
