"""The contents of run.json and of metrics.jsonl."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, model_validator

from umwe.core.choices import Normalisation, Pair, State, pair_name
from umwe.core.config import Config
from umwe.core.methods import pivot_of, route
from umwe.core.verdict import Verdict

FORMAT = 1

Phase = Literal["start", "mat", "verdict", "rescue", "mpsr", "finish"]
Supervision = Literal["unsupervised", "weakly supervised", "supervised", "unknown supervision"]
Values = dict[str, dict[str, float]]
"""metric -> series (a language, a pair, or "all") -> value"""

# These become parts of file names, and a run may come from anyone.
LANGUAGE_NAME = r"\w{1,40}"
Language = Annotated[str, Field(pattern=f"^{LANGUAGE_NAME}$")]
Code = Annotated[str, Field(pattern="^[0-9a-f]{1,64}$")]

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
    sha256: Code
    words: int
    dimensions: int
    keep_case: bool
    normalisation: list[Normalisation] = []
    """What an imported experiment did to the vectors before it mapped them."""


class Record(BaseModel):
    format: int = FORMAT
    id: Code
    created: datetime
    config: Config
    inputs: dict[Language, Input] = Field(min_length=2)
    supervision: Supervision
    learned: list[Pair] = []
    """The pairs whose seeds came from a gold dictionary."""
    extends: str | None = None
    """The id of the run whose maps this one keeps."""
    imported: str | None = None
    """The tool that made the maps, if it was not umwe."""
    threads: int | None = None
    """A resumed run takes as many, since they decide the order of its sums."""
    versions: dict[str, str] = {}
    device: str | None = None
    state: State = "queued"
    error: str | None = None
    seconds: float | None = None
    languages: dict[str, Verdict] = {}
    maps: dict[str, Verdict] = {}
    """For a baseline, the verdict on each of its maps."""

    @model_validator(mode="after")
    def _has_its_verdicts(self) -> "Record":
        systems = [] if self.config.joint else self.config.systems(list(self.inputs))
        missing = set(self.inputs) ^ set(self.languages)
        missing |= {pair_name(*system) for system in systems} - set(self.maps)
        if self.state == "finished" and missing:
            raise ValueError(f"no verdict for {missing}")
        return self

    @property
    def pivot(self) -> str:
        """The language that a pivot run translates through, and that other runs are drawn in."""
        return pivot_of(self.inputs)

    @property
    def resumable(self) -> bool:
        return self.state in ("stopped", "failed")

    def behind(self, source: str, target: str) -> list[Verdict]:
        """The verdicts that a translation depends on."""
        if self.config.joint:
            return [self.languages[source], self.languages[target]]
        pivot = self.pivot if self.config.topology == "pivot" else source
        return [self.maps[pair_name(*hop)] for hop in route(source, target, pivot)]


class Event(BaseModel):
    phase: Phase
    seconds: float
    progress: float = Field(ge=0, le=1)
    step: int | None = None
    values: Values = {}
    checkpoint: Code | None = None
    chosen: list[str] = []
    """When MAT ends: the checkpoints that refinement goes on from, one for each game."""
    note: str | None = None

    def line(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True).encode() + b"\n"
