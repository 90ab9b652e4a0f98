"""The contents of a run's run.json and metrics.jsonl, as today's code sees them.

A stored run.json passes through `migrations.py` first. A field that is added needs a default.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, model_validator

from umwe.core.assessment.quality import CrossValidation, Quality, estimate_quality
from umwe.core.assessment.verdict import Verdict
from umwe.core.choices import Normalisation, Pair, State, pair_name
from umwe.core.settings.config import Config
from umwe.core.settings.methods import pivot_of, route
from umwe.runs.migrations import FORMAT

Phase = Literal["start", "mat", "verdict", "rescue", "mpsr", "finish"]
Supervision = Literal["unsupervised", "weakly supervised", "supervised", "unknown supervision"]
Values = dict[str, dict[str, float]]
"""metric -> series (a language, a pair, or "all") -> value"""

# These become parts of file names, and a run may come from anyone.
LANGUAGE_NAME = r"\w{1,40}"
GROUP_NAME = r"[\w-]{1,40}"
Language = Annotated[str, Field(pattern=f"^{LANGUAGE_NAME}$")]
Code = Annotated[str, Field(pattern="^[0-9a-f]{1,64}$")]

PHASE_NAMES: dict[Phase, str] = {
    "start": "Starting",
    "mat": "Adversarial training",
    "verdict": "Checking which languages aligned",
    "rescue": "Trying the fallback",
    "mpsr": "Refinement",
    "finish": "Finishing",
}


class Input(BaseModel):
    """One language's vectors, as the run read them."""

    name: str
    sha256: Code
    words: int
    dimensions: int
    keep_case: bool
    normalisation: list[Normalisation] = []
    """What an imported experiment did to the vectors before it mapped them."""
    path: str | None = None
    """The file that was read, from which an export can map words beyond the run's."""
    tokens: int | None = None
    """How many words the text had, if the vectors were made from raw text."""


class Group(BaseModel):
    """A run's place in a named group of runs, which differ in their seed or in swept settings."""

    name: str = Field(pattern=f"^{GROUP_NAME}$")
    swept: dict[str, str] = {}
    """This run's value of each swept setting."""


class Record(BaseModel):
    """What a run is: its settings, inputs, state and verdicts."""

    format: int = FORMAT
    id: Code
    """Names the result of one training. Labels and cached results belong to it."""
    copy_id: Code | None = None
    """New at each import of a zip, to tell the copies of one run apart."""
    created: datetime
    queued: datetime | None = None
    """When the run was last started or resumed, which is its place in the queue."""
    config: Config
    retired_settings: dict[str, Any] = {}
    """Stored settings that this release no longer has, or no longer allows."""
    inputs: dict[Language, Input] = Field(min_length=2)
    supervision: Supervision
    learned: list[Pair] = []
    """The pairs whose seeds came from a gold dictionary."""
    extends: str | None = None
    """The id of the run whose maps this one keeps."""
    group: Group | None = None
    imported: str | None = None
    """The tool that made the maps, if it was not umwe."""
    threads: int | None = None
    """The trainer's threads. A resumed run uses as many, since they decide the order of sums."""
    versions: dict[str, str] = {}
    device: str | None = None
    state: State = "queued"
    error: str | None = None
    seconds: float | None = None
    languages: dict[str, Verdict] = {}
    maps: dict[str, Verdict] = {}
    """For a baseline, the verdict on each of its maps."""
    agreement: dict[str, float] = {}
    """For aligned pairs, the share of frequent words that are mutual neighbours."""
    cross_validation: dict[str, CrossValidation] = {}
    """For each direction that learned from a short word list, its accuracy on that list."""

    @model_validator(mode="after")
    def _has_its_verdicts(self) -> "Record":
        systems = [] if self.config.joint else self.config.systems(list(self.inputs))
        missing = set(self.inputs) ^ set(self.languages)
        missing |= {pair_name(*system) for system in systems} - set(self.maps)
        if self.state == "finished" and missing:
            raise ValueError(f"no verdict for {missing}")
        if not all(0 <= x.right <= x.words > 0 for x in self.cross_validation.values()):
            raise ValueError("a cross-validation has impossible counts")
        return self

    @property
    def pivot(self) -> str:
        """The language that a pivot run translates through, and that other runs are drawn in."""
        return pivot_of(self.inputs)

    @property
    def identity(self) -> str:
        """What tells this run from every other, also from another import of the same zip."""
        return self.copy_id or self.id

    @property
    def resumable(self) -> bool:
        """Whether the run ended before it had finished."""
        return self.state in ("stopped", "failed")

    def aligned(self, source: str, target: str) -> bool:
        """Say whether everything that a translation depends on has aligned."""
        return all(verdict.aligned for verdict in self.behind(source, target))

    def quality(self, source: str, target: str) -> Quality | None:
        """Estimate the accuracy of a pair. One that has not aligned, or not yet, has none."""
        if self.state != "finished" or not self.aligned(source, target):
            return None
        for name in (pair_name(source, target), pair_name(target, source)):
            if name in self.cross_validation:  # A measured accuracy comes before an estimate.
                return self.cross_validation[name].quality()
        return estimate_quality(*self.evidence(source, target))

    def evidence(self, source: str, target: str) -> tuple[float, float | None]:
        """Return the smallest margin behind a pair, and its agreement if that was measured."""
        opposite = self.agreement.get(pair_name(target, source))
        agreement = self.agreement.get(pair_name(source, target), opposite)
        return min(verdict.margin for verdict in self.behind(source, target)), agreement

    def behind(self, source: str, target: str) -> list[Verdict]:
        """Return the verdicts that a translation from `source` to `target` depends on."""
        if self.config.joint:
            return [self.languages[source], self.languages[target]]
        pivot = self.pivot if self.config.topology == "pivot" else source
        return [self.maps[pair_name(*hop)] for hop in route(source, target, pivot)]


class Event(BaseModel):
    """One line of metrics.jsonl: how far training has come, and what it measured there."""

    phase: Phase
    seconds: float
    progress: float = Field(ge=0, le=1)
    step: int | None = None
    values: Values = {}
    checkpoint: Code | None = None
    chosen: list[str] = []
    """When MAT ends: the checkpoints that refinement goes on from, one for each system."""
    note: str | None = None

    def line(self) -> bytes:
        """Return the event as a line of JSON."""
        return self.model_dump_json(exclude_defaults=True).encode() + b"\n"
