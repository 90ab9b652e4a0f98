"""A digest of the code that computes results, which every cache on disk has in its keys."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# Not `training`, whose runs are never recomputed, nor the layers that only show results.
COMPUTING_LAYERS = ("core", "data", "workspace", "runs", "analysis")


@cache
def code_fingerprint() -> str:
    """Return a digest that changes with any edit to the layers that read data and analyse it."""
    total = hashlib.sha256()
    for layer in COMPUTING_LAYERS:
        for path in sorted((PACKAGE / layer).rglob("*.py"), key=Path.as_posix):
            total.update(hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()[:16]
