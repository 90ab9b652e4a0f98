"""Independent tasks side by side, and random streams that do not depend on who ran first."""

import zlib
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")


def stream(device: torch.device, seed: int, *purpose: object) -> torch.Generator:
    return torch.Generator(device).manual_seed(zlib.crc32(repr(purpose).encode(), seed))


def each(task: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
    """One core for each item keeps the cores busier than all cores on one small product."""
    threads = torch.get_num_threads()
    if len(items) < 2 or threads == 1:
        return [task(item) for item in items]
    torch.set_num_threads(1)
    try:
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(torch.inference_mode()(task), items))
    finally:
        torch.set_num_threads(threads)


def by_key(task: Callable[[Item], Result], items: Collection[Item]) -> dict[Item, Result]:
    return dict(zip(items, each(task, items)))
