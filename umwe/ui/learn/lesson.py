"""Says what a lesson is made of, and prepares the data that several lessons send to figures."""

from typing import Any, NamedTuple

import numpy as np

from umwe.data.languages import language_name
from umwe.figures.style import colour


class Lesson(NamedTuple):
    """One lesson, ready to be drawn. Its title, opening and takeaway are Markdown."""

    title: str
    """The claim that the figure bears out."""
    opening: str
    """It explains every new term, and ends with what to do."""
    script: str
    """The figure's component, in components/learn."""
    data: dict[str, Any]
    takeaway: str


def describe_language(code: str, **more: Any) -> dict[str, Any]:
    """Return a language's code, name and colour for a figure, with whatever else belongs to it."""
    return {"code": code, "name": language_name(code), "colour": colour(code), **more}


def rounded(values: np.ndarray, digits: int = 3) -> Any:
    """Return an array as nested lists of short numbers, which make compact JSON."""
    return values.astype(float).round(digits).tolist()
