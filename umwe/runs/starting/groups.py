"""Plans a named group of runs: every seed of every value of a swept setting."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError
from umwe.core.settings.config import Config
from umwe.runs.finding import demo_runs, runs_folder, runs_in, workspace_runs
from umwe.runs.folder import RunFolder
from umwe.runs.lifecycle import numbered_names
from umwe.runs.record import GROUP_NAME, Group, Record
from umwe.runs.starting.plan import Plan, new_record

# Each queued run is a waiting process.
MOST_RUNS = 30
SWEPT_OPTIONS = ("method", "preset", "finish", "start", "rescue", "max_vocab")

Sweep = Mapping[str, Sequence[Any]]
Configure = Callable[..., Config]
"""Takes the recipe's changed settings and the options, as `configure` does."""


def parse_seeds(text: str) -> list[int]:
    """Read seeds that are written like 0-4 or 1,5,7."""
    ranges = []
    for part in text.split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,10})\s*(?:[-–]\s*([0-9]{1,10})\s*)?", part)
        seeds = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not seeds:
            raise InputError(f"Write the seeds like 0-4 or 1,5,7, and not {text!r}.")
        _check_size(len(seeds))
        ranges.append(seeds)
    return list(chain.from_iterable(ranges))


def parse_sweep(texts: Iterable[str]) -> dict[str, list[str]]:
    """Read settings to sweep, each written like steps=500,1000."""
    sweep: dict[str, list[str]] = {}
    for text in texts:
        name, _, listed = text.partition("=")
        values = [value.strip() for value in listed.split(",")]
        if not all(values):
            raise InputError(f"Write a sweep like steps=500,1000, and not {text!r}.")
        sweep.setdefault(name.strip().replace("-", "_"), []).extend(values)
    return sweep


def group_configs(
    name: str, seeds: Iterable[int], sweep: Sweep, configure: Configure
) -> list[tuple[Group, Config]]:
    """Configure each run of a group, so that a bad value is refused before any run starts."""
    if "seed" in sweep:
        raise InputError("Give several seeds as seeds, and not as a sweep.")
    for setting, values in {"seeds": seeds, **sweep}.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"Give the values of {setting} as a list, and not as {values!r}.")
    members, seeds = [], list(islice(seeds, MOST_RUNS + 1))
    for values in product(*sweep.values()):
        swept = dict(zip(sweep, values))
        options = {key: value for key, value in swept.items() if key in SWEPT_OPTIONS}
        settings = {key: value for key, value in swept.items() if key not in options}
        group = Group(name=name, swept={key: str(value) for key, value in swept.items()})
        for seed in seeds:
            members.append((group, configure(settings, seed=seed, **options)))
            _check_size(len(members))
    if not members:
        raise InputError("A group needs at least one seed, and one value of each swept setting.")
    if len({config for _, config in members}) < len(members):
        raise InputError("Two runs of this group would be the same. Give each seed and value once.")
    return members


def plan_group(
    members: Sequence[tuple[Group, Config]], plan_for: Callable[[Config], Plan]
) -> list[Plan]:
    """Plan a group's runs. The vectors are read once for each setting, and not for each seed."""
    by_setting: dict[str, Plan] = {}
    plans = []
    for group, config in members:
        if entry_name(group) not in by_setting:
            by_setting[entry_name(group)] = plan_for(config)
        plan = by_setting[entry_name(group)]
        same = {name: value for name, value in plan.record if name not in ("id", "created")}
        plans.append(replace(plan, record=new_record(**same | {"config": config, "group": group})))
    return plans


def free_group_name(name: str | None, folder: Path | None = None) -> str:
    """Check a new group's name. With none, make one up or take that of the group's own folder."""
    runs = workspace_runs()
    taken = {run.name for run in runs + demo_runs()} | set(map(_group_name, runs))
    if name is None and folder:
        return re.sub(r"[^\w-]+", "-", folder.resolve().name)[:40]
    if name is None:
        return next(name for name in numbered_names("group") if name not in taken)
    if not re.fullmatch(GROUP_NAME, name):
        raise InputError(f"{name!r} cannot name a group: use up to 40 letters, digits, - and _.")
    if name in taken and not folder:
        raise InputError(f"There is already a run or group named {name}. Choose another name.")
    return name


def entry_name(group: Group) -> str:
    """Name one setting of a group, as tables do: "mine", or "mine steps=500"."""
    return " ".join([group.name, *(f"{name}={value}" for name, value in group.swept.items())])


def folder_for(record: Record, parent: Path | None = None) -> Path | None:
    """Return the folder for a run of a group, such as mine-steps-500-seed-0, and else None."""
    if not record.group:
        return None
    name = re.sub(r"[^\w-]+", "-", f"{entry_name(record.group)} seed {record.config.seed}")
    return (parent or runs_folder()) / name


def find_group(name: str | os.PathLike[str]) -> list[RunFolder]:
    """List the runs of a group's folder, or else of a workspace group, in the order of the plan."""
    folder = os.path.expanduser(name)  # noqa: PTH111 (os.path never raises for an odd name)
    inside = runs_in(Path(folder)) if os.path.isdir(folder) else []  # noqa: PTH112
    members = [run for run in inside if _group_name(run)]
    members = members or [run for run in workspace_runs() if _group_name(run) == str(name)]
    return sorted(members, key=lambda run: run.record().created)


def _group_name(run: RunFolder) -> str | None:
    try:
        group = run.record().group
    except InputError:  # A damaged run belongs to no group.
        return None
    return group.name if group else None


def _check_size(runs: int) -> None:
    if runs > MOST_RUNS:
        raise InputError(f"A group has at most {MOST_RUNS} runs. Ask for fewer seeds or values.")
