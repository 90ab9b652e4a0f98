"""Downloading into the workspace. Whatever arrives is read as data before any of it is kept."""

import io
import re
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

import requests
import urllib3
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from umwe.core.errors import InputError, UmweError
from umwe.core.progress import Progress
from umwe.data.dictionaries.tables import LARGEST_FILE
from umwe.data.files.atomic import write_atomically
from umwe.data.files.opening import BUFFER, UNREADABLE, unpacked
from umwe.data.formats import count_entries
from umwe.data.vectors.reader import read_stream
from umwe.workspace.catalogue import Offer
from umwe.workspace.library import add_vectors, describe_vectors, place_of

ATTEMPTS = 5
FIRST_WAIT = 0.5
BROKEN = InputError, urllib3.exceptions.HTTPError, tarfile.TarError, *UNREADABLE


class Missing(InputError):
    """Not worth another try."""


class Interrupted(UmweError):
    """Worth another try."""


def download(offer: Offer, host: str, words: int, on_progress: Progress) -> Path:
    """What is here already is not fetched again."""
    place = place_of(offer.kind, offer.name)
    fetch = Retrying(
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(FIRST_WAIT),
        retry=retry_if_exception_type(Interrupted),
        reraise=True,
    )
    if offer.kind == "vectors":
        if _lacks(offer, words):
            fetch(_get_vectors, offer, f"{host}/{offer.paths[0]}", words, on_progress)
    elif offer.kind == "similarity":
        if not any(place.glob("*-SEMEVAL17.txt")):
            _keep(place, fetch(_get_archive, f"{host}/{offer.paths[0]}"))
    else:
        for done, path in enumerate(offer.paths):
            on_progress(done / len(offer.paths))
            if not (place / Path(path).name).exists():
                _keep(place, fetch(_get_dictionary, f"{host}/{path}"))
    on_progress(1)
    return place


def _lacks(offer: Offer, words: int) -> bool:
    if not place_of("vectors", offer.name).exists():
        return True
    notes = describe_vectors(offer.name)
    if notes["origin"] != offer.licence:
        raise InputError(
            f"You added vectors called {offer.name} yourself. They are left as they are."
        )
    return not notes["read_to_end"] and notes["asked"] < words


def _keep(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if not (folder / name).exists():
            write_atomically(folder / name, content)


@contextmanager
def _stream(url: str) -> Iterator[io.BufferedReader]:
    try:
        with requests.get(url, stream=True, timeout=30) as response:
            if response.status_code == 404:
                raise Missing(f"There is no {url} (404). Check the language's code.")
            if response.status_code != 200:
                # This host answers 403 both for an unknown file and to slow a client down.
                raise InputError(f"the host answered {response.status_code} {response.reason}.")
            response.raw.decode_content, response.raw.auto_close = True, False
            with unpacked("The answer", io.BufferedReader(response.raw, BUFFER)) as file:
                yield file
    except Missing:
        raise
    except BROKEN as error:
        raise Interrupted(f"{url} could not be downloaded in {ATTEMPTS} tries: {error}") from error


def _get_vectors(offer: Offer, url: str, words: int, on_progress: Progress) -> None:
    language = offer.name.partition(".")[2]
    with _stream(url) as file:
        reading = read_stream(offer.name, file, language, words, on_progress)
        if reading.promised is None or (reading.whole and reading.rows < reading.promised):
            raise InputError(f"it ended after {reading.rows:,} rows.")
    add_vectors(offer.name, reading, offer.licence, words, replace=True)


def _get_dictionary(url: str) -> dict[str, bytes]:
    with _stream(url) as file:
        return _checked(url.rpartition("/")[2], file, "dictionaries")


def _get_archive(url: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    with _stream(url) as file, tarfile.open(fileobj=file, mode="r|") as archive:
        for member in archive:
            if member.offset_data + member.size > LARGEST_FILE:
                raise UmweError(f"{url} unpacks to over {LARGEST_FILE >> 20} MiB, and is refused.")
            name = member.name.rpartition("/")[2]
            if member.isfile() and re.fullmatch(r"[a-z]{2}-[a-z]{2}-SEMEVAL17\.txt", name):
                files |= _checked(name, archive.extractfile(member) or io.BytesIO(), "similarity")
        if not files:
            raise InputError("it holds no SemEval-2017 sets.")
    return files


def _checked(
    name: str, file: IO[bytes], kind: Literal["dictionaries", "similarity"]
) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / name).write_bytes(content := file.read(LARGEST_FILE + 1))
        if count_entries(path, kind) < 2:
            raise InputError(f"the answer is {content[:60]!r}.")
    return {name: content}
