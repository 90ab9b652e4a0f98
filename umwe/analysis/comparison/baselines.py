"""Finds a run's own baselines, and plans the missing ones on the same vectors and settings."""

from collections.abc import Mapping
from itertools import combinations

from umwe.core.choices import Method
from umwe.core.settings.config import Config, configure
from umwe.core.settings.methods import METHODS
from umwe.data.dictionaries.collection import Gold
from umwe.runs.record import Record


def baseline_config(record: Record, method: Method) -> Config:
    """Return a run's configuration with another method. An imported run has the defaults."""
    config = record.config
    if record.imported:
        return configure(method=method, keep_case=config.keep_case)
    options = config.model_dump(exclude={"method", "recipe", "start"})
    start = None if config.supervised or METHODS[method].supervised else config.start
    return configure(config.changed_settings(), method=method, start=start, **options)


def own_baselines(record: Record, others: Mapping[str, Record]) -> dict[Method, list[str]]:
    """Name, for each other method, the runs that differ from this one in nothing else but the seed.

    That is one run, with the same seed if there is one, or else all the seeds of a group.
    """
    found = {}
    for method in _other_methods(record):
        wanted = _shared_options(baseline_config(record, method))
        alike = {
            name: other
            for name, other in others.items()
            if not other.imported
            and _vectors(other) == _vectors(record)
            and _shared_options(other.config) == wanted
        }
        if alike:
            found[method] = with_its_seeds(_closest(record, alike), alike)
    return found


def with_its_seeds(name: str, records: Mapping[str, Record]) -> list[str]:
    """Name a run and, if it is of a group, the others of the group with the same setting."""
    group = records[name].group
    seeds = [other for other, record in records.items() if group and record.group == group]
    return sorted(seeds, key=lambda other: records[other].config.seed) or [name]


def same_group(record: Record, records: Mapping[str, Record]) -> list[str]:
    """Name all the runs of a run's group, whatever their setting, in the order of the sweep."""
    names = [
        name
        for name, other in records.items()
        if record.group and other.group and other.group.name == record.group.name
    ]
    return sorted(names, key=lambda name: records[name].created)


def missing_baselines(record: Record, others: Mapping[str, Record], gold: Gold) -> list[Method]:
    """List the methods that have no such run yet, and that it makes sense to train."""
    present, languages = own_baselines(record, others), list(record.inputs)
    can_learn = all(
        gold.learning_file(a, b) or gold.learning_file(b, a) for a, b in combinations(languages, 2)
    )
    return [
        method
        for method in _other_methods(record)
        if method not in present
        and (can_learn or not METHODS[method].supervised)
        # With two languages, going through the first one is going directly.
        and (len(languages) > 2 or METHODS[method].topology != "pivot")
    ]


def _other_methods(record: Record) -> list[Method]:
    return [method for method in METHODS if record.imported or method != record.config.method]


def _closest(record: Record, alike: Mapping[str, Record]) -> str:
    """Prefer a finished run, then a group for a group, then the same seed."""

    def distance(name: str) -> tuple[bool, ...]:
        other = alike[name]
        return (
            other.state != "finished",
            bool(other.group) != bool(record.group),
            other.config.seed != record.config.seed,
        )

    return min(alike, key=distance)


def _shared_options(config: Config) -> object:
    """Return the options that must agree. Joint and pairwise methods refine in their own ways."""
    recipe = config.recipe.model_dump(exclude={"refinement", "contrastive_steps"})
    return config.method, config.preset, config.start, config.rescue, recipe


def _vectors(record: Record) -> list[tuple[str, str]]:
    return [(language, given.sha256) for language, given in record.inputs.items()]
