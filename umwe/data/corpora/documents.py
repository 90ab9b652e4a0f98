"""Recognises running text, and reads a text file, or a folder of them, in pieces."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from umwe.core import progress
from umwe.core.errors import InputError
from umwe.data.corpora.tokens import estimate_words
from umwe.data.dictionaries.headings import find_header
from umwe.data.dictionaries.tables import split_rows
from umwe.data.files.input_file import NUMBER, InputFile, open_input
from umwe.data.files.opening import ACCOMPANYING_FILE, opened
from umwe.data.files.text import as_utf8, byte_chunks

MOST_BYTES = 2 * 2**30
MOST_FILES = 100_000
LONGEST_UNSPACED_BYTES = 2**22
# A line with fewer words could be an entry of a word list, and so could a cell.
WORDS_IN_A_SENTENCE = 5
FEWEST_WORDS_IN_SENTENCES = 20
BETWEEN_CELLS = re.compile(r"[\t;,|=:]| [-–] ")
JSON = rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*["{])'
NOT_TEXT = re.compile("[\0-\x08]")


def is_text(file: InputFile) -> bool:
    """Return whether a file, or most of the first files in a folder, hold running text.

    Text must be recognised as such. Whatever else a file is, it is never tried as text.
    """
    if not file.is_folder:
        return _holds_sentences(file, FEWEST_WORDS_IN_SENTENCES)
    first_files = _files_below(file.path)[:50]
    texts = [path for path in first_files if _is_text_file(path)]
    return bool(texts) and (len(texts) >= len(first_files) / 2 or _size(texts) > 2**16)


def list_documents(file: InputFile) -> tuple[list[Path], list[Path]]:
    """Return the text files of a file or folder, and the folder's other files."""
    paths = _files_below(file.path) if file.is_folder else [file.path]
    is_document = {path: not file.is_folder or _is_text_file(path) for path in paths}
    documents = [path for path in paths if is_document[path]]
    if _size(documents) > MOST_BYTES:
        raise _too_large(file.name)
    return documents, [path for path in paths if not is_document[path]]


def read_pieces(name: str, documents: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    """Yield the text in pieces of about a mebibyte that end between words, and report progress.

    Bytes that are not UTF-8 become U+FFFD.
    """
    size, done = _size(documents), 0
    for path in documents:
        with opened(path) as file:
            unfinished = b""
            for chunk in as_utf8(byte_chunks(file)):
                progress.report(min(done / size, 1))  # Compressed text is larger than its file.
                done += len(chunk)
                if done > MOST_BYTES:
                    raise _too_large(name)
                text = unfinished + chunk
                end = text.rfind(b"\n") + 1 or text.rfind(b" ") + 1
                unfinished = text[end:]
                if len(unfinished) > LONGEST_UNSPACED_BYTES:
                    raise InputError(f"{path.name} goes on for megabytes without a space.")
                yield path, text[:end].decode(errors="replace")
            yield path, unfinished.decode(errors="replace")


def _files_below(folder: Path) -> list[Path]:
    """List a folder's files at any depth, leaving out hidden ones, a README and the like."""
    paths = list(islice(folder.rglob("*"), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise InputError(f"{folder.name} holds over {MOST_FILES:,} files. Join them into fewer.")
    return sorted(
        path
        for path in paths
        if path.is_file() and not ACCOMPANYING_FILE.search(path.relative_to(folder).as_posix())
    )


def _is_text_file(path: Path) -> bool:
    """Return whether a file in a folder of texts is one of them, however short."""
    try:
        with open_input(path) as file:
            return _holds_sentences(file, 1)
    except InputError:  # A web page, or an archive of several files.
        return False


def _holds_sentences(file: InputFile, fewest_words: int) -> bool:
    """Return whether most of a file's first words are in lines that read like sentences."""
    lines = [line[:2000] for line in file.lines] if file.head else []
    if any(map(NOT_TEXT.search, lines)) or re.match(JSON, file.head) or _is_glossary(lines):
        return False
    words = [estimate_words(line) for line in lines]
    in_sentences = sum(count for count, line in zip(words, lines) if _is_sentence(line, count))
    return in_sentences >= fewest_words and in_sentences > sum(words) / 2


def _is_glossary(lines: Sequence[str]) -> bool:
    """Return whether lines are a table with long cells: under a header, or each after a headword.

    A play has a word before every line too, but its few speakers keep coming back.
    """
    if find_header(split_rows(lines[:1]), ("", "")) is not None:
        return True
    beginnings = (BETWEEN_CELLS.split(line, 1) for line in lines)
    first_cells = {cells[0] for cells in beginnings if len(cells) == 2}
    headwords = [c for c in first_cells if 0 < estimate_words(c) <= 3 and not re.search(r"\d", c)]
    return len(headwords) > 0.7 * len(lines) and len(lines) > 2


def _is_sentence(line: str, words: int) -> bool:
    """Tell a line of prose from a row of a table, even a row with a long note or example."""
    if words < WORDS_IN_A_SENTENCE or sum(map(bool, map(NUMBER.fullmatch, line.split()))) > words:
        return False
    # A cell with a digit, such as a verse's number, is no word of a word list.
    columns = [cell for cell in line.split("\t") if cell.strip() and not re.search(r"\d", cell)]
    cells = [cell for cell in BETWEEN_CELLS.split(line) if estimate_words(cell)]
    begins_as_entry = len(cells) >= 2 and not re.search(r"\d:\d", line[:30])
    begins_as_entry &= all(estimate_words(cell) < WORDS_IN_A_SENTENCE - 1 for cell in cells[:2])
    return len(columns) < 2 and not begins_as_entry


def _size(paths: Sequence[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} is over the limit of {MOST_BYTES >> 30} GiB of text. Give a part of it."
    )
