"""Whether a language, or a baseline's map, aligned. It is decided with no dictionary."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import BaseModel

from umwe.core.choices import Pair

Origin = Literal["adversarial", "self-learning", "identical", "dictionary", "imported"]

# By how much the cosine of held-out matches must beat chance. benchmarks/verdict.py tests it.
ALIGNED_MARGIN = 0.05


class Verdict(BaseModel):
    aligned: bool
    rescued: bool = False
    margin: float
    origin: Origin
    """What proposed the alignment that was kept, or the best of those that failed."""


def connect(languages: Sequence[str], links: Iterable[Pair]) -> dict[str, set[str]]:
    """For each language, all those that the links connect it to, itself included."""
    groups = {language: {language} for language in languages}
    for a, b in links:
        merged = groups[a] | groups[b]
        groups.update(dict.fromkeys(merged, merged))
    return groups
