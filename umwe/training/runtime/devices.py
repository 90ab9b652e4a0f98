"""Which device to train on. Run as a module, it prints the GPU's name, if there is one."""

import os

import torch

from umwe.core.choices import Device
from umwe.core.errors import InputError


def choose_device(wanted: Device) -> str:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if wanted == "auto":
        return "cuda" if available["cuda"] else "cpu"
    if not available.get(wanted, True):
        raise InputError(
            f"torch {torch.__version__} finds no {wanted} device on this machine. Use the CPU."
        )
    return wanted


def describe(device: str) -> str:
    if device == "cuda":
        return torch.cuda.get_device_name()
    return f"CPU, {torch.get_num_threads()} threads" if device == "cpu" else "Apple GPU"


def set_threads(as_before: int | None) -> int:
    """The products are small: beyond a few threads, waiting for each other costs more."""
    if as_before or "OMP_NUM_THREADS" not in os.environ:
        torch.set_num_threads(as_before or min(torch.get_num_threads(), 8))
    return torch.get_num_threads()


if __name__ == "__main__":
    if torch.cuda.is_available():
        print(describe("cuda"))
