"""Runs independent pieces of numeric work side by side, on the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

from umwe.core import progress

# Beyond this, the threads mostly wait for Python's interpreter lock.
MOST_THREADS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")

_cores_are_taken = ContextVar("cores are taken", default=False)


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Apply a function to each item in threads, and return the results in the items' order."""
    threads = _threads_for(items)
    if threads <= 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def parallel_steps(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Do as `parallel_map` does for larger jobs, such as language pairs, and report the progress.

    With enough jobs to keep every thread busy, each gets one thread. Fewer jobs run in turn, and
    may use `parallel_map` themselves.
    """
    threads, context = _threads_for(items), copy_context()
    if threads <= 1 or len(items) < 2 * threads:
        return [function(item) for item in progress.steps(items)]

    def run_alone(item: Item) -> Result:
        _cores_are_taken.set(True)
        with progress.reported_to(progress.unwatched):  # Only the calling thread may report.
            return function(item)

    pool = ThreadPoolExecutor(threads)
    try:
        jobs = [pool.submit(context.copy().run, run_alone, item) for item in items]
        return [job.result() for job in progress.steps(jobs)]
    finally:
        pool.shutdown(cancel_futures=True)


def _threads_for(items: Sequence[object]) -> int:
    return 1 if _cores_are_taken.get() else min(len(items), os.cpu_count() or 1, MOST_THREADS)
