"""The verdict on a language, or on a baseline's map: whether it aligned, how, and if not, why.

The trainer reaches it with no dictionary, in `umwe.training.verdict`.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import BaseModel

from umwe.core.choices import Pair

Origin = Literal[
    "adversarial",
    "axis-matching",
    "self-learning",
    "opposite-map",
    "identical",
    "dictionary",
    "imported",
]
Cause = Literal["chance", "clusters", "final-maps", "misplaced-words"]

FALLBACKS: tuple[Origin, ...] = ("axis-matching", "self-learning", "opposite-map")

# By how much the cosine of held-out matches must beat chance. benchmarks/verdict.py tests it.
ALIGNED_MARGIN = 0.05

HOW_ALIGNED: dict[Origin, str] = {
    "adversarial": "by adversarial training",
    "axis-matching": "by axis matching",
    "self-learning": "by self-learning",
    "opposite-map": "from the map of the opposite direction",
    "identical": "from words spelled alike",
    "dictionary": "from a dictionary",
    "imported": "by another tool",
}
WHY_NOT_ALIGNED: dict[Cause, str] = {
    "chance": "its matches are little better than chance",
    "clusters": "clusters of words match, but the words in them do not",
    "final-maps": "an alignment exists, but the saved maps do not hold it",
    "misplaced-words": "words spelled alike do not find each other",
}


class Verdict(BaseModel):
    """The outcome for one language or one map."""

    aligned: bool
    rescued: bool = False
    """Whether it would have failed without a fallback."""
    margin: float
    """By how much the mean cosine of its held-out matches beats that of a random start."""
    origin: Origin
    """What proposed the alignment that was kept, or the best of those that failed."""
    cause: Cause | None = None
    """Why it failed. Runs from before causes were stored have none."""
    row_offset: int = 0
    """If its words are out of step with their vectors: how many rows on a word's vector is."""

    def describe(self) -> str:
        """Put the verdict in words that can follow a language's name."""
        if self.aligned:
            return f"aligned {HOW_ALIGNED[self.origin]}"
        return f"did not align: {WHY_NOT_ALIGNED[self.cause]}" if self.cause else "did not align"


def connect(languages: Sequence[str], links: Iterable[Pair]) -> dict[str, set[str]]:
    """Return, for each language, all those that the links connect it to, itself included."""
    groups = {language: {language} for language in languages}
    for a, b in links:
        merged = groups[a] | groups[b]
        groups.update(dict.fromkeys(merged, merged))
    return groups
