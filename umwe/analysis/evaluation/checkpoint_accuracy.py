"""Scores a run's checkpoints against a dictionary, outside the trainer, which never sees it."""

import json

import numpy as np

from umwe.analysis.cache import on_disk
from umwe.analysis.evaluation.accuracy import TestSet, load_test_set, ranks_of, was_learned
from umwe.analysis.view import View
from umwe.core.choices import pair_name
from umwe.core.linalg import Arrays
from umwe.data.dictionaries.collection import Gold
from umwe.runs.folder import RunFolder

# Few words and pairs, so that scoring takes little time from a run that is still training.
WATCHED_WORDS = 2000
WATCHED_PAIRS = 5


def checkpoint_accuracy(folder: RunFolder, checkpoint: str, gold: Gold) -> dict[str, float]:
    """Return P@1 from the first language into a few others, among the most frequent words."""
    view = View(folder, checkpoint=checkpoint, limit=WATCHED_WORDS)
    if not view.file.exists():
        return _recorded_accuracy(folder, checkpoint) if gold == Gold() else {}
    first, *others = view.languages
    found = (load_test_set(view, gold, first, other) for other in others[-WATCHED_PAIRS:])
    tests = [test for test in found if test and test.gold.size]

    def score(test: TestSet) -> float:
        fresh = ~was_learned(view, test)
        if not fresh.any() or not view.alignment.has(*test.pair):
            return float("nan")
        return 100 * float(np.mean(ranks_of(view, test, "csls", 1)[fresh] == 1))

    def compute() -> Arrays:
        return {"p1": np.array([score(test) for test in tests])}

    key = "watched", view.key, [test.key for test in tests]
    scores = zip(tests, on_disk(key, compute)["p1"].tolist())
    return {pair_name(*test.pair): p1 for test, p1 in scores if not np.isnan(p1)}


def _recorded_accuracy(folder: RunFolder, checkpoint: str) -> dict[str, float]:
    """Read what a run without checkpoints scored on the bundled dictionaries when it was made."""
    if not folder.recorded_accuracy_file.exists():
        return {}
    return json.loads(folder.recorded_accuracy_file.read_bytes()).get(checkpoint, {})
