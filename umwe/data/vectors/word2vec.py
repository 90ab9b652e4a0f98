"""Reads word2vec's binary format: a header line, then each word, a space and its float32s."""

import re
from io import BufferedReader

import numpy as np

from umwe.core.errors import InputError
from umwe.data.files.input_file import InputFile
from umwe.data.files.opening import BUFFER
from umwe.data.vectors.rows import (
    LONGEST_WORD,
    Block,
    ReadRequest,
    RowStream,
    check_dimensions,
    rows_per_block,
)

HEADER = re.compile(rb"\d{1,18} +(\d{1,18}) *\r?\n")
CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x1f]")
FURTHER_WORD = re.compile(rb"[^\x00-\x20]{0,100} ")
LONGEST_PHRASE = 1000


def is_word2vec_binary(file: InputFile) -> bool:
    """Return whether a header line is followed by raw floats, and not by numbers as text."""
    header = HEADER.match(file.head)
    if not header:
        return False
    body, dimensions = file.head[header.end() :], int(header[1])
    fields = body.lstrip(b"\r\n").partition(b"\n")[0].split()[1:]
    if len(fields) >= dimensions and re.fullmatch(rb"[!-~]+", b"".join(fields[-dimensions:])):
        return False
    first_vector = body.partition(b" ")[2][: 4 * dimensions]
    undecodable = first_vector.decode(errors="replace").count("\ufffd")
    return bool(CONTROL_CHARACTER.search(body[:4096])) or undecodable > 1


def open_word2vec(file: InputFile, request: ReadRequest) -> RowStream:
    """Open a binary word2vec file as a stream of rows."""
    promised, dimensions = map(int, file.stream.readline().split())
    check_dimensions(file.name, dimensions)
    return RowStream(_Records(file.name, file.stream, dimensions).take, promised)


class _Records:
    """The records of a binary file, read through a buffer that allows looking ahead."""

    def __init__(self, name: str, file: BufferedReader, dimensions: int):
        self.name, self.file, self.dimensions = name, file, dimensions
        self.vector_bytes = 4 * dimensions
        self.buffer, self.position = b"", 0

    def take(self, count: int) -> Block | None:
        """Return up to `count` more records, or None at the end of the file."""
        words, vectors = [], []
        for _ in range(rows_per_block(count, self.dimensions)):
            self._fill()
            space = self.buffer.find(b" ", self.position, self.position + LONGEST_WORD)
            if space < 0 and not self.buffer[self.position :].strip():
                break
            start = self._vector_start(space + 1)
            end = start + self.vector_bytes
            if space < 0 or end > len(self.buffer):
                raise InputError(
                    f"{self.name} is cut short or damaged. Download or export it again."
                )
            words.append(self.buffer[self.position : start - 1].lstrip(b"\n"))
            vectors.append(self.buffer[start:end])
            self.position = end
        if not words:
            return None
        return Block(words, np.frombuffer(b"".join(vectors), "<f4").reshape(len(words), -1))

    def _fill(self) -> None:
        """Make sure that the buffer holds a whole record, if the file does."""
        if len(self.buffer) - self.position < LONGEST_WORD + LONGEST_PHRASE + self.vector_bytes:
            self.buffer = self.buffer[self.position :] + self.file.read(BUFFER)
            self.position = 0

    def _vector_start(self, start: int) -> int:
        """Return where a vector begins, given the place after the word's first space.

        gensim writes a phrase such as "hot dog" as it is, and a vector's bytes may look like text
        and a space by chance. Read from the wrong place, floats are absurdly large or small.
        """
        places = [start]
        while further := FURTHER_WORD.match(self.buffer, places[-1], start + LONGEST_PHRASE):
            if further.end() + self.vector_bytes > len(self.buffer) or not _is_utf8(further[0]):
                break
            places.append(further.end())
        return start if len(places) == 1 else min(places, key=self._absurd_floats)

    def _absurd_floats(self, start: int) -> int:
        """Count the floats from this place on that no trained vector would hold."""
        with np.errstate(invalid="ignore"):
            sizes = np.abs(np.frombuffer(self.buffer, "<f4", self.dimensions, start))
            return int(np.count_nonzero(~((sizes == 0) | ((sizes > 1e-12) & (sizes < 1e5)))))


def _is_utf8(text: bytes) -> bool:
    return "\ufffd" not in text.decode(errors="replace")
