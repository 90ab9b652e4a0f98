"""Opens a user's file as one stream of bytes, whether it is plain, compressed or in an archive."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, cast

from umwe.core.errors import InputError

BUFFER = 2**20
MOST_MEMBERS = 1000
UNREADABLE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    NotImplementedError,
    UnicodeError,
)
DECOMPRESSORS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
# What a failed download leaves in a file's place, by how it begins.
PLACEHOLDERS = {
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|Error>)": (
        "is an XML or HTML page, not data. Download it again."
    ),
    rb"(\xef\xbb\xbf)?version https://git-lfs": (
        "is a Git LFS pointer, not the data. Fetch the real file with `git lfs pull`."
    ),
}
ACCOMPANYING_FILE = re.compile(
    r"(^|/)(\.[^./]|__MACOSX|readme|licen[cs]e|meta\.json)", re.IGNORECASE
)


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """Open a file's unpacked content. A failure to read it, also later on, is an InputError."""
    if not path.is_file():
        raise InputError(f"There is no file {str(path)!r}.")
    try:
        with ExitStack() as stack:
            raw = cast(io.BufferedReader, stack.enter_context(path.open("rb", BUFFER)))
            file = stack.enter_context(unpacked(path.name, raw))
            member = _open_member(path, file.peek(512), stack)
            if member:
                file = stack.enter_context(unpacked(path.name, io.BufferedReader(member, BUFFER)))
            yield file
    except UNREADABLE as error:
        raise InputError(f"{path.name} cannot be read: {error}.") from error


@contextmanager
def unpacked(name: str, file: io.BufferedReader) -> Iterator[io.BufferedReader]:
    """Decompress a gzip, bzip2 or xz stream, and refuse an error page or a Git LFS pointer."""
    with ExitStack() as stack:
        for signature, decompress in DECOMPRESSORS.items():
            if re.match(signature, file.peek(16)):
                file = io.BufferedReader(stack.enter_context(decompress(file)), BUFFER)
                break
        beginning = file.peek(256)[:256]
        for signature, complaint in PLACEHOLDERS.items():
            if re.match(signature, beginning):
                raise InputError(f"{name} {complaint}")
        yield file


def _open_member(path: Path, beginning: bytes, stack: ExitStack) -> Any:
    """Open the one data file inside a zip or tar. Return None if the file is no archive."""
    if beginning.startswith(b"PK\3\4"):
        archive = stack.enter_context(zipfile.ZipFile(path))
        names = [member.filename for member in archive.infolist() if not member.is_dir()]
        member = archive.getinfo(_only_data_file(path.name, names))
        if member.flag_bits & 1:
            raise InputError(f"{path.name} has a password. Unpack it first.")
        return stack.enter_context(archive.open(member))
    if beginning[257:263] in (b"ustar\0", b"ustar "):
        tar = stack.enter_context(tarfile.open(path))  # noqa: SIM115 (the stack closes it)
        files = {entry.name: entry for entry in islice(tar, MOST_MEMBERS) if entry.isfile()}
        return tar.extractfile(files[_only_data_file(path.name, list(files))])
    return None


def _only_data_file(archive: str, names: Sequence[str]) -> str:
    """Choose an archive's data file, passing over a README, a licence and the like."""
    data_files = [name for name in names if not ACCOMPANYING_FILE.search(name)]
    # A .vec beside a .bin of the same name holds the same words, and is quicker to read.
    twins = {name.removesuffix(".vec") + ".bin" for name in data_files if name.endswith(".vec")}
    twins |= {name.removesuffix(".txt") + ".bin" for name in data_files if name.endswith(".txt")}
    data_files = [name for name in data_files if name not in twins]
    if len(data_files) == 1:
        return data_files[0]
    listed = ", ".join(PurePosixPath(name).name for name in data_files[:6])
    raise InputError(f"{archive} holds {len(data_files)} files ({listed}). Unpack the one to use.")
