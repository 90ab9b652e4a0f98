"""Reads the lines of a text file or a workbook, however an editor or a spreadsheet saved them.

Lines end at LF, CRLF or CR, and at nothing else: real words hold U+0085 and U+2028.
"""

import codecs
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import Any

from umwe.core.errors import InputError
from umwe.data.files.opening import BUFFER, opened

LARGEST_FILE = 256 * 2**20
MOST_LINES = 10_000_000
MOST_WORKBOOK_COLUMNS = 64
# The hidden sheet in which an exported lexicon keeps its rows as they were before any edit.
AS_EXPORTED_SHEET = "umwe as exported"


def byte_chunks(file: BufferedReader) -> Iterator[bytes]:
    """Yield a stream's bytes, about a mebibyte at a time."""
    return iter(lambda: file.read1(BUFFER), b"")


def as_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield text as UTF-8 with LF line ends and no byte-order mark.

    UTF-16, which Excel calls "Unicode text", is known by its mark. The bytes are not validated,
    since one word that word2vec cut in the middle of a character must not spoil a file.
    """
    decoder, follows_cr = None, False
    for number, chunk in enumerate(chunks):
        if number == 0 and chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            decoder = codecs.getincrementaldecoder("utf-16")()
        if decoder:
            chunk = decoder.decode(chunk).encode()
        if number == 0:
            chunk = chunk.removeprefix(codecs.BOM_UTF8)
        if follows_cr:  # A CRLF may straddle two chunks.
            chunk = chunk.removeprefix(b"\n")
        follows_cr = chunk.endswith(b"\r")
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk


def read_lines(path: Path) -> list[str]:
    """Return all the lines of a small file. A workbook's rows come as lines with tabs."""
    if is_workbook(path):
        return _workbook_lines(path)
    content = bytearray()
    with opened(path) as file:
        for chunk in as_utf8(byte_chunks(file)):
            content += chunk
            if len(content) > LARGEST_FILE:
                raise _too_large(path)
    if content.count(b"\n") > MOST_LINES:
        raise _too_large(path)
    if b"\0" in content:
        raise not_utf8(path.name)
    try:
        return content.decode().split("\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise not_utf8(f"{path.name}, line {line:,},") from error


def is_workbook(path: Path) -> bool:
    """Return whether a file is an Excel workbook, going by its name."""
    return path.suffix.lower() in (".xlsx", ".xlsm")


def not_utf8(place: str) -> InputError:
    """Return the error for text in another encoding."""
    return InputError(f"{place} is not UTF-8 text. Save it again as UTF-8.")


@contextmanager
def opened_workbook(path: Path) -> Iterator[Any]:
    """Open a workbook's values. A failure to read it, also later on, is an InputError."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise _too_large(path)
        with path.open("rb") as file:
            yield openpyxl.load_workbook(file, read_only=True, data_only=True)
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML parser meets.
        raise InputError(f"{path.name} is not a workbook that can be read.") from error


def _workbook_lines(path: Path) -> list[str]:
    """Return the rows of the first sheet that holds a table, or else of the first filled one."""
    with opened_workbook(path) as book:
        if AS_EXPORTED_SHEET in book.sheetnames:
            raise InputError(
                f"{path.name} is a lexicon that umwe exported, so its unedited rows are only "
                "predictions. Give it back with `umwe correct RUN FILE`."
            )
        beginnings = {sheet: _sheet_lines(sheet, 100) for sheet in book.worksheets}
        filled = [sheet for sheet, lines in beginnings.items() if any(map(str.strip, lines))]
        tables = [sheet for sheet in filled if _is_table(beginnings[sheet])]
        lines = _sheet_lines((tables or filled)[0], 2**20) if filled else []
    if len(tables) > 1:
        first, *others = (sheet.title for sheet in tables)
        message = f"{path.name}: read the sheet {first!r}, and not {', '.join(map(repr, others))}."
        warnings.warn(message, stacklevel=1)  # From one place, so that it is shown only once.
    return lines


def _sheet_lines(sheet: Any, most: int) -> list[str]:
    sheet.reset_dimensions()  # Some writers state a wrong size.
    rows = sheet.iter_rows(max_col=MOST_WORKBOOK_COLUMNS, values_only=True)
    return ["\t".join(map(_cell_text, row)) for row in islice(rows, most)]


def _is_table(lines: list[str]) -> bool:
    """Return whether most filled rows have two cells or more, unlike those of a page of notes."""
    rows = [line.strip("\t") for line in lines if line.strip()]
    return sum("\t" in row for row in rows) > len(rows) / 2


def _cell_text(value: object) -> str:
    """Write a cell as a spreadsheet would in a tab-separated file."""
    text = "" if value is None else re.sub("[\t\r\n]+", " ", str(value))
    return quoted(text)


def quoted(cell: str) -> str:
    """Put a cell in quotes if a tab-separated file could not hold it otherwise."""
    return '"' + cell.replace('"', '""') + '"' if '"' in cell or "\t" in cell else cell


def _too_large(path: Path) -> InputError:
    return InputError(
        f"{path.name} is over the limit of {LARGEST_FILE >> 20} MiB or {MOST_LINES:,} lines "
        "of text."
    )
