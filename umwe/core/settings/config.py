"""What a user asks of a training run: its method, its preset and its other options."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from umwe.core.choices import Device, Finish, Method, Preset, Start
from umwe.core.errors import InputError
from umwe.core.settings.methods import METHODS, System, Topology, systems_of
from umwe.core.settings.recipe import PRESETS, Recipe

FEWEST_WORDS = 1000
MOST_WORDS = 10_000_000
USUAL_WORDS = 200_000
MOST_LANGUAGES = 64


class Config(BaseModel):
    """The options of one run. `configure` makes one, and explains any value that it refuses."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    method: Method = "mat-mpsr"
    preset: Preset = "fast"
    finish: Finish = "shared-metric"
    start: Start = "adversarial"
    rescue: bool = True
    seed: int = Field(0, ge=0, lt=2**32)
    device: Device = "auto"
    max_vocab: int = Field(USUAL_WORDS, ge=FEWEST_WORDS, le=MOST_WORDS)
    keep_case: bool = False
    recipe: Recipe = Recipe()

    @property
    def topology(self) -> Topology:
        """Which maps the method learns: one a language, those of a pivot, or one a direction."""
        return METHODS[self.method].topology

    @property
    def joint(self) -> bool:
        """Whether all languages share one space. Otherwise the run is a baseline."""
        return self.topology == "joint"

    @property
    def supervised(self) -> bool:
        """Whether every map starts from a dictionary."""
        return METHODS[self.method].supervised

    def changed_settings(self) -> dict[str, Any]:
        """Return the settings that differ from those that the preset and the method give."""
        usual = configure(preset=self.preset, method=self.method).recipe
        return {name: value for name, value in self.recipe if value != getattr(usual, name)}

    def map_count(self, languages: int) -> int:
        """Count the maps that the method learns for this many languages."""
        names = [str(number) for number in range(languages)]
        return sum(len(system) - 1 for system in self.systems(names))

    def systems(self, languages: Sequence[str]) -> list[System]:
        """List the sets of languages that the method aligns, each apart from the others."""
        return systems_of(self.topology, languages)


def configure(settings: Mapping[str, Any] | None = None, **options: Any) -> Config:
    """Make a preset's configuration, changed by `settings` and the `options` that are not None."""
    given = {name: value for name, value in options.items() if value is not None}
    if any(entry.supervised and name == given.get("method") for name, entry in METHODS.items()):
        if given.get("start") == "identical":
            raise InputError("The supervised method starts from dictionaries, not from spelling.")
        given["start"] = "dictionary"
    if given.get("preset") == "paper":
        given = {"finish": "orthogonal", "rescue": False} | given
    for name in settings or ():
        if name not in Recipe.model_fields:
            known = ", ".join(Recipe.model_fields)
            raise InputError(f"There is no setting {name!r}. The settings are: {known}.")
    try:
        config = Config(**given)
        recipe = PRESETS[config.preset].model_dump()
        if not config.joint:  # With no third language to vote, later steps add nothing.
            recipe["contrastive_steps"] = min(recipe["contrastive_steps"], 2)
        recipe |= settings or {}
        if not config.joint:  # For two languages the paper, too, refines by Procrustes.
            recipe["refinement"] = "closed-form"
        return Config(**given, recipe=Recipe(**recipe))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][-1]} = {first['input']!r}: {first['msg']}.") from None


def configure_like(
    base: Config, settings: Mapping[str, Any] | None = None, **options: Any
) -> Config:
    """Configure a run that extends another. The old run's maps fix the method and the preset."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in ("method", "preset"):
        if given.setdefault(name, getattr(base, name)) != getattr(base, name):
            raise InputError(f"An extended run keeps its {name}, {getattr(base, name)}.")
    inherited = base.model_dump(include={"finish", "max_vocab", "keep_case"})
    settings = base.changed_settings() | dict(settings or {}) | {"prepare": base.recipe.prepare}
    return configure(settings, **inherited | given)
