"""Runs independent pieces of numeric work side by side, on the processor's cores."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from umwe.core import progress
from umwe.core.linalg import blocks

# Beyond this, the threads mostly wait for Python's interpreter lock.
MOST_THREADS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")

_cores_are_taken = ContextVar("cores are taken", default=False)
_blas_lock = Lock()
_blas_limits: list[Any] = []  # One for each block that holds BLAS to a thread, the first first.


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Keep NumPy's products to one thread each, until the last such block in any thread ends.

    BLAS's own threads spin between products. Beside ours, that doubles the time of a search.
    """
    with _blas_lock:
        _blas_limits.append(_blas().limit(limits=1))
    try:
        yield
    finally:
        with _blas_lock:
            _blas_limits.pop().restore_original_limits()


def blocks_for_threads(count: int, most: int, fewest: int) -> list[slice]:
    """Cut rows into slices of `fewest` to `most`, so that every thread gets equally many."""
    threads = max(_threads_for(count), 1)
    rounds = max(math.ceil(count / (most * threads)), 1)
    return blocks(count, max(math.ceil(count / (rounds * threads)), fewest))


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Apply a function to each item in threads, and return the results in the items' order."""
    threads = _threads_for(len(items))
    if threads <= 1:
        return [function(item) for item in items]
    with single_threaded_blas(), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


@single_threaded_blas()
def parallel_steps(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Do as `parallel_map` does for larger jobs, such as language pairs, and report the progress.

    With enough jobs to keep every thread busy, each gets one thread. Fewer jobs run in turn, and
    may use `parallel_map` themselves.
    """
    threads, context = _threads_for(len(items)), copy_context()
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


def _threads_for(jobs: int) -> int:
    return 1 if _cores_are_taken.get() else min(jobs, os.cpu_count() or 1, MOST_THREADS)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(threading_layer="pthreads")
