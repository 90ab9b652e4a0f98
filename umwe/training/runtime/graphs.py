"""Steps as CUDA graphs. They are so small that launching their kernels costs more than they do."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor

Result = TypeVar("Result")


def captured(
    step: Callable[[], Result], state: Sequence[Tensor], random: torch.Generator
) -> Callable[[], Result]:
    """`step` must change only `state`, in place. Each call overwrites the last one's result."""
    if random.device.type != "cuda":
        return step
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


def rehearse(step: Callable[[], object], state: Sequence[Tensor], random: torch.Generator) -> None:
    """Let the libraries set up their workspaces, which a capture forbids, and leave no trace."""
    before, drawn = [tensor.clone() for tensor in state], random.get_state()
    for _ in range(3):
        step()
    for tensor, value in zip(state, before):
        tensor.copy_(value)
    random.set_state(drawn)
