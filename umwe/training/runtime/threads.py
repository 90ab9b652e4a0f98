"""Running independent tasks side by side, each on one core.

The trainer's products are small. One core for each task keeps the cores busier than all of them
working on one product does. Off the CPU, torch is given one thread, and tasks run in turn.
"""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_map(task: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
    """Apply the task to every item, on as many threads as torch has, and list the results."""
    threads = torch.get_num_threads()
    if len(items) < 2 or threads == 1:
        return [task(item) for item in items]
    torch.set_num_threads(1)
    try:
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(torch.inference_mode()(task), items))
    finally:
        torch.set_num_threads(threads)


def thread_dict(task: Callable[[Item], Result], items: Collection[Item]) -> dict[Item, Result]:
    """Do as `thread_map` does, and key each result by its item."""
    return dict(zip(items, thread_map(task, items)))
