"""How long work tells whoever waits for it how far it has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[float], object]
"""Called with the share that is done, from 0 to 1."""

Item = TypeVar("Item")


def unwatched(share: float) -> None:
    """For work whose progress nobody follows."""


def within(on_progress: Progress, start: float, end: float) -> Progress:
    """For one part of the work."""
    return lambda share: on_progress(start + share * (end - start))


def in_turn(items: Sequence[Item], on_progress: Progress) -> Iterator[tuple[Item, Progress]]:
    """Each item, with its equal part of the progress."""
    for done, item in enumerate(items):
        on_progress(done / len(items))
        yield item, within(on_progress, done / len(items), (done + 1) / len(items))
