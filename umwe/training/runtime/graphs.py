"""Capturing a training step as a CUDA graph.

A step is so small that launching its kernels one by one costs more than running them. A graph
launches them all at once.
"""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor

Result = TypeVar("Result")
REHEARSED_STEPS = 3


def captured(
    step: Callable[[], Result], state: Sequence[Tensor], random: torch.Generator
) -> Callable[[], Result]:
    """Return a function that does what `step` does: its graph on CUDA, and elsewhere `step` itself.

    `step` must change only `state`, in place. Each call may overwrite the last one's result.
    """
    if random.device.type != "cuda":
        return step
    restore = _snapshot(state, random)
    try:
        return _capture(step, state, random)
    except RuntimeError as error:
        print(f"Steps run one by one, since their graph was not captured: {error}", file=sys.stderr)
        restore()
        return step


def rehearse(step: Callable[[], object], state: Sequence[Tensor], random: torch.Generator) -> None:
    """Run a few steps and undo them, so that CUDA's libraries set up what a capture forbids."""
    restore = _snapshot(state, random)
    for _ in range(REHEARSED_STEPS):
        step()
    restore()


def _capture(
    step: Callable[[], Result], state: Sequence[Tensor], random: torch.Generator
) -> Callable[[], Result]:
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        rehearse(step, state, random)
    torch.cuda.current_stream().wait_stream(stream)
    graph.register_generator_state(random)
    with torch.cuda.graph(graph, stream=stream):
        result = step()

    def replay() -> Result:
        graph.replay()
        return result

    return replay


def _snapshot(state: Sequence[Tensor], random: torch.Generator) -> Callable[[], None]:
    """Return a function that puts the tensors and the generator back as they are now."""
    values, drawn = [tensor.clone() for tensor in state], random.get_state()
    untouched = random.clone_state()

    def restore() -> None:
        for tensor, value in zip(state, values):
            tensor.copy_(value)
        if random.device.type == "cuda":  # A broken capture leaves its state marked as capturing.
            random.graphsafe_set_state(untouched)
        random.set_state(drawn)

    return restore
