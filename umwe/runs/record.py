"""The contents of run.json and of metrics.jsonl."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from umwe.core.alignment import route
from umwe.core.choices import Pair, State, pair_name
from umwe.core.config import Config
from umwe.core.verdict import Verdict

FORMAT = 1

Phase = Literal["start", "mat", "verdict", "rescue", "mpsr", "finish"]
Supervision = Literal["unsupervised", "weakly supervised", "supervised"]
Values = dict[str, dict[str, float]]
"""metric -> series (a language, a pair, or "all") -> value"""

PHASE_NAMES: dict[Phase, str] = {
    "start": "Starting",
    "mat": "Adversarial training",
    "verdict": "Checking which languages aligned",
    "rescue": "Rescuing stragglers",
    "mpsr": "Refinement",
    "finish": "Finishing",
}


class Input(BaseModel):
    name: str
    sha256: str
    words: int
    dimensions: int
    keep_case: bool


class Record(BaseModel):
    format: int = FORMAT
    id: str
    created: datetime
    config: Config
    inputs: dict[str, Input]
    supervision: Supervision
    learned: list[Pair] = []
    """The pairs whose seeds came from a gold dictionary."""
    extends: str | None = None
    """The id of the run whose maps this one keeps."""
    versions: dict[str, str] = {}
    device: str | None = None
    state: State = "queued"
    error: str | None = None
    seconds: float | None = None
    languages: dict[str, Verdict] = {}
    maps: dict[str, Verdict] = {}
    """For a baseline, the verdict on each of its maps."""

    def behind(self, source: str, target: str) -> list[Verdict]:
        """The verdicts that a translation depends on."""
        if self.config.joint:
            return [self.languages[source], self.languages[target]]
        pivot = next(iter(self.inputs)) if self.config.method == "pivot" else source
        return [self.maps[pair_name(*hop)] for hop in route(source, target, pivot)]


class Event(BaseModel):
    phase: Phase
    seconds: float
    progress: float
    step: int | None = None
    values: Values = {}
    checkpoint: str | None = None
    chosen: list[str] = []
    """When MAT ends: the checkpoints that refinement goes on from, one for each game."""
    note: str | None = None
