"""From any source's rows to a vocabulary: what is skipped, where reading stops, in which order."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from umwe.core.config import MOST_WORDS
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.vocabulary import Spelling, Vocabulary

MOST_DIMENSIONS = 4096
NUMBERS_PER_BLOCK = 2**20
LARGEST_NUMBER = 1e15  # Larger ones overflow when squared.
LONGEST_WORD = 10_000
NOT_UTF8 = "not UTF-8"


class Block(NamedTuple):
    words: Sequence[bytes]
    vectors: Matrix


class Table(NamedTuple):
    """An opened source. `take(n)` gives its next rows, up to n, and None at its end."""

    format: str
    promised: int | None
    take: Callable[[int], Block | None]


@dataclass(frozen=True)
class Reading:
    words: Sequence[str]
    vectors: Matrix
    format: str
    rows: int
    promised: int | None
    """How many rows the header says that there are."""
    whole: bool
    skipped: Counter[str]

    def vocabulary(self, spelling: Spelling) -> Vocabulary:
        return Vocabulary.build(spelling, self.words, self.vectors)

    def report(self) -> dict[str, object]:
        return {
            "format": self.format,
            "words": len(self.words),
            "dimensions": self.vectors.shape[1],
            "first_words": list(self.words[:10]),
            "skipped": dict(self.skipped),
            "rows_read": self.rows,
            "rows_in_header": self.promised,
            "read_to_end": self.whole,
            "alphabetical": is_alphabetical(self.words),
        }


def is_alphabetical(words: Sequence[str]) -> bool:
    """In frequency order about half of all neighbours happen to be in alphabetical order."""
    rising = [a < b for a, b in pairwise(words[:5000])]
    return len(rising) >= 20 and abs(float(np.mean(rising)) - 0.5) > 0.35


def check_dimensions(place: str, dimensions: int) -> None:
    if not 2 <= dimensions <= MOST_DIMENSIONS:
        raise InputError(
            f"{place}: {dimensions:,} dimensions, but vectors need 2 to {MOST_DIMENSIONS:,}. "
            "Each row is a word and its numbers."
        )


def table_of(format: str, words: Sequence[bytes], vectors: np.ndarray) -> Table:
    done = 0

    def take(count: int) -> Block | None:
        nonlocal done
        rows = slice(done, done := done + min(count, NUMBERS_PER_BLOCK // vectors.shape[1]))
        return (
            Block(names, np.asarray(vectors[rows], np.float32)) if (names := words[rows]) else None
        )

    return Table(format, len(words), take)


def collect(
    name: str, table: Table, spelling: Spelling, limit: int, counted: Spelling | None = None
) -> Reading:
    """Until `limit` usable words are found, which are distinct under `counted` if it is given."""
    words: dict[str, None] = {}
    distinct: dict[str, None] = {} if counted else words
    matrix, skipped, rows = np.empty((0, 0), np.float32), Counter[str](), 0
    while len(distinct) < limit and (block := table.take(limit - len(distinct))):
        kept = []
        for row, word in _usable(name, block, rows, spelling, skipped):
            if word in words:
                skipped["repeated word"] += 1
            else:
                words[word] = distinct[counted(word) if counted else word] = None
                kept.append(row)
        rows += len(block.words)
        if skipped.total() > 100_000 + 5 * len(words) or len(words) > 5 * limit + 100_000:
            raise InputError(f"{name}: of {rows:,} rows, nearly all are repeats or unusable.")
        # It grows in place, by what was read and never by what a header says.
        matrix.resize((len(words), block.vectors.shape[1]), refcheck=False)
        matrix[len(words) - len(kept) :] = block.vectors[kept]
    _check_outcome(name, len(words), skipped)
    whole = len(distinct) < limit or rows == table.promised
    return Reading(tuple(words), matrix, table.format, rows, table.promised, whole, skipped)


def collect_by_counts(
    name: str, tables: Iterator[Table], spelling: Spelling, limit: int, counts: Mapping[str, float]
) -> Reading:
    """Two passes, since the most frequent words may be anywhere: their places, then their rows."""
    table, exact = next(tables), Spelling(spelling.language, keep_case=True)
    merged, skipped, rows = Counter[str](), Counter[str](), 0
    for word, count in counts.items():
        merged[spelling(word)] += count  # type: ignore[assignment]
    best: dict[str, tuple[float, int]] = {}
    while block := table.take(MOST_WORDS):
        for row, written in _usable(name, block, rows, exact, skipped):
            if (word := spelling(written)) not in merged:
                skipped["no count"] += 1
                continue
            skipped.update(["repeated word"] * (word in best))
            best[word] = max(best.get(word, (-1, 0)), (counts.get(written, 0), -rows - row))
        if (rows := rows + len(block.words)) > MOST_WORDS:
            raise InputError(f"{name} has over {MOST_WORDS:,} rows, too many to sort by counts.")
        dimensions = block.vectors.shape[1]
    _check_outcome(name, len(best), skipped)
    words = sorted(best, key=lambda word: -merged[word])[:limit]
    places, start = np.array([-best[word][1] for word in words]), 0
    table, matrix = next(tables), np.empty((len(words), dimensions), np.float32)
    while block := table.take(MOST_WORDS):
        inside = (places >= start) & (places < start + len(block.words))
        matrix[inside], start = block.vectors[places[inside] - start], start + len(block.words)
    return Reading(tuple(words), matrix, table.format, rows, table.promised, True, skipped)


def _usable(
    name: str, block: Block, before: int, spelling: Spelling, skipped: Counter[str]
) -> Iterator[tuple[int, str]]:
    with np.errstate(invalid="ignore"):
        sizes = np.maximum(block.vectors.max(1), -block.vectors.min(1)).tolist()
    for row, (raw, size) in enumerate(zip(block.words, sizes)):
        if not size < LARGEST_NUMBER:
            raise InputError(
                f"{name}, row {before + row + 1:,}: the vector holds NaN, infinity or a "
                "vast number."
            )
        if not size:
            skipped["zero vector"] += 1
        elif not 0 < len(raw) <= LONGEST_WORD or b"\n" in raw:
            skipped["not a word"] += 1
        else:
            try:
                yield row, spelling(raw.decode())
            except UnicodeDecodeError:  # word2vec cuts long words in the middle of a character.
                skipped[NOT_UTF8] += 1


def _check_outcome(name: str, words: int, skipped: Counter[str]) -> None:
    if skipped[NOT_UTF8] > max(1, 0.005 * words):
        raise InputError(f"{name}: {skipped[NOT_UTF8]:,} words are not UTF-8. Save it as UTF-8.")
    if not words:
        why = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
        raise InputError(f"{name} holds no usable vectors ({why or 'no rows'}).")
