"""Remake the demo runs, the lessons' recordings, and the results that let their pages open at once.

    python scripts/build_demos.py [FOLDER]

Each run is trained by `umwe train`, unless FOLDER holds it from an earlier go. To fit in the
package its maps are then stored as small integers, and its checkpoints and vectors are dropped.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import get_args

from record_game import record_game

from umwe.analysis import lessons
from umwe.analysis.cache import SHIPPED, cache_folder
from umwe.analysis.comparison.disagreements import word_table
from umwe.analysis.comparison.scores import Comparison, label_views
from umwe.analysis.errors.report import Errors
from umwe.analysis.evaluation.accuracy import score_pairs
from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.analysis.projection.layout import UmapSettings, start_umap
from umwe.analysis.projection.point_cloud import USUAL_WORDS, PointCloud
from umwe.analysis.projection.replay import replay
from umwe.analysis.view import View
from umwe.core.choices import Method, Stage
from umwe.data.bundled import DEMO_RUNS, LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.data.files.tensors import pack, quantised, read_tensors
from umwe.runs.finding import DEMO, demo_run
from umwe.runs.folder import RunFolder
from umwe.runs.labels import Labels

# Under this seed the languages join one after another, which makes a good replay.
SEED = "6"
CUT_SHORT = ["--set", "steps=300", "--set", "check_every=50", "--no-rescue"]


def build(scratch: Path, place: Path, options: list[str], *dropped: str) -> RunFolder:
    trained = RunFolder(scratch / place.name)
    if not trained.record_file.exists():
        command = ["train", *options, "--seed", SEED, "--device", "cpu", "--out", str(trained.path)]
        subprocess.run([sys.executable, "-m", "umwe", *command])  # One is meant to fail.
    replay(trained, Gold())
    ignored = shutil.ignore_patterns("checkpoints", "vectors", "trainer.*", "*.lock", *dropped)
    shutil.copytree(trained.path, place, ignore=ignored)
    return trained


def build_demo(method: Method, scratch: Path) -> None:
    demo = demo_run(DEMO if method == "mat-mpsr" else f"{DEMO}-{method}")
    trained, gold = build(scratch, demo.path, ["--method", method]), Gold()
    for event in trained.events():
        if event.checkpoint:
            checkpoint_accuracy(trained, event.checkpoint, gold)
    matrices = read_tensors(trained.maps_file)
    parts = (quantised(key, m) for key, m in matrices.items())
    demo.maps_file.write_bytes(pack({key: array for part in parts for key, array in part.items()}))
    view = View(demo)
    Errors(view, gold, None, Labels())
    for staged in (View(demo, stage) for stage in get_args(Stage)):
        if staged.has_maps:
            print(
                demo.name, staged.stage, f"{score_pairs(staged, gold)['p1'].mean():.1f}", flush=True
            )
    for before in (False, True):
        start_umap(
            cloud := PointCloud(view, view.languages, USUAL_WORDS, before), UmapSettings()
        ).wait()
        cloud.links()


def build_lessons(scratch: Path) -> None:
    build(scratch, LESSONS / "cut-short", CUT_SHORT, "maps.safetensors")
    record_game(LESSONS / "game.safetensors")
    demo, pivot = (View(demo_run(name)) for name in (DEMO, f"{DEMO}-pivot"))
    lessons.hub_errors(View(demo.folder, "orthogonal"))
    word_table(
        Comparison(label_views([demo, pivot]), Gold()), lessons.HOP_PAIR, DEMO, pivot.folder.name
    )
    for count in lessons.FIRST_PAIRS:
        lessons.refine_from(demo, count)


def main() -> None:
    for folder in (DEMO_RUNS, LESSONS, SHIPPED):
        shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["UMWE_HOME"] = home
        scratch = Path(sys.argv[1] if len(sys.argv) > 1 else home)
        for method in get_args(Method):
            build_demo(method, scratch)
        build_lessons(scratch)
        SHIPPED.mkdir()
        for path in cache_folder().glob("*.npz"):
            if not path.name.startswith("survey"):  # Large, and made again in two seconds.
                shutil.copy(path, SHIPPED)


if __name__ == "__main__":
    main()
