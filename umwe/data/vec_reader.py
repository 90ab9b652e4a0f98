"""Reading text vectors, as fastText, word2vec and GloVe write them, plain or gzipped."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv

from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.vocabulary import Spelling, Vocabulary

MOST_DIMENSIONS = 4096
LONGEST_LINE = 2**20
NUMBERS_PER_BLOCK = 2**21
NOT_UTF8 = "not UTF-8"


@dataclass(frozen=True)
class Reading:
    vocabulary: Vocabulary
    skipped: Counter[str]

    @property
    def alphabetical(self) -> bool:
        """In frequency order about half of all neighbours happen to be in alphabetical order."""
        words = self.vocabulary.words[:5000]
        return sum(a < b for a, b in pairwise(words)) > 0.85 * len(words)


class Line(NamedTuple):
    number: int
    text: bytes


def read_vec(path: Path, spelling: Spelling, limit: int) -> Reading:
    """The first `limit` usable words. The rest of the file is not read."""
    try:
        with io.BufferedReader(pa.input_stream(str(path)), LONGEST_LINE) as file:
            return _read(path.name, _lines(path.name, file), spelling, limit)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error}.") from error


def _read(name: str, lines: Iterator[Line], spelling: Spelling, limit: int) -> Reading:
    dimensions, lines = _dimensions(name, lines)
    words: dict[str, None] = {}
    blocks, skipped = [], Counter[str]()
    while block := list(islice(lines, min(NUMBERS_PER_BLOCK // dimensions, limit - len(words)))):
        names, numbers = zip(*(_split(name, line, dimensions) for line in block))
        vectors = _parse(name, block, numbers, dimensions)
        kept = []
        for row, (raw, filled) in enumerate(zip(names, np.count_nonzero(vectors, axis=1))):
            try:
                word = spelling(raw.decode())
            except UnicodeDecodeError:  # word2vec cuts long words in the middle of a character.
                skipped[NOT_UTF8] += 1
                continue
            if word in words or not filled:
                skipped["repeated word" if filled else "zero vector"] += 1
            else:
                words[word] = None
                kept.append(row)
        blocks.append(vectors[kept])
    if skipped[NOT_UTF8] > max(1, 0.005 * len(words)):
        raise InputError(f"{name}: {skipped[NOT_UTF8]:,} words are not UTF-8. Save it as UTF-8.")
    if not words:
        raise InputError(f"{name} holds no usable vectors.")
    return Reading(Vocabulary.build(spelling, list(words), np.concatenate(blocks)), skipped)


def _lines(name: str, file: io.BufferedReader) -> Iterator[Line]:
    for number, text in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
        if len(text) == LONGEST_LINE:
            raise InputError(f"{name}, line {number:,}: too long for a word and its vector.")
        text = text.removeprefix(codecs.BOM_UTF8) if number == 1 else text
        if text := text.strip(b" \t\r\n"):
            yield Line(number, text.replace(b"\t", b" "))


def _dimensions(name: str, lines: Iterator[Line]) -> tuple[int, Iterator[Line]]:
    """From the header if there is one, else from the first vector."""
    if not (first := next(lines, None)):
        raise InputError(f"{name} is empty.")
    if re.match(rb"<(\?xml|!doctype|html)", first.text, re.IGNORECASE):
        raise InputError(f"{name} is an XML or HTML page, not vectors. Download it again.")
    if b"\0" in first.text:
        raise InputError(f"{name} is not UTF-8 text. Save the vectors as UTF-8 text.")
    if header := re.fullmatch(rb"\d+ +(\d{1,18})", first.text):
        dimensions = int(header[1])
    else:
        dimensions, lines = len(first.text.split()) - 1, chain([first], lines)
    if not 2 <= dimensions <= MOST_DIMENSIONS:
        raise InputError(
            f"{name}, line {first.number}: {dimensions:,} dimensions, but vectors need 2 to "
            f"{MOST_DIMENSIONS:,}. Each line is a word and its numbers, separated by spaces."
        )
    return dimensions, lines


def _split(name: str, line: Line, dimensions: int) -> tuple[bytes, bytes]:
    """The last fields are the vector, so a word may hold spaces."""
    if line.text.count(b" ") == dimensions and b"  " not in line.text:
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


def _parse(name: str, block: list[Line], numbers: tuple[bytes, ...], dimensions: int) -> Matrix:
    try:
        # One number a line, so that Arrow fills a single column, which is the matrix.
        column = pyarrow.csv.read_csv(
            pa.BufferReader(b" ".join(numbers).replace(b" ", b"\n")),
            pyarrow.csv.ReadOptions(column_names=["number"]),
            pyarrow.csv.ParseOptions(delimiter=" ", quote_char=False),
            pyarrow.csv.ConvertOptions(column_types={"number": pa.float32()}, null_values=[]),
        )["number"]
        vectors = column.to_numpy().reshape(len(block), dimensions)
        if (np.abs(vectors) < 1e15).all():  # Larger ones overflow when squared.
            return vectors
    except ValueError:
        pass
    if len(block) > 1:  # Halve the block until the line at fault is alone.
        for half in (slice(len(block) // 2), slice(len(block) // 2, None)):
            _parse(name, block[half], numbers[half], dimensions)
    raise InputError(
        f"{name}, line {block[0].number:,}: the vector holds something that is not an ordinary "
        "number. Vectors must be text, with a point for decimals and no NaN or infinity."
    )
