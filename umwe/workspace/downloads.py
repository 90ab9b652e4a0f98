"""Downloads vectors, dictionaries and similarity sets into the workspace's library.

Whatever arrives is read as data before it is added, so an error page is never kept as a file.
"""

import io
import re
import tarfile
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Literal, TypeVar

from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from umwe.core import progress
from umwe.core.errors import InputError, UmweError
from umwe.data.files.atomic import write_atomically
from umwe.data.files.opening import BUFFER, UNREADABLE, unpacked
from umwe.data.files.text import LARGEST_FILE
from umwe.data.formats import count_entries
from umwe.data.vectors.reader import read_stream
from umwe.data.vectors.selection import Reading
from umwe.workspace import remote_file
from umwe.workspace.catalogue import Offer
from umwe.workspace.library import add_vectors, describe_vectors, place_of
from umwe.workspace.remote_file import DownloadFailed, FileChanged, NotPublished, open_remote

# SemEval-2017 has a set for each pair of its five languages.
SEMEVAL_SETS = 10
SEMEVAL_FILE = re.compile(r"[a-z]{2}-[a-z]{2}-SEMEVAL17\.txt")

Content = TypeVar("Content")


class _Unusable(UmweError):
    """The host answered, but not with the data. It sends error pages as if they were files."""


def download(offer: Offer, host: str, words: int) -> Path:
    """Fetch what is offered, unless it is here already, and return its place in the workspace."""
    if offer.kind == "vectors":
        _download_vectors(offer, host, words)
    elif offer.kind == "similarity":
        _download_semeval(offer, host)
    else:
        _download_dictionaries(offer, host)
    if offer.dictionary:
        try:
            _download_dictionaries(offer.dictionary, host)
        except NotPublished as error:
            warnings.warn(f"{error} The vectors train without them.", stacklevel=2)
        except DownloadFailed as error:
            raise DownloadFailed(
                f"{offer.name} is here, but not its dictionary. {error}"
            ) from error
    progress.report(1)
    return place_of(offer.kind, offer.name)


def _download_vectors(offer: Offer, host: str, words: int) -> None:
    if _has_vectors(offer, words):
        return

    def read(file: io.BufferedReader) -> Reading:
        reading = read_stream(offer.name, file, offer.language, words)
        if reading.promised is None:
            raise InputError("the answer does not begin with fastText's header.")
        return reading

    reading = _fetch(offer, f"{host}/{offer.paths[0]}", read)
    add_vectors(offer.name, reading, offer.licence, words, replace=True, language=offer.language)
    if reading.whole and reading.promised and reading.rows < reading.promised:
        warnings.warn(
            f"{offer.name} arrived whole, with {reading.rows:,} rows, though its header says "
            f"{reading.promised:,}. It was kept.",
            stacklevel=2,
        )


def _has_vectors(offer: Offer, words: int) -> bool:
    """Tell whether an earlier download has this many words, or all that there are."""
    if not place_of("vectors", offer.name).exists():
        return False
    notes = describe_vectors(offer.name)
    if notes["origin"] != offer.licence:
        raise InputError(
            f"You added vectors called {offer.name} yourself. They are left as they are."
        )
    return notes["read_to_end"] or notes["asked"] >= words


def _download_dictionaries(offer: Offer, host: str) -> None:
    folder = place_of(offer.kind, offer.name)
    for path in progress.steps(offer.paths):
        destination = folder / Path(path).name
        if not destination.exists():
            read = partial(_checked_content, destination.name, "dictionaries")
            write_atomically(destination, _fetch(offer, f"{host}/{path}", read))


def _download_semeval(offer: Offer, host: str) -> None:
    folder = place_of(offer.kind, offer.name)
    if len(list(folder.glob("*-SEMEVAL17.txt"))) >= SEMEVAL_SETS:
        return
    for name, content in _fetch(offer, f"{host}/{offer.paths[0]}", _semeval_sets).items():
        if not (folder / name).exists():
            write_atomically(folder / name, content)


def _semeval_sets(file: io.BufferedReader) -> dict[str, bytes]:
    """Return the content of each SemEval set in a tar stream, by its file's name."""
    sets = {}
    with tarfile.open(fileobj=file, mode="r|") as archive:
        for member in archive:
            if member.offset_data + member.size > LARGEST_FILE:
                raise UmweError(f"SemEval's archive unpacks to over {LARGEST_FILE >> 20} MiB.")
            name = member.name.rpartition("/")[2]
            if member.isfile() and SEMEVAL_FILE.fullmatch(name):
                content = archive.extractfile(member) or io.BytesIO()
                sets[name] = _checked_content(name, "similarity", content)
    if not sets:
        raise InputError("it holds no SemEval-2017 sets.")
    return sets


def _checked_content(
    name: str, kind: Literal["dictionaries", "similarity"], file: IO[bytes]
) -> bytes:
    """Return a stream's bytes, once they have been read as a file of this kind."""
    content = file.read(LARGEST_FILE + 1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_bytes(content)
        if count_entries(path, kind) < 2:
            beginning = content[:60].decode(errors="replace").strip()
            raise InputError(f"the answer is only “{beginning}”.")
    return content


def _fetch(offer: Offer, url: str, read: Callable[[io.BufferedReader], Content]) -> Content:
    """Give a URL's unpacked stream to `read`, and start again if that finds no data in it."""

    def attempt() -> Content:
        try:
            with (
                open_remote(url, offer.is_listed) as remote,
                unpacked("the answer", io.BufferedReader(remote, BUFFER)) as file,
            ):
                return read(file)
        except NotPublished as error:
            raise NotPublished(f"{offer.if_absent}\n{error}.") from None
        except (InputError, FileChanged, tarfile.TarError, *UNREADABLE) as error:
            if isinstance(error, OSError) and error.errno:  # The fault is this machine's.
                raise
            raise _Unusable(str(error)) from error

    retrying = Retrying(
        retry=retry_if_exception_type(_Unusable),
        stop=stop_after_attempt(remote_file.ATTEMPTS),
        wait=wait_exponential(remote_file.FIRST_WAIT),
        reraise=True,
    )
    try:
        return retrying(attempt)
    except _Unusable as error:
        raise DownloadFailed(
            f"{url} could not be downloaded in {remote_file.ATTEMPTS} tries: {error}"
        ) from error
