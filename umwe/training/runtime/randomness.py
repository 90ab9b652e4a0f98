"""Random streams that do not depend on which thread or phase drew first."""

import zlib

import torch


def random_stream(device: torch.device, seed: int, *purpose: object) -> torch.Generator:
    """Return a generator that is the same whenever the seed and the purpose are."""
    return torch.Generator(device).manual_seed(zlib.crc32(repr(purpose).encode(), seed))
