"""Translate a stored run.json, written by any release, into the fields that today's code expects.

A stored record lists the settings as they were named when the run was made. It is never validated
against the live settings class directly, so settings can be renamed, added, removed or given a
narrower range, and old runs still open. After such a change:

- renamed a setting or one of its choices: add it to RENAMED_SETTINGS or RENAMED_CHOICES;
- added a setting whose default changes what training does: add it to ADDED_SETTINGS;
- removed a setting, or narrowed its range: nothing. The value moves to `retired_settings`;
- changed the record or the run's files incompatibly: raise FORMAT, and add a step to UPGRADES.
"""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from umwe.core.settings.config import Config
from umwe.core.settings.recipe import PRESETS, Recipe

Fields = dict[str, Any]

FORMAT = 1

UPGRADES: dict[int, Callable[[Fields], Fields]] = {}
"""For each earlier format, the function that turns its fields into the next format's."""
RENAMED_SETTINGS: dict[str, str] = {}
"""A setting's old name -> its next name. Entries apply in order."""
RENAMED_CHOICES: dict[tuple[str, str], str] = {}
"""(A setting's present name, one of its old choices) -> that choice's present name."""
ADDED_SETTINGS: Fields = {}
"""A setting -> the value that describes runs from before it existed. Others take the preset's."""

# The kinds of pydantic error that an honest old value can cause. Any other kind is damage.
OUTDATED = ("extra_forbidden", "greater_than", "greater_than_equal", "less_than", "less_than_equal")


def migrate(stored: Fields) -> Fields:
    """Return the fields of a stored record in today's format, with today's settings."""
    for version in range(stored["format"], FORMAT):
        stored = UPGRADES[version](stored)
    options = dict(stored["config"])
    stored_recipe = options.pop("recipe")
    options, retired_options = _migrate_settings(options, Config, {})
    preset = PRESETS[options.get("preset", Config().preset)].model_dump()
    recipe, retired_recipe = _migrate_settings(stored_recipe, Recipe, preset)
    return stored | {
        "format": FORMAT,
        "config": options | {"recipe": recipe},
        "retired_settings": stored.get("retired_settings", {}) | retired_options | retired_recipe,
    }


def _migrate_settings(
    stored: Mapping[str, Any], live: type[BaseModel], defaults: Fields
) -> tuple[Fields, Fields]:
    """Split stored settings into those that the `live` class takes and those that it does not."""
    settings = dict(stored)
    for old, new in RENAMED_SETTINGS.items():
        if old in settings:
            settings[new] = settings.pop(old)
    for (name, old), new in RENAMED_CHOICES.items():
        if settings.get(name) == old:
            settings[name] = new
    added = {name: value for name, value in ADDED_SETTINGS.items() if name in live.model_fields}
    retired = {}
    try:
        live.model_validate(settings)
    except ValidationError as invalid:
        outdated = [str(error["loc"][0]) for error in invalid.errors() if error["type"] in OUTDATED]
        retired = {name: settings.pop(name) for name in outdated}
    return defaults | added | settings, retired
