"""Lists what may have kept a run from aligning, the likeliest cause first, each with a remedy."""

from typing import Any, NamedTuple

from umwe.core.settings.config import Config, configure
from umwe.runs.record import Record
from umwe.runs.status import SMALL_VOCABULARY, advice
from umwe.ui.common.text import list_languages


class Remedy(NamedTuple):
    """A possible cause in the page's own words, and the button that acts on it."""

    reason: str
    action: str
    config: Config | None = None
    """The settings to train the same vectors with, or None if the vectors are what must change."""
    door: str = "vectors"
    """With no settings, the answer to "What do you have?" that the Data page opens on."""


def remedies(record: Record) -> list[Remedy]:
    """List the remedies for a finished run in which some language did not align."""
    verdicts = [*record.languages.values(), *record.maps.values()]
    if any(verdict.cause == "misplaced-words" for verdict in verdicts):
        return [Remedy(advice(record)[0], "Add the corrected vectors")]
    if record.imported:
        reason = "These may not be the very vectors that the maps were trained on."
        return [Remedy(reason, "Train on them here", configure())]
    found = _for_the_settings(record.config)
    if any(verdict.cause == "clusters" for verdict in verdicts):
        reason = "Only clusters of words match, so these may be noise and not word vectors."
        found.append(Remedy(reason, "Add other vectors"))
    return [*found, *_for_the_vectors(record), *_for_the_start(record)]


def _for_the_settings(config: Config) -> list[Remedy]:
    found, changed = [], config.changed_settings()
    usual = configure(preset=config.preset, method=config.method).recipe
    if config.recipe.steps < usual.steps and config.start == "adversarial":
        reason = (
            f"Adversarial training had only {config.recipe.steps:,} steps, "
            f"where up to {usual.steps:,} are usual."
        )
        found.append(Remedy(reason, "Train again with the usual steps", _but(config, recipe=usual)))
    elif changed:
        names = ", ".join(name.replace("_", " ") for name in changed)
        reason = f"Some of the preset's own numbers were changed: {names}."
        found.append(Remedy(reason, "Train again as the preset does", _but(config, recipe=usual)))
    if not config.rescue and not config.supervised:
        reason = "The fallback was turned off."
        found.append(Remedy(reason, "Train again with the fallback", _but(config, rescue=True)))
    return found


def _for_the_vectors(record: Record) -> list[Remedy]:
    small = [name for name, given in record.inputs.items() if given.words < SMALL_VOCABULARY]
    if not small:
        return []
    reason = (
        f"There are few words in {list_languages(small)}; {SMALL_VOCABULARY:,} or more are best."
    )
    return [Remedy(reason, "Add vectors with more words")]


def _for_the_start(record: Record) -> list[Remedy]:
    config = record.config
    if config.start == "dictionary":
        reason = "The dictionary may have too few pairs of frequent words, or swapped columns."
        return [Remedy(reason, "Add a larger dictionary", door="list")]
    found = []
    if config.start == "adversarial":
        reason = (
            "The languages may be too unlike to align unaided; words that are spelled alike can "
            "give a weakly supervised start."
        )
        alike = _but(config, start="identical")
        found.append(Remedy(reason, "Start from words spelled alike", alike))
    reason = "A start from 25 or more known translations is the surest, and is weakly supervised."
    found.append(Remedy(reason, "Start from a dictionary", _but(config, start="dictionary")))
    reseeded = _but(config, seed=(config.seed + 1) % 2**32)
    return [*found, Remedy("Some seeds are unlucky.", "Try another seed", reseeded)]


def _but(config: Config, **changes: Any) -> Config:
    return config.model_copy(update=changes)
