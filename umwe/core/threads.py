"""Running independent pieces of numeric work side by side, on the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

# Beyond this, the threads mostly wait for Python's interpreter lock.
MOST_THREADS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Apply a function to each item in threads, and return the results in the items' order."""
    threads = min(len(items), os.cpu_count() or 1, MOST_THREADS)
    if threads <= 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))
