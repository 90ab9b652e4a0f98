"""What the benchmarks share. docs/performance.md says how to run them."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

import umwe
from umwe.analysis.evaluation.accuracy import load_test_sets, ranks_of, was_learned
from umwe.core.choices import Stage, pair_name
from umwe.data.bundled import PAPER_LANGUAGES
from umwe.data.dictionaries.collection import Gold
from umwe.workspace.library import open_gold

UMWE = [sys.executable, "-m", "umwe"]


def muse() -> Path:
    return Path(os.environ["UMWE_DATA"]) / "muse" / "dictionaries"


def source(language: str) -> str:
    if language in PAPER_LANGUAGES:
        return language
    return f"{language}={Path(os.environ['UMWE_VECTORS']) / language}.vec"


@contextmanager
def workspace() -> Iterator[Path]:
    warnings.simplefilter("ignore", umwe.NotAlignedWarning)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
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
    for test in load_test_sets(view, gold or open_gold(muse())):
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


@contextmanager
def timed(name: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - started:.2f} s", flush=True)


@contextmanager
def serving(*options: str, code: Path | None = None) -> Iterator[tuple[str, psutil.Process]]:
    """Serve the app on loopback, and yield its address and process. `code` is another version."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*UMWE, "app", "--port", str(port), *options]
    quiet = {"STREAMLIT_SERVER_HEADLESS": "true"}
    env = os.environ | quiet | ({"PYTHONPATH": str(code)} if code else {})
    with psutil.Popen(command, env=env, cwd=code, stdout=subprocess.DEVNULL) as server:
        for _ in range(300):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        try:
            yield f"127.0.0.1:{port}", server
        finally:
            server.terminate()


def memory(process: psutil.Process) -> float:
    """In GB, with its children's."""
    with suppress(psutil.Error):
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e9
    return 0


class Cost(NamedTuple):
    """What a piece of work took."""

    seconds: float
    gigabytes: float
    last_line: str = ""


def measure(
    name: str, *command: object, echo: bool = False, given: Path = Path(os.devnull), **options: Any
) -> Cost:
    """Run a command, and print its wall time and the peak memory of it and its children together.

    `given` is its standard input, and `options` are for `Popen`. `echo` prints its last line too.
    """
    started, peak = time.perf_counter(), 0.0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as said, given.open("rb") as stdin:
        arguments = list(map(str, command))
        process = subprocess.Popen(arguments, stdin=stdin, stdout=said, stderr=said, **options)
        watched = psutil.Process(process.pid)
        with ThreadPoolExecutor(1) as pool:
            ending = pool.submit(lambda: (process.wait(), time.perf_counter() - started))
            while wait([ending], 0.1).not_done:
                peak = max(peak, memory(watched))
        code, seconds = ending.result()
        said.seek(0)
        lines = said.read().splitlines()
    if code:
        raise RuntimeError(f"{name} ended with status {code}: {lines[-1:]}")
    print(f"{name}: {seconds:.2f} s, {peak:.2f} GB", *lines[-1:] * echo, sep="; ", flush=True)
    return Cost(seconds, peak, "".join(lines[-1:]))


def run_named(tasks: Sequence[Callable[..., object]]) -> None:
    """A script's main: the task that the first argument names, on the other arguments."""
    name, *arguments = sys.argv[1:]
    print({task.__name__: task for task in tasks}[name](*arguments))


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
