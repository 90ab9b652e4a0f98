"""An input whose format is not known yet: enough of its beginning to tell, and its stream."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from umwe.core.errors import InputError
from umwe.data.files.opening import opened
from umwe.data.files.text import as_utf8, is_workbook, read_lines

HEAD_BYTES = 2**18
SAMPLE_LINES = 200
LINES_TO_COUNT = 41
NUMBER = re.compile(r"[-+\u2212]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


class LineShape(NamedTuple):
    """How many words a line has, and how many numbers."""

    words: int
    numbers: int
    trailing_numbers: int
    """The numbers that follow the last word."""


class InputFile:
    """A file, a folder or a download. Nothing is read until a format asks for it."""

    def __init__(self, name: str, path: Path | None, open_stream: Callable[[], BufferedReader]):
        self.name = name
        self._path = path
        self._open_stream = open_stream

    @property
    def path(self) -> Path:
        """Where the input is, for the formats that cannot be read as a stream."""
        if self._path is None:
            raise InputError(f"{self.name} cannot be read while it arrives. Save it first.")
        return self._path

    @property
    def is_folder(self) -> bool:
        """Whether the input is a folder."""
        return self._path is not None and self._path.is_dir()

    @property
    def suffix(self) -> str:
        """The ending of the file's name, in lower case. A download has none."""
        return self._path.suffix.lower() if self._path else ""

    @cached_property
    def stream(self) -> BufferedReader:
        """The unpacked content. Looking at `head` or `lines` does not move it."""
        return self._open_stream()

    @cached_property
    def head(self) -> bytes:
        """The first bytes of the content. A folder or a workbook has none."""
        if self.is_folder or (self._path and is_workbook(self._path)):
            return b""
        return self.stream.peek(HEAD_BYTES)[:HEAD_BYTES]

    @cached_property
    def lines(self) -> list[str]:
        """The first lines that are not blank."""
        if self._path and is_workbook(self._path):
            lines = read_lines(self.path)
        else:
            lines = b"".join(as_utf8([self.head])).decode(errors="replace").split("\n")
            if len(self.head) == HEAD_BYTES and len(lines) > 1:
                lines.pop()  # It was cut.
        return [line for line in lines if line.strip(" \t,;")][:SAMPLE_LINES]

    def most_lines(self, test: Callable[[LineShape], bool]) -> bool:
        """Return whether at least half of the first lines, titles aside, have a certain shape."""
        return bool(self._shapes) and 2 * sum(map(test, self._shapes)) >= len(self._shapes)

    @cached_property
    def _shapes(self) -> list[LineShape]:
        lines = self.lines[:LINES_TO_COUNT]
        return [_shape(line) for line in lines[len(lines) // 3 :]]


@contextmanager
def open_input(path: Path) -> Iterator[InputFile]:
    """Open a file or folder, so that its format can be told and it can then be read."""
    with ExitStack() as stack:
        yield InputFile(source_name(path), path, lambda: stack.enter_context(opened(path)))


def parse_number(text: str) -> float | None:
    """Return the number that a cell holds, with a decimal point or comma, or else None."""
    return float(text.replace(",", ".").replace("\u2212", "-")) if NUMBER.fullmatch(text) else None


def source_name(path: Path) -> str:
    """Return what to call an input. Hugging Face's cache names a model's folder by a hash."""
    cached = re.fullmatch("models--(.+)", path.parent.parent.name)
    if cached and path.parent.name == "snapshots":
        return "hf:" + cached[1].replace("--", "/")
    return path.name


def _shape(line: str) -> LineShape:
    """Count a line's words and numbers, whatever separates them."""
    has_decimal_commas = "." not in line and re.search(r"[\t;]| \S*\d,\d", line)
    commas = r"(?<!\d),|,(?!\d)" if has_decimal_commas else ","
    line = re.sub(r'"(-?\d+),(\d+)"', r"\1.\2", line)
    fields = re.findall(r'[^ \t;|"]+', re.sub(commas, " ", line))
    is_number = [bool(NUMBER.fullmatch(field)) for field in fields]
    trailing = [*reversed(is_number), False].index(False)
    return LineShape(is_number.count(False), is_number.count(True), trailing)
