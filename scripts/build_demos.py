"""Train bundled runs again, and store them small enough for the package.

    python scripts/build_demos.py NAME... [--trained FOLDER]

A name is a row of `DEMOS`. A run that FOLDER already holds is stored without being trained again.
Its precomputed results are then made by `build_results.py`. Training is not the same on every
processor, so each build gives another run, with another id: build only what must change.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.analysis.projection.replay import replay, write_replay
from umwe.core.linalg import Arrays
from umwe.data.bundled import DEMO_RUNS, LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.data.files import compact
from umwe.data.files.tensors import pack, quantised, read_tensors
from umwe.runs.folder import RunFolder

# Under this seed the languages align one after another, which makes a good replay.
SEED = "4"
SIX = "en de fr es it pt"
# Refinement's checkpoints are only drawn and scored on frequent words, so they can be coarse.
CHECKPOINT_ERROR = 0.2


class Demo(NamedTuple):
    """How one bundled run is trained and stored."""

    arguments: str
    """What `umwe train` is given."""
    error: float | None
    """The rounding error of its finished maps (see `compact.encode`). None drops them."""
    directions: int | None
    """How many of the shared space's weightiest directions its refinement's checkpoints keep.
    None records the replay and the accuracies instead: a map for each pair would be too large."""
    parent: Path = DEMO_RUNS


DEMOS = {
    "demo": Demo(SIX, 0.05, 160),
    "world": Demo(f"{SIX} zh ja", 0.08, 128),
    "demo-pivot": Demo(f"{SIX} --method pivot", 0.1, None),
    "demo-direct": Demo(f"{SIX} --method direct", 0.15, None),
    "demo-supervised": Demo(f"{SIX} --method supervised", 0.15, None),
    "cut-short": Demo(f"{SIX} --set steps=300 --set check_every=50 --no-rescue", None, 64, LESSONS),
}


def train(demo: Demo, folder: RunFolder) -> None:
    """Train a run, and stop the build unless it ends as meant: only the lesson's run may fail."""
    if not folder.record_file.exists():
        options = [*demo.arguments.split(), "--seed", SEED, "--device", "cpu"]
        subprocess.run([sys.executable, "-m", "umwe", "train", *options, "--out", folder.path])
    record = folder.record()
    aligned = all(verdict.aligned for verdict in record.languages.values())
    if record.state != "finished" or aligned == (demo.parent == LESSONS):
        sys.exit(f"{folder.name} did not end as it should, so the bundled run is left as it is.")


def store(demo: Demo, trained: RunFolder, bundled: RunFolder) -> None:
    """Write a bundled run as a small copy of a trained one, which has no vectors of its own."""
    bundled.path.mkdir(parents=True)
    for path in (trained.record_file, trained.metrics_file, trained.seeds_file):
        if path.exists():
            shutil.copy(path, bundled.path)
    if demo.error:
        bundled.maps_file.write_bytes(pack(shrink(read_tensors(trained.maps_file), demo.error)))
    if demo.directions:
        bundled.packed_checkpoints_file.write_bytes(pack_checkpoints(trained, demo.directions))
    else:
        record_checkpoints(trained, bundled)


def shrink(matrices: Arrays, error: float) -> Arrays:
    """Store the small matrices of adversarial training as bytes, and the others compactly."""
    stored: Arrays = {}
    large, mirrors = {}, {}
    for name, matrix in matrices.items():
        if {"mat", "axes"} & set(name.split("/")):
            stored |= quantised(name, matrix)
            continue
        stage, _, pair = name.rpartition("/")
        opposite = f"{stage}/{'-'.join(reversed(pair.split('-')))}"
        if opposite in large:  # The map from b to a is close to the transpose of that from a to b.
            mirrors[name] = opposite
        large[name] = matrix
    return stored | compact.encode(large, error, mirrors)


def pack_checkpoints(run: RunFolder, directions: int) -> bytes:
    """Put all checkpoints in one file, as `CHECKPOINT/STAGE/LANGUAGE`, with the axes once."""
    matrices = {}
    for checkpoint in checkpoint_names(run):
        for name, matrix in read_tensors(run.checkpoint_file(checkpoint)).items():
            if name.startswith("axes/"):
                matrices[name] = matrix
            else:
                matrices[f"{checkpoint}/{name}"] = matrix[:, :directions]
    return pack(shrink(matrices, CHECKPOINT_ERROR))


def record_checkpoints(trained: RunFolder, bundled: RunFolder) -> None:
    """Keep what the app shows of a run's checkpoints: the replay, and the accuracy at each."""
    frames = replay(trained, Gold())
    assert frames
    write_replay(bundled, frames)
    scores = {x: checkpoint_accuracy(trained, x, Gold()) for x in checkpoint_names(trained)}
    bundled.recorded_accuracy_file.write_text(json.dumps(scores, indent=1), "utf-8")


def checkpoint_names(run: RunFolder) -> list[str]:
    """List a run's checkpoints in order."""
    return [event.checkpoint for event in run.events() if event.checkpoint]


def main() -> None:
    """Build the runs that the command line names."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="+", choices=DEMOS)
    parser.add_argument("--trained", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        trained = {x: RunFolder((options.trained or Path(scratch)) / x) for x in options.names}
        for name, run in trained.items():
            train(DEMOS[name], run)
        # All old runs go before any is stored, since the cache lists their results only once.
        for name in trained:
            shutil.rmtree(DEMOS[name].parent / name, ignore_errors=True)
        for name, run in trained.items():
            store(DEMOS[name], run, RunFolder(DEMOS[name].parent / name))
    subprocess.run([sys.executable, Path(__file__).with_name("build_results.py")], check=True)


if __name__ == "__main__":
    main()
