"""Remake the demo runs, and the cached scores that let their pages open at once.

    python scripts/build_demos.py

Each is trained by `umwe train`. To fit in the package its maps are then stored as 8-bit integers,
and its checkpoints and its copy of the bundled vectors are dropped.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import get_args

from umwe.analysis.cache import SHIPPED, cache_folder
from umwe.analysis.evaluation import score_pairs
from umwe.analysis.view import View
from umwe.analysis.watching import checkpoint_accuracy
from umwe.core.choices import Method, Stage
from umwe.data.bundled import DEMO_RUNS
from umwe.data.gold import Gold
from umwe.data.tensors import pack, quantised, read_tensors
from umwe.runs.folder import RunFolder
from umwe.runs.workspace import DEMO


def build(method: Method, scratch: Path) -> None:
    name = DEMO if method == "mat-mpsr" else f"{DEMO}-{method}"
    trained, demo, gold = RunFolder(scratch / name), RunFolder(DEMO_RUNS / name), Gold.open(None)
    command = ["train", "--method", method, "--device", "cpu", "--out", str(trained.path)]
    subprocess.run([sys.executable, "-m", "umwe", *command], check=True)
    for event in trained.events():
        if event.checkpoint:
            checkpoint_accuracy(trained, event.checkpoint, gold)
    dropped = shutil.ignore_patterns("checkpoints", "vectors", "trainer.*")
    shutil.copytree(trained.path, demo.path, ignore=dropped)
    parts = (quantised(key, matrix) for key, matrix in read_tensors(trained.maps_file).items())
    demo.maps_file.write_bytes(pack({key: array for part in parts for key, array in part.items()}))
    for view in (View(demo, stage) for stage in get_args(Stage)):
        if view.stored:
            print(name, view.stage, f"{score_pairs(view, gold)['p1'].mean():.1f}", flush=True)


def main() -> None:
    for folder in (DEMO_RUNS, SHIPPED):
        shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["UMWE_HOME"] = scratch
        for method in get_args(Method):
            build(method, Path(scratch))
        shutil.copytree(cache_folder(), SHIPPED)


if __name__ == "__main__":
    main()
