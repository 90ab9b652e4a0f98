"""Plan the small runs that visitors may train, if the host allows it, and keep them few."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from umwe.core.errors import InputError
from umwe.core.settings.config import configure
from umwe.data.bundled import LANGUAGES
from umwe.runs.finding import active, runs_in
from umwe.runs.folder import RunFolder
from umwe.runs.lifecycle import finish_deletions, remove_run
from umwe.runs.starting.plan import Plan, make_plan
from umwe.workspace.store import home

WORDS, MOST_LANGUAGES, MOST_STEPS = 4000, 3, 3000
MOST_ACTIVE, MOST_KEPT = 3, 40


def class_runs() -> list[RunFolder]:
    """List the runs that visitors trained, newest first."""
    return runs_in(home() / "class")


def plan_small(languages: list[str], steps: int, seed: int, rescue: bool) -> Plan:
    """Plan a visitor's run, within the limits on languages, words and steps."""
    if not 2 <= len(languages) <= MOST_LANGUAGES or not set(languages) <= set(LANGUAGES):
        raise InputError(f"Choose 2 to {MOST_LANGUAGES} of the bundled languages.")
    config = configure({"steps": min(steps, MOST_STEPS)}, max_vocab=WORDS, seed=seed, rescue=rescue)
    return make_plan(languages, config)


def make_room() -> Path:
    """Return the folder for one more visitor's run, after deleting the oldest ones."""
    runs = class_runs()
    waiting = active(runs)
    if len(waiting) >= MOST_ACTIVE:
        raise InputError(
            f"{len(waiting)} runs are in the queue, which is full. Try again in a moment."
        )
    for run in runs[MOST_KEPT - 1 :]:
        with suppress(OSError):
            remove_run(run)
    finish_deletions(home() / "class")
    return home() / "class" / f"class-{uuid4().hex[:6]}"
