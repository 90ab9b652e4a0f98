"""Text vectors, as fastText, word2vec and GloVe write them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.data.vectors.rows import LARGEST_NUMBER, NUMBERS_PER_BLOCK, Block, Table, check_dimensions

LONGEST_LINE = 2**20
MOST_BLANK_LINES = 100_000
BYTES_PER_BLOCK = 2**24


class Line(NamedTuple):
    number: int
    text: bytes


def open_text(name: str, file: BufferedReader) -> Table:
    lines = _lines(name, file)
    if not (first := next(lines, None)):
        raise InputError(f"{name} is empty.")
    if b"\0" in first.text:
        raise InputError(f"{name} is neither UTF-8 text nor binary vectors. Save it as UTF-8.")
    if header := re.fullmatch(rb"(\d{1,18}) +(\d{1,18})", first.text):
        promised, dimensions = int(header[1]), int(header[2])
    else:
        promised, dimensions, lines = None, _count_numbers(first.text), chain([first], lines)
    check_dimensions(f"{name}, line {first.number}", dimensions)

    def take(count: int) -> Block | None:
        places, words, numbers, size = [], [], [], 0
        for line in islice(lines, min(count, NUMBERS_PER_BLOCK // dimensions, 20_000)):
            word, rest = _split(name, line, dimensions)
            places.append(line.number)
            words.append(word)
            numbers.append(rest)
            if (size := size + len(line.text)) > BYTES_PER_BLOCK:
                break
        return Block(words, _parse(name, places, numbers, dimensions)) if words else None

    return Table("text", promised, take)


def _lines(name: str, file: BufferedReader) -> Iterator[Line]:
    blank = 0
    for number, text in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
        if len(text) == LONGEST_LINE:
            raise InputError(f"{name}, line {number:,}: too long for a word and its vector.")
        text = text.removeprefix(codecs.BOM_UTF8) if number == 1 else text
        if filled := text.strip(b" \t\r\n"):
            blank = 0
            yield Line(number, filled.replace(b"\t", b" "))
        elif (blank := blank + len(text)) > MOST_BLANK_LINES:
            raise InputError(f"{name}, line {number:,}: blank lines without end.")


def _count_numbers(text: bytes) -> int:
    """With no header, the vector is what follows the last field that is no number."""
    fields = [field for field in text.split(b" ") if field]
    words = [
        n for n, field in enumerate(fields) if not re.search(rb"\d|^[-+]?(nan|inf)$", field, re.I)
    ]
    return len(fields) - 1 - max(words, default=0)


def _split(name: str, line: Line, dimensions: int) -> tuple[bytes, bytes]:
    """The last fields are the vector, so a word may hold spaces."""
    # A doubled space here leaves a number missing, which is noticed when they are parsed.
    if line.text.count(b" ") == dimensions:
        word, _, numbers = line.text.partition(b" ")
        return word, numbers
    fields = [field for field in line.text.split(b" ") if field]
    word_fields = fields[:-dimensions]
    if not word_fields or (len(word_fields) > 1 and re.fullmatch(rb"-?\d+\.\d+", word_fields[-1])):
        raise InputError(
            f"{name}, line {line.number:,}: {len(fields) - 1} numbers, but the vectors have "
            f"{dimensions}. The file looks cut short or damaged; download or export it again."
        )
    return b" ".join(word_fields), b" ".join(fields[-dimensions:])


def _parse(name: str, places: list[int], numbers: list[bytes], dimensions: int) -> Matrix:
    with suppress(ValueError):
        values = _floats(b" ".join([*numbers, b""]))
        if (np.abs(values) < LARGEST_NUMBER).all():
            return values.reshape(len(places), dimensions)
    if len(places) > 1:  # Halve the block until the line at fault is alone.
        for half in (slice(len(places) // 2), slice(len(places) // 2, None)):
            _parse(name, places[half], numbers[half], dimensions)
    raise InputError(
        f"{name}, line {places[0]:,}: the vector is not {dimensions} ordinary numbers. "
        "They need a point for decimals, and no NaN or infinity."
    )


def _floats(text: bytes) -> Matrix:
    """Each ends in a space. Arrow reads the text in place, as strings with a null for each space.

    That is half the work of its CSV reader, and other threads run meanwhile.
    """
    spaces = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(" "))
    offsets = np.zeros(2 * len(spaces) + 1, np.int32)
    offsets[1::2], offsets[2::2] = spaces, spaces + 1
    every_other = b"\x55" * (len(spaces) // 4 + 1)
    buffers = [pa.py_buffer(part) for part in (every_other, offsets, text)]
    column = pa.Array.from_buffers(pa.binary(), 2 * len(spaces), buffers).cast(pa.float32())
    # Through the buffer, since Arrow's own conversion imports pandas.
    return np.frombuffer(column.buffers()[1], np.float32, len(column))[::2].copy()
