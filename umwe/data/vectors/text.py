"""Reads vectors that are written as text, with a word and its numbers on each line."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from statistics import median
from typing import NamedTuple

import numpy as np

from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.data.files.input_file import InputFile, LineShape
from umwe.data.files.text import as_utf8, byte_chunks
from umwe.data.losses import TITLE
from umwe.data.vectors.rows import LARGEST_NUMBER, Block, ReadRequest, RowStream, rows_per_block
from umwe.data.vectors.text_layout import FRACTION, SIZE_HEADER, Layout, find_layout, split_cells

LONGEST_LINE = 2**20
MOST_BLANK_BYTES = 100_000
BYTES_PER_BLOCK = 2**24
LAYOUT_LINES = 30
MOST_SCORE_COLUMNS = 16  # SimLex-999, the widest similarity set, has seven.
OPEN_QUOTE = re.compile(rb'"[^"\d]*')  # A line with a digit has its numbers already.


class Line(NamedTuple):
    """A line that is not blank, with its number in the file."""

    number: int
    text: bytes


def is_text_vectors(file: InputFile) -> bool:
    """Return whether a file has a header of two numbers, or lines of a word and some numbers."""

    def is_vector(line: LineShape) -> bool:
        if line.numbers > max(MOST_SCORE_COLUMNS, 2 * line.words):
            return True
        return line.words <= 1 and (line.trailing_numbers >= 2 or line.numbers >= 3)

    if not file.lines:
        return False
    return bool(SIZE_HEADER.fullmatch(file.lines[0].encode())) or file.most_lines(is_vector)


def open_text(file: InputFile, request: ReadRequest) -> RowStream:
    """Open a text file of vectors as a stream of rows."""
    name, all_lines = file.name, _with_quoted_breaks(_filled_lines(file))
    first_lines = list(islice(all_lines, LAYOUT_LINES))
    layout = find_layout(name, [line.text for line in first_lines])
    lines = chain(first_lines[layout.first_row :], all_lines)
    split = _split_at_spaces if layout.separator == b" " else _split_table_row

    def take(count: int) -> Block | None:
        line_numbers, words, vectors, size = [], [], [], 0
        for line in islice(lines, rows_per_block(count, layout.dimensions)):
            word, vector = split(name, line, layout)
            line_numbers.append(line.number)
            words.append(word)
            vectors.append(vector.replace(b",", b".") if layout.decimal_comma else vector)
            size += len(line.text)
            if size > BYTES_PER_BLOCK:
                break
        if not words:
            return None
        return Block(words, _parse_vectors(name, line_numbers, vectors, layout.dimensions))

    titles = layout.first_row - (layout.promised is not None)
    skipped = Counter({TITLE: titles, "column that is no part of a vector": layout.unused_columns})
    return RowStream(take, layout.promised, skipped)


def _filled_lines(file: InputFile) -> Iterator[Line]:
    """Yield the lines that are not blank. Spaces at the start stay: they may be a blank word."""
    number, blank_bytes, unfinished = 0, 0, b""
    for chunk in chain(as_utf8(byte_chunks(file.stream)), [b"\n"]):
        lines = io.BytesIO(unfinished + chunk).readlines()
        unfinished = lines.pop() if lines and not lines[-1].endswith(b"\n") else b""
        for text in lines:
            number += 1
            is_filled = bool(text.lstrip(b" \t\n,;"))
            blank_bytes = 0 if is_filled else blank_bytes + len(text)
            if is_filled:
                yield Line(number, text.rstrip(b" \t\n"))
            elif blank_bytes > MOST_BLANK_BYTES:
                raise InputError(f"{file.name}, line {number:,}: blank lines without end.")
        if len(unfinished) > LONGEST_LINE:
            raise InputError(
                f"{file.name}, line {number + 1:,}: too long for a word and its vector."
            )


def _with_quoted_breaks(lines: Iterator[Line]) -> Iterator[Line]:
    """Join the two lines of a table's row whose word holds a line break, as tokens may."""
    for line in lines:
        if OPEN_QUOTE.fullmatch(line.text):
            rest = next(lines, Line(0, b""))
            line = Line(line.number, line.text + b"\n" + rest.text)
        yield line


