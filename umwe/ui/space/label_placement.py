"""Placing words' labels on a scatter plot so that none covers another."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from umwe.figures.style import NEUTRAL
from umwe.ui.common.plots import label_colours

FONT = 13
# Where a label may go, as pixels from its point, nearest first.
PLACES = [(dx, dy) for dy in (16, -16, 36, -36, 56, -56, 76, -76, 96, -96) for dx in (0, 45, -45)]


def spread_labels(
    points: np.ndarray,
    texts: Sequence[str],
    pixels: tuple[int, int],
    inks: Sequence[str | None],
    everything: np.ndarray | None = None,
    insist: int | None = None,
    most: int = 70,
    margin: float = 0.05,
) -> tuple[list[dict[str, Any]], list[list[float]]]:
    """Annotations, and the axes' ranges that they were placed for, which hold `everything`.

    The first `insist` labels move aside to find room. The others are left out if there is none.
    """
    extent = points if everything is None else everything
    low, high = np.nanmin(extent, axis=0), np.nanmax(extent, axis=0)
    low, high = low - margin * (high - low) - 1e-6, high + margin * (high - low) + 1e-6
    boxes, labels, (veil, writing) = np.empty((0, 3)), [], label_colours()
    for number, (point, text, ink) in enumerate(zip(points, texts, inks)):
        x, y = (point - low) / (high - low) * pixels
        half = 0.29 * FONT * len(re.sub("<.*?>", "", text)) + 4
        needed = insist is None or number < insist
        for dx, dy in PLACES if needed else PLACES[:1]:
            room = 0 if needed else 14
            clear = (np.abs(boxes[:, 0] - x - dx) > boxes[:, 2] + half + room) | (
                np.abs(boxes[:, 1] - y - dy) > 19 + room
            )
            if clear.all() and half < x + dx < pixels[0] - half and 8 < y + dy < pixels[1] - 8:
                boxes = np.vstack([boxes, [x + dx, y + dy, half]])
                label = {
                    "x": float(point[0]),
                    "y": float(point[1]),
                    "text": text,
                    "bgcolor": veil,
                    "borderpad": 0,
                    "yshift": 0 if needed else dy,
                }
                arrow = {
                    "showarrow": needed,
                    "ax": dx,
                    "ay": -dy,
                    "arrowwidth": 0.6,
                    "arrowhead": 0,
                    "arrowcolor": NEUTRAL,
                }
                edge = {"bordercolor": ink, "borderpad": 1} if ink else {}
                labels.append(label | arrow | edge | {"font": {"size": FONT, "color": writing}})
                break
        if len(labels) == most:
            break
    return labels, np.column_stack([low, high]).tolist()
