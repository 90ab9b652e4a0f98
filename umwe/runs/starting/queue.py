"""Decide which runs a queued run waits for.

A run waits only for runs that joined the queue before it, and a resumed run joins again at the
back. That is one order for all runs, so no two of them can ever wait for each other.
"""

from collections.abc import Iterable
from contextlib import suppress

from umwe.core.errors import InputError
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.record import Record


def ahead_of(record: Record, runs: Iterable[RunFolder]) -> list[RunFolder]:
    """Return those of the `runs` that are active and joined the queue before `record`'s run."""
    ahead = []
    for run in runs:
        with suppress(InputError):  # A damaged or deleted run holds up nothing.
            other = run.record()
            if other.state in ACTIVE and _place(other) < _place(record):
                ahead.append(run)
    return ahead


def _place(record: Record) -> tuple[float, str]:
    return (record.queued or record.created).timestamp(), record.identity
