"""Trains and opens groups: runs that differ only in their seed, or in a setting that is swept."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from umwe.api.checks import AnyPath, free_folder
from umwe.api.run import Run
from umwe.core.choices import Stage
from umwe.core.errors import InputError
from umwe.core.settings.config import Config, configure
from umwe.runs.finding import find_run
from umwe.runs.starting.groups import (
    Sweep,
    find_group,
    folder_for,
    free_group_name,
    group_configs,
    plan_group,
)
from umwe.runs.starting.launch import Trainer
from umwe.runs.starting.plan import Languages, Plan, make_plan
from umwe.workspace.reading import Counts


def train_group(
    languages: Languages = (),
    out: AnyPath | None = None,
    *,
    seeds: Iterable[int] = (0,),
    sweep: Sweep | None = None,
    name: str | None = None,
    dictionaries: AnyPath | None = None,
    counts: Mapping[str, Counts] | None = None,
    settings: Mapping[str, Any] | None = None,
    wait: bool = True,
    **options: Any,
) -> list[Run]:
    """Queue a run for each seed and each value of the swept settings, and return the runs.

    They train one after another. `compare` treats the seeds of one setting as one entry. The other
    arguments are those of `train`, except `extend` and `seed`.

    Args:
        out: A new or empty folder, which gets a folder for each run. By default, the workspace.
        seeds: Such as `range(5)`.
        sweep: The values to try of a setting or an option, such as {"steps": [500, 5000]}.
        name: The group's name, which `compare` takes. By default it is that of `out`, or group-N.
    """
    parent = free_folder(out)
    group_name = free_group_name(name, parent)
    if "seed" in options:
        raise InputError("A group takes `seeds`, and no `seed`.")

    def configure_run(swept: Mapping[str, Any], **swept_options: Any) -> Config:
        return configure({**(settings or {}), **swept}, **options | swept_options)

    members = group_configs(group_name, seeds, sweep or {}, configure_run)
    some_learn = any(config.start == "dictionary" for _, config in members)

    def plan_for(config: Config) -> Plan:
        learns = config.start == "dictionary" or not some_learn
        return make_plan(languages, config, dictionaries if learns else None, None, counts)

    plans = plan_group(members, plan_for)
    places = [free_folder(folder_for(plan.record, parent)) for plan in plans]
    runs: list[Run] = []
    with stopped_on_interrupt(runs):
        for plan, place in zip(plans, places):
            with Trainer() as trainer:
                runs.append(Run(trainer.start(plan, place, [run.folder for run in runs])))
        return [run.wait() for run in runs] if wait else runs


@contextmanager
def stopped_on_interrupt(runs: list[Run]) -> Iterator[None]:
    """Make Ctrl-C stop all these runs, and not only the one that is being waited for."""
    try:
        yield
    except KeyboardInterrupt:
        for run in reversed(runs):
            run.stop()
        raise


def load_runs(name: AnyPath, finish: Stage | None = None) -> list[Run]:
    """Open the run of this name or folder, or else all the runs of such a group."""
    try:
        return [Run(find_run(name), finish)]
    except InputError:
        members = find_group(name)
        if not members:
            raise
        return [Run(folder, finish) for folder in members]
