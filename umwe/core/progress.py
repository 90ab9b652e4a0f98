"""Reporting how far long work has come, without passing a callback through every function.

Whoever waits for the work wraps it in `reported_to(callback)`. The work marks its parts with
`steps` and `part`, which nest: each divides the share of the bar that its caller was given. Where
nobody listens, they do nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Progress = Callable[[float], object]
"""A callback that is given the share of the work that is done, from 0 to 1."""

Item = TypeVar("Item")


@dataclass
class _Listener:
    """A callback, and the stretch of its bar that the current part of the work fills."""

    callback: Progress
    start: float = 0.0
    length: float = 1.0
    furthest: float = 0.0


_listener: ContextVar[_Listener | None] = ContextVar("progress listener", default=None)


def unwatched(share: float) -> None:
    """Ignore a report. This is the default of the public `on_progress` arguments."""


@contextmanager
def reported_to(callback: Progress) -> Iterator[None]:
    """Send the progress of the work inside this block, in this thread, to a callback."""
    token = _listener.set(_Listener(callback))
    try:
        yield
    finally:
        _listener.reset(token)


def report(share: float) -> None:
    """Say that this share of the current part is done. The bar never moves backwards."""
    listener = _listener.get()
    if listener:
        listener.furthest = max(listener.furthest, listener.start + share * listener.length)
        listener.callback(min(listener.furthest, 1.0))


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """Give the work inside this block the stretch from `start` to `end` of the current part."""
    listener = _listener.get() or _Listener(unwatched)
    outer_start, outer_length = listener.start, listener.length
    listener.start = outer_start + start * outer_length
    listener.length = (end - start) * outer_length
    try:
        yield
    finally:
        listener.start, listener.length = outer_start, outer_length


def steps(items: Sequence[Item]) -> Iterator[Item]:
    """Yield each item, and give the work on it an equal stretch of the current part."""
    for done, item in enumerate(items):
        with part(done / len(items), (done + 1) / len(items)):
            report(0)
            yield item
