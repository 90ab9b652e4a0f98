"""The checks that need a CUDA device.

`train` runs on the GPU, and needs only the trainer's libraries. `score` runs on any machine: it
compares the runs in OUT with the same runs trained on that machine's CPU.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import get_args

from common import outcome, timed, workspace

import umwe
from umwe.core.choices import Method

LARGEST_DIFFERENCE = 0.5  # In P@1.


def train(out: Path) -> None:
    """Run the tests marked gpu, every method, and then the paper's whole schedule."""
    subprocess.run([sys.executable, "-m", "pytest", "-m", "gpu", "tests/training"], check=True)
    for method in get_args(Method):
        with timed(f"{method}, with start-up"):
            print(method, outcome(umwe.train(out=out / method, method=method, device="cuda")))
    print("paper", outcome(umwe.train(out=out / "paper", preset="paper", device="cuda")))


def score(out: Path) -> None:
    """Print each run's P@1, and fail if the CPU's differs from it."""
    differing = []
    for method in get_args(Method):
        on_gpu = umwe.load_run(out / method).evaluate().mean_p1 or 0
        with workspace():
            on_cpu = umwe.train(method=method, device="cpu").evaluate().mean_p1 or 0
        print(f"{method}: P@1 {on_gpu:.2f} from the GPU, {on_cpu:.2f} from the CPU", flush=True)
        if abs(on_gpu - on_cpu) > LARGEST_DIFFERENCE:
            differing.append(method)
    print(f"paper: P@1 {umwe.load_run(out / 'paper').evaluate().mean_p1:.2f}")
    if differing:
        sys.exit(f"The devices differ for {', '.join(differing)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["train", "score"])
    parser.add_argument("out", type=Path, metavar="OUT")
    arguments = parser.parse_args()
    (train if arguments.step == "train" else score)(arguments.out)
