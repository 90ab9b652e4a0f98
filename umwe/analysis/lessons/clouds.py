"""Lays a few words of two languages on a plane, for the lesson on turning one onto the other."""

from typing import NamedTuple

import numpy as np

from umwe.analysis.lessons.examples import spelled
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Matrix, Rows, polar, principal_axes

# The same words in each language, in the same order.
WORDS = {
    "en": "dog horse bird bread wine water government law king",
    "de": "hund pferd vogel brot wein wasser regierung gesetz könig",
    "fr": "chien cheval oiseau pain vin eau gouvernement loi roi",
    "es": "perro caballo pájaro pan vino agua gobierno ley rey",
    "it": "cane cavallo uccello pane vino acqua governo legge re",
    "pt": "cachorro cavalo pássaro pão vinho água governo lei rei",
}
# A language's own axes lie at an arbitrary angle, so the lesson is free to start from this one.
BEST_DEGREES = 140


class Clouds(NamedTuple):
    """The same words in two languages, each language on its own two principal axes."""

    words: tuple[list[str], list[str]]
    source: Matrix  # (words, 2)
    target: Matrix

    def distances(self) -> Matrix:
        """Return the root mean square distance between translations after each whole degree."""
        turned = np.stack([self.source @ plane_rotation(degrees) for degrees in range(360)])
        return np.sqrt(np.square(turned - self.target).sum(2).mean(1))

    def best_degrees(self) -> int:
        """Return the turn that Procrustes finds."""
        return round(rotation_angle(polar(self.source.T @ self.target))) % 360


def two_clouds(view: View, pair: Pair) -> Clouds:
    """Project the lesson's words, from each language's own vectors. No map of the run is used."""
    words, clouds = [], []
    for language in pair:
        rows = [view.vocabulary(language).rows[word] for word in WORDS[language].split()]
        vectors = view.unit_vectors(language, np.array(rows))
        flat = (vectors - vectors.mean(0)) @ principal_axes(vectors, 2)
        words.append(spelled(view, language, rows))
        clouds.append(flat / np.linalg.norm(flat, axis=1).mean())
    source, target = clouds
    # This also undoes a mirror image, which the arbitrary signs of principal axes may cause.
    source = source @ polar(source.T @ target) @ plane_rotation(-BEST_DEGREES)
    return Clouds((words[0], words[1]), source, target)


def outline(points: Matrix) -> Rows:
    """Return the points in their order around the centre, in which they enclose a shape."""
    return np.argsort(np.arctan2(points[:, 1], points[:, 0]))


def plane_rotation(degrees: float) -> Matrix:
    """Return the 2 x 2 matrix that turns row vectors anticlockwise."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]], np.float32)


def rotation_angle(rotation: Matrix) -> float:
    """Undo `plane_rotation`: return the degrees, from -180 to 180, by which a matrix turns."""
    return float(np.degrees(np.arctan2(rotation[0, 1], rotation[0, 0])))
