"""Opening a user's file, plain, gzipped or zipped, as one stream of bytes."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, cast

from umwe.core.errors import InputError

BUFFER = 2**20
UNREADABLE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    NotImplementedError,
    UnicodeDecodeError,
)
ZIP, GZIP = b"PK\3\4", b"\x1f\x8b"


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    if not path.is_file():
        raise InputError(f"There is no file {str(path)!r}.")
    try:
        with (
            path.open("rb", BUFFER) as file,
            unpacked(path.name, cast(io.BufferedReader, file)) as inner,
        ):
            yield inner
    except UNREADABLE as error:
        raise InputError(f"{path.name} cannot be read: {error}.") from error


@contextmanager
def unpacked(name: str, file: io.BufferedReader) -> Iterator[io.BufferedReader]:
    with ExitStack() as stack:
        inner: Any = None
        if file.peek(4).startswith(GZIP):
            inner = stack.enter_context(gzip.open(file))
        elif file.peek(4).startswith(ZIP):
            archive = stack.enter_context(zipfile.ZipFile(file))
            inner = stack.enter_context(archive.open(_only_member(name, archive)))
        file = io.BufferedReader(inner, BUFFER) if inner else file
        if re.match(rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|Error>)", file.peek(64), re.I):
            raise InputError(f"{name} is an XML or HTML page, not data. Download it again.")
        yield file


def _only_member(name: str, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    beside = re.compile(r"(^|/)(\.|__MACOSX|readme|licen[cs]e|meta\.json)|/$", re.IGNORECASE)
    members = [member for member in archive.infolist() if not beside.search(member.filename)]
    # A .vec beside a .bin of the same name holds the same words, and is read sooner.
    if len({Path(member.filename).stem for member in members}) == 1:
        member = min(members, key=lambda member: member.filename.endswith(".bin"))
        if member.flag_bits & 1:
            raise InputError(f"{name} has a password. Unpack it first.")
        return member
    listed = ", ".join(member.filename for member in members[:6])
    raise InputError(f"{name} holds {len(members)} files ({listed}). Unpack the one to use.")
