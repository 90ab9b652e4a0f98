"""Choosing the device to train on, and the number of threads.

Run as a module, it prints the name of the CUDA GPU if there is one that works.
"""

import os
import shutil
from typing import NamedTuple

import torch

from umwe.core.choices import Device
from umwe.core.errors import InputError

# The products are small: with more threads, waiting for each other costs more than it saves.
MOST_THREADS = 8

# This build also serves older cards and drivers, which the newest ones have dropped.
INSTALL_CUDA = (
    "pip install --force-reinstall torch --index-url https://download.pytorch.org/whl/cu126"
)


class Choice(NamedTuple):
    """The device to train on, and why it is not the GPU if the machine has one."""

    device: str
    notice: str | None = None


def choose_device(wanted: Device) -> Choice:
    """Check that the wanted device works. `auto` takes a CUDA GPU that does, or else the CPU."""
    if wanted == "cpu":
        return Choice("cpu")
    device = "cuda" if wanted == "auto" else wanted
    problem = _problem_with(device)
    if problem is None:
        return Choice(device)
    if wanted != "auto":
        raise InputError(f"Use the CPU. {problem}")
    has_a_card = torch.cuda.is_available() or _has_nvidia_driver()
    return Choice("cpu", f"Training on the CPU. {problem}" if has_a_card else None)


def describe(device: str) -> str:
    """Name the device for the run's record."""
    if device == "cuda":
        return torch.cuda.get_device_name()
    if device == "mps":
        return "Apple GPU"
    threads = torch.get_num_threads()
    return f"CPU, {threads} threads" if threads > 1 else "CPU, one thread"


def set_threads(device: str, as_before: int | None) -> int:
    """Set torch's number of threads, and return it. A resumed run takes as many as before."""
    if device != "cpu":
        # One thread means no thread pool. CUDA loads its libraries on first use, and not safely
        # from two threads at once.
        torch.set_num_threads(1)
    elif as_before or "OMP_NUM_THREADS" not in os.environ:
        torch.set_num_threads(as_before or min(torch.get_num_threads(), MOST_THREADS))
    return torch.get_num_threads()


def _problem_with(device: str) -> str | None:
    """Say why a GPU cannot be used, and how to mend that. None means that it works."""
    torch_name = f"torch {torch.__version__}"
    remedy = f" To use the GPU, run: {INSTALL_CUDA}" if device == "cuda" else ""
    if not torch.get_device_module(device).is_available():
        if device == "cuda" and _has_nvidia_driver():
            why = "cannot reach it" if torch.backends.cuda.is_built() else "is built for CPUs only"
            return f"This machine has an NVIDIA card, but {torch_name} {why}.{remedy}"
        return f"{torch_name} finds no {device} device on this machine."
    try:
        # An old card or driver can be listed as available, and still have no kernels.
        ones = torch.ones(8, 8, device=device)
        (ones @ ones).sum().item()
    except RuntimeError as error:
        reason = str(error).partition("\n")[0]
        return f"{torch_name} could not compute on the GPU ({reason}).{remedy}"
    return None


def _has_nvidia_driver() -> bool:
    return shutil.which("nvidia-smi") is not None


if __name__ == "__main__":
    if choose_device("auto").device == "cuda":
        print(describe("cuda"))