def _split_at_spaces(name: str, line: Line, layout: Layout) -> tuple[bytes, bytes]:
    """Return a line's word and its numbers. These are the last fields: a word may hold spaces."""
    text, dimensions = line.text.replace(b"\t", b" "), layout.dimensions
    # If a doubled space is among these, a number is missing, which the parser then notices.
    if text.count(b" ") == dimensions:
        word, _, numbers = text.partition(b" ")
        return word, numbers
    fields = [field for field in text.split(b" ") if field]
    word_fields, vector = fields[:-dimensions], fields[-dimensions:]
    has_blank_word = len(fields) == dimensions and text.startswith(b" ")
    has_surplus = any(_belongs_to_vector(field, vector) for field in word_fields[1:])
    if has_surplus or not (word_fields or has_blank_word):
        raise _wrong_length(name, line, len(fields) - 1, dimensions)
    return b" ".join(word_fields), b" ".join(vector)


def _belongs_to_vector(field: bytes, vector: Sequence[bytes]) -> bool:
    """Tell one number too many from the end of a phrase such as "python 3.6".

    A vector's own number has about as many decimals as the others, and is of their size.
    """
    surplus = FRACTION.fullmatch(field)
    others = [match for match in map(FRACTION.fullmatch, vector) if match]
    if not surplus or not others:
        return False
    usual_decimals = median(len(match[1]) for match in others)
    largest = max(abs(float(match[0])) for match in others)
    return len(surplus[1]) >= min(3, usual_decimals) and abs(float(field)) <= max(1, 2 * largest)


def _split_table_row(name: str, line: Line, layout: Layout) -> tuple[bytes, bytes]:
    """Return the word and the numbers, separated by spaces, of a CSV or TSV line."""
    separator, dimensions = layout.separator, layout.dimensions
    first, last = layout.first_number_column, layout.first_number_column + dimensions
    is_plain = (layout.word_column, first, layout.columns_after) == (0, 1, 0)
    if is_plain and b'"' not in line.text and line.text.count(separator) == dimensions:
        word, _, numbers = line.text.partition(separator)
        if b" " not in numbers:
            return word.strip(b" "), numbers.replace(separator, b" ")
    # pandas writes the word " as """", also where nothing else shows that it uses quotes.
    cells = split_cells(line.text, separator, layout.uses_quotes or b'""' in line.text)
    word = b"".join(cells[layout.word_column : layout.word_column + 1])
    surplus = cells[last + layout.columns_after :]
    vector = b" ".join(cells[first:last] + surplus).split()
    if len(vector) == dimensions:
        return word.strip(b" "), b" ".join(vector)
    if separator == b"\t" and is_plain:  # Some lines may have spaces for tabs.
        return _split_at_spaces(name, line, layout)
    raise _wrong_length(name, line, len(vector), dimensions)


def _wrong_length(name: str, line: Line, numbers: int, dimensions: int) -> InputError:
    return InputError(
        f"{name}, line {line.number:,}: {numbers} numbers, but the vectors have {dimensions}. "
        "The file looks cut short or damaged; download or export it again."
    )


def _parse_vectors(name: str, lines: list[int], vectors: list[bytes], dimensions: int) -> Matrix:
    """Parse a block of vectors at once. If that fails, name the line at fault."""
    with suppress(ValueError):
        values = _parse_floats(b" ".join([*vectors, b""]))
        if (np.abs(values) < LARGEST_NUMBER).all():
            return values.reshape(len(lines), dimensions)
    if len(lines) > 1:  # Halve the block until the line at fault is alone.
        for half in (slice(len(lines) // 2), slice(len(lines) // 2, None)):
            _parse_vectors(name, lines[half], vectors[half], dimensions)
    raise InputError(
        f"{name}, line {lines[0]:,}: the vector is not {dimensions} ordinary numbers. "
        "They need a point for decimals, and no NaN or infinity."
    )


def _parse_floats(text: bytes) -> Matrix:
    """Parse numbers that each end in a space.

    Arrow reads the text in place, as an array of strings with a null for each space. That is half
    the work of its CSV reader, and other threads run meanwhile.
    """
    import pyarrow as pa  # It is slow to import.

    spaces = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(" "))
    offsets = np.zeros(2 * len(spaces) + 1, np.int32)
    offsets[1::2], offsets[2::2] = spaces, spaces + 1
    every_other_is_valid = b"\x55" * (len(spaces) // 4 + 1)
    buffers = [pa.py_buffer(part) for part in (every_other_is_valid, offsets, text)]
    column = pa.Array.from_buffers(pa.binary(), 2 * len(spaces), buffers).cast(pa.float32())
    # Read the buffer directly, since Arrow's own conversion imports pandas.
    return np.frombuffer(column.buffers()[1], np.float32, len(column))[::2].copy()
