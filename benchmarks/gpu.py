"""Every check that needs a CUDA device. The runs are kept in OUT, to be scored on any machine."""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import get_args

from common import outcome

import umwe
from umwe.core.choices import Device, Method

DEVICES: list[Device] = ["cuda", "cpu"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    subprocess.run([sys.executable, "-m", "pytest", "-m", "gpu"], check=True)
    for method in get_args(Method):
        runs = {
            device: umwe.train(out=out / f"{method}-{device}", method=method, device=device)
            for device in DEVICES
        }
        scores = {device: run.evaluate().mean_p1 or 0 for device, run in runs.items()}
        print(
            method,
            {device: f"{outcome(run)}, P@1 {scores[device]:.2f}" for device, run in runs.items()},
            flush=True,
        )
        assert abs(scores["cuda"] - scores["cpu"]) <= 0.5
    run = umwe.train(out=out / "paper", preset="paper", device="cuda")
    print(f"the paper's whole schedule: {outcome(run)}, P@1 {run.evaluate().mean_p1:.2f}")


if __name__ == "__main__":
    main()
