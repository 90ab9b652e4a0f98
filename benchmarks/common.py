"""What the benchmarks share. docs/performance.md says how to run them."""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

import umwe
from umwe.analysis.evaluation import load_test_sets, ranks_of, was_learned
from umwe.core.choices import Stage, pair_name
from umwe.data.bundled import LANGUAGES
from umwe.data.gold import Gold

UMWE = [sys.executable, "-m", "umwe"]

warnings.simplefilter("ignore", umwe.NotAlignedWarning)


def muse() -> Path:
    return Path(os.environ["UMWE_DATA"]) / "muse" / "dictionaries"


def source(language: str) -> str:
    if language in LANGUAGES:
        return language
    return f"{language}={Path(os.environ['UMWE_VECTORS']) / language}.vec"


@contextmanager
def workspace() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UMWE_HOME"] = folder
        yield Path(folder)


def train(languages: Sequence[str], **options: Any) -> umwe.Run:
    return umwe.train([name if "=" in name else source(name) for name in languages], **options)


def precision_at_1(
    run: umwe.Run,
    stage: Stage | None = None,
    among: Sequence[str] | None = None,
    gold: Gold | None = None,
) -> dict[str, float]:
    """By default on MUSE's test dictionaries. It equals `evaluate`'s P@1, in half the time."""
    view, scores = umwe.load_run(run.path, stage).view(), {}
    for test in load_test_sets(view, gold or Gold.open(muse())):
        if among is None or set(test.pair) <= set(among):
            ranks = ranks_of(view, test, "csls", 1)[~was_learned(view, test)]
            scores[pair_name(*test.pair)] = 100 * float(np.mean(ranks == 1))
    return scores


def mean(scores: dict[str, float]) -> float:
    return round(float(np.mean(list(scores.values()))), 2)


def outcome(run: umwe.Run) -> str:
    status = run.status()
    verdicts = status["maps"] or status["languages"]
    rescued = [name for name, verdict in verdicts.items() if verdict["rescued"]]
    return f"{status['seconds']:.0f} s, failed {status['not_aligned']}, rescued {rescued}"


def measure(command: Sequence[object]) -> str:
    """Wall time, and the peak memory of the process and its children together."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if code := process.wait(0.25):
                raise RuntimeError(f"{command} ended with status {code}")
    return f"{time.perf_counter() - started:.1f} s, {peak / 1e9:.2f} GB"
