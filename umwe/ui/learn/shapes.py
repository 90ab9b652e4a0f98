"""Lesson 1: two languages' words have the same shape, and one turn lays them over each other."""

from typing import Any

import numpy as np

from umwe.analysis.lessons.clouds import outline, two_clouds
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Matrix
from umwe.data.languages import language_name
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.learn.lesson import Lesson, describe_language, rounded

ROOM_FOR_LABELS = 1.08
EXPLANATION = [
    (
        "The turn is called a map",
        "It carries every word of one language into the other's space. To translate a word, turn "
        "it and take the nearest word there.",
    ),
    (
        "With known pairs, it is easy",
        "Grey lines join translations, and the distance is their typical length. A formula called "
        "Procrustes gives the turn that makes them shortest. The button uses it.",
    ),
    (
        "Without them, it is a puzzle",
        "umwe gets no dictionary, so it sees no lines and no labels: only two clouds of dots. "
        "That is what unsupervised means.",
    ),
]


def lesson(pair: Pair) -> Lesson:
    """Build the lesson from the two languages' own vectors."""
    view = View(demo_run(DEMO))
    clouds = two_clouds(view, pair)
    source, target = map(language_name, pair)
    reach = np.linalg.norm(np.vstack([clouds.source, clouds.target]), axis=1).max()
    dimensions = view.record.inputs[pair[0]].dimensions
    return Lesson(
        title="Two languages have the same shape",
        opening=(
            "A **word vector** is a point that stands for a word, near the words that are used "
            f"like it. These {source} and {target} points were learned separately, so they lie at "
            f"different angles. Drag the {source} words round until they fit."
        ),
        script="turn.js",
        data={
            "source": describe_language(pair[0], **_describe_cloud(clouds.words[0], clouds.source)),
            "target": describe_language(pair[1], **_describe_cloud(clouds.words[1], clouds.target)),
            "distances": rounded(clouds.distances()),
            "best": clouds.best_degrees(),
            "reach": ROOM_FOR_LABELS * float(reach),
            "explanation": EXPLANATION,
            "note": f"Real vectors, each language's flattened from {dimensions} dimensions to two.",
        },
        takeaway=(
            "**One turn brings all the words near their translations at once.** "
            "The task is to find that turn with no dictionary."
        ),
    )


def _describe_cloud(words: list[str], points: Matrix) -> dict[str, Any]:
    return {"words": words, "points": rounded(points), "outline": outline(points).tolist()}
