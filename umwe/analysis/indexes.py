"""The search indexes of a run's languages, and how they are cached.

A small language is mapped and indexed in memory within a moment. A large one keeps only its 8-bit
codes, in a memory-mapped file of the workspace's cache. Its exact vectors are computed from the
run's raw ones, for just the rows that a search asks for. What is learned of its words'
hubness is kept on disk too, so that each command goes on from where the last one stopped.
"""

import hashlib
import os
from collections.abc import Hashable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from umwe.analysis.cache import Key, cache_folder, from_disk, in_memory, on_disk, to_disk
from umwe.core.fingerprint import code_fingerprint
from umwe.core.linalg import Matrix, Rows
from umwe.core.retrieval.cells import Cells, find_cells
from umwe.core.retrieval.index import Index
from umwe.core.retrieval.penalties import EXACT, LOOSE, NEIGHBOURS, Penalties, loose_bounds
from umwe.core.retrieval.rounding import Rounded, language_scale, round_language
from umwe.core.vocabulary import Preparation
from umwe.data.files.atomic import replacing, trim
from umwe.data.files.tensors import map_matrix

LARGE_WORDS = 40_000
DISK_BYTES, MOST_BYTES_KEPT_MAPPED = 2**32, 2**29
PENALTIES_BETWEEN_SAVES = 1000


class MappedRows:
    """A language's stored vectors, which are prepared and mapped only when rows are asked for."""

    def __init__(self, file: Path, words: int, preparation: Preparation, matrix: Matrix | None):
        """The file's first `words` count."""
        self.words, self.preparation, self.matrix = words, preparation, matrix
        # Pages that were read count as memory until their mapping is dropped. So a mapping lasts
        # only as long as this object or, for a very large file, as long as one request.
        open_raw = partial(map_matrix, file, "vectors", words)
        self._raw = open_raw if file.stat().st_size > MOST_BYTES_KEPT_MAPPED else cache(open_raw)

    def __len__(self) -> int:
        return self.words

    def __getitem__(self, rows: Rows | slice) -> Matrix:
        return self.preparation(self._raw()[rows], self.matrix)


class SavedPenalties(Penalties):
    """Penalties that write themselves to the cache on disk, whenever much more is known."""

    def __init__(self, key: Key, *arguments: Any):
        """The other arguments are those of `Penalties`."""
        super().__init__(*arguments)
        self._key, self._saved = key, self._known()

    def store(self, rows: Rows, values: Matrix, level: int) -> None:
        """Keep these values, and save all if the last loose bound is gone or many are new."""
        super().store(rows, values, level)
        with self._lock:
            (is_tight, exact), (was_tight, saved) = self._known(), self._saved
            if is_tight == was_tight and exact < saved + PENALTIES_BETWEEN_SAVES:
                return
            self._saved = is_tight, exact
            arrays = {"values": self.values.copy(), "levels": self.levels.copy()}
        to_disk(self._key, arrays, compressed=False)

    def _known(self) -> tuple[bool, int]:
        """Tell whether no bound is loose, and count the exact penalties."""
        return bool(self.levels.min() > LOOSE), int(np.count_nonzero(self.levels == EXACT))


def small_index(key: Hashable, vectors: Matrix) -> Index:
    """Return the index of some vectors that are in memory. `key` names them by their content."""
    rounded = in_memory(("codes", key), lambda: round_language(vectors), _size)
    return Index(vectors, rounded)


def large_index(key: Hashable, vectors: MappedRows) -> Index:
    """Return the index of a large language. `key` names its mapped vectors by their content."""
    name = hashlib.sha256(repr((key, code_fingerprint())).encode()).hexdigest()[:32]
    path = cache_folder() / "indexes" / f"{name}.npy"

    def read() -> Rounded:
        codes = np.asarray(np.load(path, mmap_mode="r"))
        return Rounded(codes, language_scale(vectors[:1].shape[1]))

    def load() -> Rounded:
        with suppress(OSError, ValueError, EOFError):
            return read()
        rounded = round_language(vectors)
        with suppress(OSError):  # A full or read-only disk costs only time.
            with replacing(path) as draft, draft.open("wb") as file:
                np.save(file, rounded.codes)
                file.flush()
                os.fsync(file.fileno())
            rounded = read()
            trim(list(path.parent.glob("*.npy")), DISK_BYTES)
        return rounded

    # The system can drop a mapped file's pages, so they count for less than other memory.
    return Index(vectors, in_memory(path, load, lambda rounded: _size(rounded) // 3))


def cells_of(key: Hashable, index: Index) -> Cells:
    """Return the cells of an index. Only a large language's are worth keeping on disk."""
    if len(index) > LARGE_WORDS:
        return Cells(**on_disk(("cells", key), lambda: find_cells(index, NEIGHBOURS)._asdict()))
    return in_memory(("cells", key), lambda: find_cells(index, NEIGHBOURS), lambda _: 2**18)


def penalties_of(
    keys: tuple[Hashable, Hashable], source: Index, target: Index, softmax: bool
) -> Penalties:
    """Return what is known of the targets' penalties. `keys` name the two languages' vectors."""
    key = "penalties", *keys, softmax

    def load() -> Penalties:
        cells = cells_of(keys[0], source), cells_of(keys[1], target)
        is_large = max(len(source), len(target)) > LARGE_WORDS
        if is_large and (saved := from_disk(key)):
            return SavedPenalties(key, saved["values"], saved["levels"], cells[0], softmax)
        values, levels = loose_bounds(source, target, cells, softmax)
        if not is_large:
            return Penalties(values, levels, cells[0], softmax)
        to_disk(key, {"values": values, "levels": levels}, compressed=False)
        return SavedPenalties(key, values, levels, cells[0], softmax)

    return in_memory(key, load, lambda _: 8 * len(target))


def _size(rounded: Rounded) -> int:
    return rounded.codes.nbytes
