"""Time every feature through the command line, Python and the app, beside the baselines.

The large size has six languages of 200,000 words (see stand_ins.py). For the waits that have a
target, beside an earlier release, see waits.py.
"""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from calls import BULK, ONE_WORD
from clicks import time_app
from common import UMWE, measure, muse, outcome, workspace
from stand_ins import LARGE_WORDS, six_large_languages

import umwe
from umwe.analysis.cache import cache_folder

HERE = Path(__file__).parent
PAIR = ["--from", "de", "--to", "en"]
PARTS = ["cli", "python", "app", "baselines"]


def cold(name: str, *command: object, echo: bool = False) -> None:
    """Time a command with nothing in the cache."""
    shutil.rmtree(cache_folder(), ignore_errors=True)
    measure(name, *command, echo=echo)


def time_cli(run: Path, gold: Path, text: Path, home: Path) -> None:
    scored = [run, "--dictionaries", gold]
    """Time each command on a run. `gold` is a dictionary's folder, and `text` a .vec file."""
    first: dict[str, Sequence[object]] = {
        "--help": ["--help"],
        "status": ["status", run],
        "translate": ["translate", run, "hund", *PAIR],
        "add": ["add", "added", text],
        "export, a pair as text": ["export", run, *PAIR, "--out", home / "vec"],
        "export, matrices": ["export", run, "--format", "matrices", "--out", home / "matrices"],
        "export, zip": ["export", run, "--format", "zip", "--out", home],
        "import, zip": ["import", home / f"{run.name}.zip"],
        "errors, a pair": ["errors", *scored, *PAIR],
        "inspect": ["inspect", text],
    }
    for name, arguments in first.items():
        cold(f"umwe {name}", *UMWE, *arguments)
    measure("umwe inspect, again", *UMWE, "inspect", text)
    cold("umwe evaluate, a pair", *UMWE, "evaluate", *scored)
    measure("umwe evaluate, again", *UMWE, "evaluate", *scored)
    measure("umwe compare, after that", *UMWE, "compare", "demo", *scored)


def time_baselines(run: Path, gold: Path, text: Path, home: Path) -> None:
    """Time the plain ways to do the same, each in a process of its own."""
    arguments: dict[str, Sequence[object]] = {
        "lexica": [run],
        "gensim": [text, LARGE_WORDS, home / "gensim.vec"],
        "plain_umap": [run, 12_000],
        "faiss_csls": [run, gold],
    }
    for name, given in arguments.items():
        cold(name, sys.executable, HERE / "baselines.py", name, *given, echo=True)


def time_size(large: bool, parts: list[str], home: Path) -> None:
    """Train a run of one size, and time the chosen parts on it."""
    sources = six_large_languages() if large else {}
    path, gold = home / "runs" / "timed", home / "gold"
    measure("umwe train", *UMWE, "train", *(f"{x}={p}" for x, p in sources.items()), "--out", path)
    print(outcome(run := umwe.load_run(path)))
    text = sources["de"] if large else run.export(home / "text", "vec", "de", "en")[0]
    gold.mkdir()
    shutil.copy(muse() / "de-en.5000-6500.txt", gold)
    if "cli" in parts:
        measure("umwe translate, after training", *UMWE, "translate", path, "hund", *PAIR)
        if not large:
            cold("umwe evaluate, 30 pairs", *UMWE, "evaluate", path, "--dictionaries", muse())
        time_cli(path, gold, text, home)
    for name in ONE_WORD | BULK if "python" in parts else ():
        cold(f"Python, {name}", sys.executable, HERE / "calls.py", name, path, gold, echo=True)
    if "app" in parts:
        shutil.rmtree(cache_folder(), ignore_errors=True)
        time_app(run if large else None)
    if "baselines" in parts:
        time_baselines(path, gold, text, home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=["demo", "large"], default=["demo", "large"])
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    for size in args.sizes:
        print(f"\n{size}", flush=True)
        with workspace() as home:
            time_size(size == "large", args.parts, home)


if __name__ == "__main__":
    main()
