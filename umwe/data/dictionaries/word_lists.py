"""Reads lists in one language: words to look up, and words with their counts."""

import re
import unicodedata
from pathlib import Path

from umwe.core.errors import InputError
from umwe.core.vocabulary import Vocabulary
from umwe.data.dictionaries.tables import FORMULA_GUARD, Row, read_rows
from umwe.data.files.input_file import InputFile, parse_number
from umwe.data.files.text import read_lines

# The comma in "10,000" belongs to the word.
BETWEEN_ENTRIES = re.compile(r"[\t;，、；،]|(?<!\d),|,(?!\d{3}\b)")
LIST_MARKER = re.compile(r"^(\d+[.)]|[-*•–])\s+")
GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,'’\s]\d{3})+")


def read_words(path: Path, vocabulary: Vocabulary | None = None) -> list[str]:
    """Read a file of words to look up, as `split_words` reads a pasted list."""
    return split_words("\n".join(read_lines(path)), vocabulary)


def split_words(text: str, vocabulary: Vocabulary | None = None) -> list[str]:
    """Split a typed or pasted list into its entries: one a line, or with commas between them.

    A phrase such as "ice cream" stays whole. Bullets, quotes and other punctuation around an entry
    are dropped, unless the `vocabulary` has the entry as it stands, as it may have "etc.".
    """
    words = []
    for line in re.split("[\r\n]+", text):
        is_lone_mark = len(line.strip()) == 1
        for entry in [line] if is_lone_mark else BETWEEN_ENTRIES.split(line):
            entry = re.sub(" +", " ", FORMULA_GUARD.sub("", entry.strip()))
            is_known = vocabulary is not None and vocabulary.find(entry) is not None
            if entry:
                words.append(entry if is_known else _without_punctuation(entry))
    return words


def is_word_counts(file: InputFile) -> bool:
    """Return whether most lines have one word and its count, perhaps after a rank."""
    return file.most_lines(lambda line: line.words == 1 and 1 <= line.numbers <= 2)


def read_counts(path: Path) -> dict[str, float]:
    """Read a word and its count from each line, in either order and perhaps after a rank."""
    rows = [row for row in read_rows(path) if len(row.filled) >= 2]
    ends_in_count = sum(_count(row.filled[-1]) is not None for row in rows)
    begins_with_count = sum(_count(row.filled[0]) is not None for row in rows)
    count_is_first = begins_with_count > ends_in_count + len(rows) / 2
    has_ranks = not count_is_first and begins_with_count > len(rows) / 2
    counts: dict[str, float] = {}
    for row in rows:
        word, written = _word_and_count(row, count_is_first, has_ranks)
        count = _count(written)
        if count is not None:
            counts[word] = counts.get(word, 0) + count
        elif counts:  # Before the first count, this is a title or the header.
            raise InputError(
                f"{path.name}, line {row.line:,}: the count of {word!r} is {written!r}, "
                "which is no number."
            )
    if not counts:
        raise InputError(f"{path.name}: no line has a word and its count.")
    return counts


def _without_punctuation(entry: str) -> str:
    """Drop a list marker, and punctuation at both ends. "c++", "-ing" and "l'" keep theirs."""
    entry = LIST_MARKER.sub("", entry)
    kept = "-#%&@/_" if entry.startswith(("'", "‘")) else "-#%&@/_'’"
    marks = "".join(c for c in entry if unicodedata.category(c)[0] == "P" and c not in kept)
    return entry.strip(marks + " ") or entry


def _word_and_count(row: Row, count_is_first: bool, has_ranks: bool) -> tuple[str, str]:
    cells = row.filled[1:] if has_ranks and len(row.filled) > 2 else row.filled
    if row.split_at_spaces:  # Then the word may be a phrase.
        count = cells.pop(0 if count_is_first else -1)
        return " ".join(cells), count
    return (cells[1], cells[0]) if count_is_first else (cells[0], cells[1])


def _count(text: str) -> float | None:
    """Parse a count. Counts are whole, so in "1.200" the mark can only be grouping thousands."""
    if GROUPED_THOUSANDS.fullmatch(text):
        return float(re.sub(r"\D", "", text))
    return parse_number(text)
