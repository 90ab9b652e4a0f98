"""Rebuild the precomputed results of the bundled runs, with no training.

    python scripts/build_results.py           compute what is missing, or no longer agrees
    python scripts/build_results.py --fresh   compute everything
    python scripts/build_results.py --check   write nothing; fail on a missing or stale result

Each asks for what the pages first show, and then computes one result of each kind for each run
again, to compare. A build that is interrupted goes on where it was.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, get_args

from umwe.analysis import cache, shipped
from umwe.analysis.errors.report import Errors
from umwe.analysis.evaluation.accuracy import score_pairs
from umwe.analysis.evaluation.checkpoint_accuracy import checkpoint_accuracy
from umwe.analysis.lessons.hubs import find_hubs
from umwe.analysis.lessons.routes import compare_routes, demo_views, pair_with_a_detour
from umwe.analysis.projection.atlas import atlas_cloud, measure_kept
from umwe.analysis.projection.atlas_job import AtlasJob
from umwe.analysis.projection.followed_words import watch_words
from umwe.analysis.projection.meanings import content_words
from umwe.analysis.projection.replay import replay
from umwe.analysis.view import View
from umwe.core.choices import Stage
from umwe.core.fingerprint import code_fingerprint
from umwe.core.linalg import Arrays
from umwe.data.bundled import LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import DEMO, demo_runs
from umwe.runs.folder import RunFolder
from umwe.runs.review.labels import Labels
from umwe.ui.home.warm_up import precompute_home

# In points. The stored places are rounded to a grid, which moves a few neighbours.
KEPT_TOLERANCE = 2


class Request(NamedTuple):
    """One result that a page asks the cache for."""

    key: cache.Key
    compute: Callable[[], Arrays]


def precompute(run: RunFolder) -> None:
    """Ask for all that the pages first show of a run. Whatever is cached on the way is shipped."""
    gold = Gold()
    frames = replay(run, gold)
    if frames and run.has_checkpoints:
        watch_words(run, frames, gold)
    for event in run.events():
        if event.checkpoint:
            checkpoint_accuracy(run, event.checkpoint, gold)
    if not run.maps_file.exists():  # The lesson's failed run is only replayed.
        return
    view = View(run)
    precompute_home(view)
    if view.record.config.joint:  # A baseline's errors would double the time of a build.
        Errors(view, gold, None, Labels())
    for stage in get_args(Stage):
        if View(run, stage).has_maps:
            score_pairs(View(run, stage), gold)
    for job in atlas_jobs(run):
        for language, size in job.cloud.sizes.items():
            content_words(view, language, size)
    if run.name == DEMO:
        precompute_lessons(view)


def precompute_lessons(demo: View) -> None:
    """Ask for the slow results of the lessons, in the pair of languages that they open on.

    Refinement from a few pairs is left out: it is quick, and rounding changes its whole course.
    """
    pair = demo.languages[0], demo.languages[1]
    find_hubs(View(demo.folder, "mat"), pair)
    compare_routes(demo_views(), pair_with_a_detour(demo.languages, pair))


def atlas_jobs(run: RunFolder) -> list[AtlasJob]:
    """Return the atlases that ship, after and before training. A baseline's are made on demand."""
    if not run.maps_file.exists() or not run.has_checkpoints:
        return []
    return [AtlasJob(atlas_cloud(View(run), before)) for before in (False, True)]


def requests_of(run: RunFolder, only_shipped: bool) -> dict[str, Request]:
    """List by name the results that `precompute` asks for, in order."""
    requests = {}

    def note(key: cache.Key, compute: Callable[[], Arrays]) -> None:
        if only_shipped and not shipped.read(key):
            sys.exit(f"{run.name} lacks a result of the kind {key[0]!r}. Run {sys.argv[0]}.")
        requests[shipped.result_name(key)] = Request(key, compute)

    with cache.observed_by(note):
        precompute(run)
    return requests


def check_sample(run: RunFolder, requests: dict[str, Request]) -> None:
    """Compute the last result of each kind again, and stop if the cached one differs."""
    for kind, request in {request.key[0]: request for request in requests.values()}.items():
        stored = shipped.read(request.key)
        in_use = cache.on_disk(*request)
        # A result that the cache has already refused is not in use, and a build replaces it.
        if (
            stored
            and shipped.agree(stored, in_use)
            and not shipped.agree(stored, request.compute())
        ):
            sys.exit(f"{run.name} has a stale result of the kind {kind!r}. Rebuild with --fresh.")


def check_atlas(run: RunFolder, job: AtlasJob) -> None:
    """Stop unless an atlas still keeps as many of its landmarks' neighbours as it says.

    A new UMAP would differ on every processor, so it cannot be compared.
    """
    if job.atlas is None:
        sys.exit(f"{run.name} lacks an atlas. Run {sys.argv[0]}.")
    if abs(measure_kept(job.atlas) - (job.atlas.kept or 0)) > KEPT_TOLERANCE:
        sys.exit(f"{run.name} has an atlas of other points. Rebuild with --fresh.")


def bundled_runs() -> list[RunFolder]:
    """List the runs that come with results."""
    return [*demo_runs(), RunFolder(LESSONS / "cut-short")]


def check() -> None:
    """Stop at the first result that is missing, or that differs from what the code computes."""
    for run in bundled_runs():
        requests = requests_of(run, only_shipped=True)
        for name, request in requests.items():
            if not shipped.agree(shipped.read(request.key) or {}, cache.on_disk(*request)):
                sys.exit(f"{run.name} has a stale result, {name}. Run {sys.argv[0]}.")
        check_sample(run, requests)
        for job in atlas_jobs(run):
            check_atlas(run, job)


def build() -> None:
    """Write each run's results. One that several runs share goes with the first of them."""
    shipped.CHECKED_FILE.unlink(missing_ok=True)
    by_run: dict[Path, dict[str, Arrays]] = {}
    for run in bundled_runs():
        requests = requests_of(run, only_shipped=False)
        check_sample(run, requests)
        results = {name: cache.on_disk(*request) for name, request in requests.items()}
        for job in atlas_jobs(run):
            job.wait()
            check_atlas(run, job)
            results[shipped.result_name(job.key)] = cache.from_disk(job.key) or {}
        earlier = set().union(*by_run.values())
        by_run[run.path] = {name: results[name] for name in results.keys() - earlier}
        print(f"{run.name}: {len(by_run[run.path])} results", flush=True)
    for folder, results in by_run.items():
        shipped.write(folder, results)
    shipped.CHECKED_FILE.write_text(code_fingerprint() + "\n", "utf-8")


def main() -> None:
    """Build or check, as the command line says."""
    parser = argparse.ArgumentParser(usage=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--fresh", action="store_true")
    mode.add_argument("--check", action="store_true")
    options = parser.parse_args()
    if options.fresh:
        for run in bundled_runs():
            (run.path / shipped.RESULTS).unlink(missing_ok=True)
    if options.check:
        check()
    else:
        build()


if __name__ == "__main__":
    main()
