"""Selects a vocabulary from a stream of rows: which rows are skipped, and where reading stops."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from umwe.core import progress
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.settings.config import MOST_WORDS
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.vectors.rows import LARGEST_NUMBER, LONGEST_WORD, Block, ReadRequest, RowStream

NOT_UTF8 = "not UTF-8"
REPEATED = "repeated word"


@dataclass(frozen=True)
class Reading:
    """The words and vectors that were read from a source, with an account of what was not."""

    words: Sequence[str]
    vectors: Matrix
    rows: int
    """How many rows were read, skipped ones included."""
    promised: int | None
    """How many rows the header says that there are."""
    whole: bool
    """Whether the source was read to its end."""
    skipped: Counter[str]
    details: Mapping[str, Any]
    examples: Mapping[str, Sequence[str]]

    def vocabulary(self, spelling: Spelling) -> Vocabulary:
        """Return the words and vectors as a vocabulary."""
        return Vocabulary.build(spelling, self.words, self.vectors)

    def report(self) -> dict[str, Any]:
        """Return the account as plain data, as `umwe inspect --json` prints it."""
        return {
            **self.details,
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
    """Return whether words are sorted by alphabet, in either direction, and not by frequency.

    In frequency order, about half of all neighbours happen to be in alphabetical order.
    """
    rising = [a < b for a, b in pairwise(words[:5000])]
    return len(rising) >= 20 and abs(float(np.mean(rising)) - 0.5) > 0.35


def select_first(name: str, stream: RowStream, spelling: Spelling, request: ReadRequest) -> Reading:
    """Read rows in order until enough usable words are found. Of equal words the first stays."""
    limit, counts_differently = request.limit, request.spelling != spelling
    words: dict[str, None] = {}
    counted: dict[str, None] = {} if counts_differently else words
    matrix, skipped, rows = np.empty((0, 0), np.float32), Counter[str](), 0
    while len(counted) < limit and (block := stream.take(limit - len(counted))):
        progress.report(min(1, max(len(counted) / limit, rows / (stream.promised or MOST_WORDS))))
        kept = _new_words(_usable_rows(name, block, rows, spelling, skipped), words, skipped)
        if counts_differently:
            counted.update(dict.fromkeys(map(request.spelling, kept)))
        rows += len(block.words)
        if skipped.total() > 100_000 + 5 * len(words) or len(words) > 5 * limit + 100_000:
            raise InputError(f"{name}: of {rows:,} rows, nearly all are repeats or unusable.")
        # The matrix grows in place, by what was read and never by what a header says.
        matrix.resize((len(words), block.vectors.shape[1]), refcheck=False)
        matrix[len(words) - len(kept) :] = block.vectors[list(kept.values())]
    _check_result(name, len(words), skipped)
    whole = len(counted) < limit or rows == stream.promised
    return _reading(stream, list(words), matrix, rows, whole, skipped)


def select_in_blocks(
    name: str, stream: RowStream, spelling: Spelling, skipped: Counter[str]
) -> Iterator[tuple[list[str], Matrix]]:
    """Yield the usable words and their vectors block by block. Of equal words the first stays."""
    seen: dict[str, None] = {}
    rows = 0
    while block := stream.take(MOST_WORDS):
        kept = _new_words(_usable_rows(name, block, rows, spelling, skipped), seen, skipped)
        rows += len(block.words)
        yield list(kept), block.vectors[list(kept.values())]
    skipped.update(+stream.skipped)  # Without the reasons that never applied.


def select_by_counts(
    name: str,
    open_stream: Callable[[], RowStream],
    spelling: Spelling,
    limit: int,
    counts: Mapping[str, float],
) -> Reading:
    """Read the words with the highest counts, most frequent first.

    They may be anywhere in the source, so a first pass finds their rows and a second reads them.
    """
    as_written = Spelling(spelling.language, keep_case=True)
    totals: dict[str, float] = {}
    for written, count in counts.items():
        word = spelling(written)
        totals[word] = totals.get(word, 0) + count

    stream, skipped, rows = open_stream(), Counter[str](), 0
    row_of: dict[str, int] = {}
    count_of_row: dict[str, float] = {}
    while block := stream.take(MOST_WORDS):
        for row, written in _usable_rows(name, block, rows, as_written, skipped):
            word, count = spelling(written), counts.get(written, 0)
            if word not in totals:
                skipped["no count"] += 1
                continue
            if word in row_of:
                skipped[REPEATED] += 1
            if count > count_of_row.get(word, -1):  # Of "Ape" and "ape", the commoner one stays.
                row_of[word], count_of_row[word] = rows + row, count
        rows += len(block.words)
        if rows > MOST_WORDS:
            raise InputError(f"{name} has over {MOST_WORDS:,} rows, too many to sort by counts.")
        dimensions = block.vectors.shape[1]
    _check_result(name, len(row_of), skipped)

    words = sorted(row_of, key=lambda word: -totals[word])[:limit]
    wanted, start = np.array([row_of[word] for word in words]), 0
    stream, matrix = open_stream(), np.empty((len(words), dimensions), np.float32)
    while block := stream.take(MOST_WORDS):
        inside = (wanted >= start) & (wanted < start + len(block.words))
        matrix[inside] = block.vectors[wanted[inside] - start]
        start += len(block.words)
    return _reading(stream, words, matrix, rows, True, skipped)


def _reading(
    stream: RowStream,
    words: list[str],
    matrix: Matrix,
    rows: int,
    whole: bool,
    skipped: Counter[str],
) -> Reading:
    skipped = stream.skipped + skipped
    return Reading(
        tuple(words), matrix, rows, stream.promised, whole, skipped, stream.details, stream.examples
    )


def _usable_rows(
    name: str, block: Block, rows_before: int, spelling: Spelling, skipped: Counter[str]
) -> Iterator[tuple[int, str]]:
    """Yield each usable row's place in the block and its word, and count the others."""
    with np.errstate(invalid="ignore"):
        magnitudes = np.maximum(block.vectors.max(1), -block.vectors.min(1)).tolist()
    for row, (word, magnitude) in enumerate(zip(block.words, magnitudes)):
        if not magnitude < LARGEST_NUMBER:
            raise InputError(
                f"{name}, row {rows_before + row + 1:,}: the vector holds NaN, infinity or a "
                "vast number."
            )
        if not magnitude:
            skipped["zero vector"] += 1
        elif not word.strip(b" \t\r\n"):
            skipped["blank word"] += 1
        elif len(word) > LONGEST_WORD or b"\n" in word:
            skipped["not a word"] += 1
        else:
            try:
                yield row, spelling(word.decode())
            except UnicodeDecodeError:  # word2vec cuts long words in the middle of a character.
                skipped[NOT_UTF8] += 1


def _new_words(
    rows: Iterable[tuple[int, str]], seen: dict[str, None], skipped: Counter[str]
) -> dict[str, int]:
    """Return the row of each word that was not `seen` before, and add those words to `seen`."""
    new = {}
    for row, word in rows:
        if word in seen:
            skipped[REPEATED] += 1
        else:
            seen[word], new[word] = None, row
    return new


def _check_result(name: str, words: int, skipped: Counter[str]) -> None:
    """Refuse a source in another encoding, or with nothing usable in it."""
    if skipped[NOT_UTF8] > max(1, 0.005 * words):
        raise InputError(f"{name}: {skipped[NOT_UTF8]:,} words are not UTF-8. Save it as UTF-8.")
    if not words:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
        raise InputError(f"{name} holds no usable vectors ({reasons or 'no rows'}).")
