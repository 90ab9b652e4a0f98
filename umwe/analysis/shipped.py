"""The precomputed results that come with the bundled runs, so that their pages open at once.

Each run has one `results.zip`, made by `scripts/build_results.py`, with a member for each key of
the cache. Only `cache.py` reads them, and deleting them changes no result.
"""

import hashlib
import io
import zipfile
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from umwe.core.fingerprint import code_fingerprint
from umwe.core.linalg import Arrays
from umwe.data.bundled import ASSETS
from umwe.data.files.atomic import digest, write_atomically

RESULTS = "results.zip"
# It holds the fingerprint of the code that the results were last checked against.
CHECKED_FILE = ASSETS / "results-checked.txt"
# Another processor's rounding breaks a few near ties the other way.
DIFFERING_SHARE, DIFFERING_VALUES = 0.003, 2
# Of an array's largest value. Coordinates are stored in half precision.
FLOAT_TOLERANCE = 0.003


def result_name(key: tuple[Any, ...]) -> str:
    """Name a result after its kind and a digest of its whole key."""
    return f"{key[0].replace(' ', '-')}-{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}"


def read(key: tuple[Any, ...]) -> Arrays | None:
    """Return the shipped result for this key, if there is one."""
    name = result_name(key)
    if name not in _archives():
        return None
    with np.load(io.BytesIO(_archives()[name].read(name))) as file:
        return dict(file)


def write(folder: Path, results: Mapping[str, Arrays]) -> None:
    """Write a run's results, by their names. The same results give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, arrays in sorted(results.items()):
            member = io.BytesIO()
            np.savez(member, allow_pickle=False, **arrays)
            archive.writestr(zipfile.ZipInfo(name), member.getvalue(), zipfile.ZIP_LZMA)
    write_atomically(folder / RESULTS, content.getvalue())


def checked_against_this_code() -> bool:
    """Tell whether the code is still the same as when the results were last checked."""
    return CHECKED_FILE.exists() and CHECKED_FILE.read_text("utf-8").strip() == code_fingerprint()


def edition() -> tuple[str, ...]:
    """Identify the shipped results by their content."""
    return tuple(map(digest, _files()))


def agree(stored: Arrays, computed: Arrays) -> bool:
    """Tell whether two versions of a result differ by no more than rounding can explain."""
    return stored.keys() == computed.keys() and all(
        _arrays_agree(stored[name], np.asarray(computed[name])) for name in stored
    )


def _arrays_agree(stored: NDArray[Any], computed: NDArray[Any]) -> bool:
    if (stored.dtype.kind, stored.ndim) != (computed.dtype.kind, computed.ndim):
        return False
    if stored.shape != computed.shape:
        # One broken tie adds a word to a list, and shifts all that follow it.
        first, second = Counter(stored.ravel().tolist()), Counter(computed.ravel().tolist())
        differing = max((first - second).total(), (second - first).total())
    elif stored.dtype.kind == "f":
        tolerance = FLOAT_TOLERANCE * np.abs(stored[np.isfinite(stored)]).max(initial=0)
        differing = int(np.sum(~np.isclose(stored, computed, 0, tolerance, equal_nan=True)))
    else:
        differing = int(np.sum(stored != computed))
    # In a short array every value counts.
    return differing <= DIFFERING_SHARE * stored.size + DIFFERING_VALUES * (stored.size >= 50)


@cache
def _files() -> list[Path]:
    return sorted(ASSETS.glob(f"*/*/{RESULTS}"))


@cache
def _archives() -> dict[str, zipfile.ZipFile]:
    """Map each result's name to its archive, which is held in memory."""
    archives = [zipfile.ZipFile(io.BytesIO(path.read_bytes())) for path in _files()]
    return {name: archive for archive in archives for name in archive.namelist()}
