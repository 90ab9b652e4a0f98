"""Times one feature through Python, in a new process: `calls.py FEATURE RUN GOLD`.

It times the first call, with its imports, and later ones. So it imports nothing from common.py.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable

import umwe

Feature = Callable[[umwe.Run, str, int], object]
"""A call on a run, given a dictionary's folder and a number that makes the call a new one."""


def word(run: umwe.Run, number: int) -> str:
    """Pick a German word. Successive numbers give frequent and rare ones alike."""
    words = run.view().words("de")
    return words[500 + number * 9973 % (len(words) - 500)]


def export(run: umwe.Run, *_: object) -> None:
    """Export a pair's vectors as text, into a folder that is then removed."""
    with tempfile.TemporaryDirectory() as out:
        run.export(out, "vec", "de", "en")


ONE_WORD: dict[str, Feature] = {
    "a word": lambda run, _, n: run.translate(word(run, n), "de", "en"),
    "a word, in detail": lambda run, _, n: run.translate(word(run, n), "de", "en", details=True),
    "a word into all": lambda run, _, n: run.translate(word(run, n), "de"),
    "neighbours": lambda run, _, n: run.neighbours(word(run, n), "de"),
    "spellings": lambda run, _, n: run.suggest(word(run, n), "de"),
    "an analogy": lambda run, _, n: run.analogy([(word(run, n), "de")], [("man", "en")], "en"),
    "transform": lambda run, _, n: run.transform([[n + 1] * 300] * 1000, "de"),
}
BULK: dict[str, Feature] = {
    "evaluate a pair": lambda run, gold, _: f"P@1 {run.evaluate(gold).mean_p1:.2f}",
    "a pair's errors": lambda run, gold, _: run.errors("de", "en", gold),
    "a dictionary of 1,000": lambda run, *_: run.dictionary("de", "en", 1000),
    "a list of 10,000, in detail": lambda run, _, n: run.translate(
        run.view().words("de")[n * 5000 :][:10_000], "de", "en", k=1, details=True
    ),
    "PCA of 12,000": lambda run, *_: run.project(words=2000, method="pca"),
    "UMAP of 12,000": lambda run, _, n: run.project(words=2000 - n),
    "export a pair": export,
}


def main() -> None:
    name, path, gold = sys.argv[1:]
    times = []
    for number in range(21 if name in ONE_WORD else 2):
        started = time.perf_counter()
        result = (ONE_WORD | BULK)[name](umwe.load_run(path), gold, number)
        times.append(time.perf_counter() - started)
    first, *later = times
    slowest = f" (at worst {max(later):.3f})" * (name in ONE_WORD)
    said = f", {result}" if isinstance(result, str) else ""
    print(f"first {first:.2f} s, then {statistics.median(later):.3f} s{slowest}{said}")


if __name__ == "__main__":
    main()
