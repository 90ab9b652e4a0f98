"""Reads a file from a web server as one unbroken stream, though the connection may break.

What has arrived is kept in a partial file in the cache. A dropped connection, or the same command
run again later, asks only for the rest, by HTTP's Range header.
"""

import hashlib
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any

import requests
import urllib3
from filelock import FileLock
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from umwe.core.errors import InputError, UmweError
from umwe.data.files.atomic import write_atomically
from umwe.workspace.store import home

# Tries in a row that bring no new byte. A file that nobody lists gets fewer, when it is refused.
ATTEMPTS, ATTEMPTS_IF_UNLISTED = 5, 3
FIRST_WAIT = 0.5
# A host that asks for a longer pause than this many seconds is not waited for.
LONGEST_WAIT = 300
TIMEOUT = 30
CHUNK = 2**16

# The libraries' own messages are nested tuples and reprs. The first kind that matches is used.
NETWORK_FAULTS: dict[type[Exception], str] = {
    requests.exceptions.SSLError: "the host's certificate could not be verified",
    requests.exceptions.ProxyError: "the proxy could not be reached",
    requests.Timeout: "the host did not answer in time",
    urllib3.exceptions.TimeoutError: "the host stopped sending",
    requests.ConnectionError: "the host could not be reached",
    requests.RequestException: "the host's address is wrong, or its answer made no sense",
    urllib3.exceptions.HTTPError: "the connection broke",
}


class NotPublished(InputError):
    """The host does not have the file."""


class DownloadFailed(UmweError):
    """The file could not be fetched now. A later try may succeed."""


class FileChanged(UmweError):
    """The host's file is no longer the one whose beginning has arrived."""


class _Setback(Exception):
    """One try failed, in a way that another try may not."""

    def __init__(self, reason: str, retry_after: float = 0, maybe_absent: bool = False) -> None:
        super().__init__(reason)
        self.retry_after = retry_after
        self.maybe_absent = maybe_absent


@contextmanager
def open_remote(url: str, is_listed: bool) -> Iterator["RemoteFile"]:
    """Open a URL for reading. Its partial file outlives only a network failure or an interrupt."""
    folder = home() / "cache" / "downloads"
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{hashlib.sha256(url.encode()).hexdigest()[:32]}.part"
    version_file = partial.with_suffix(".version")
    can_resume = False
    with FileLock(partial.with_suffix(".lock")):
        try:
            with (
                partial.open("a+b") as arrived,
                RemoteFile(url, is_listed, arrived, version_file) as remote,
            ):
                yield remote
        except BaseException as error:
            # Ctrl-C, and a click that reruns the app's page, are not Exceptions.
            was_cut_off = isinstance(error, DownloadFailed) or not isinstance(error, Exception)
            can_resume = was_cut_off and version_file.exists()
            raise
        finally:
            if not can_resume:
                version_file.unlink(missing_ok=True)
                partial.unlink(missing_ok=True)


class RemoteFile(io.RawIOBase):
    """A binary stream that reads the bytes that have arrived, and fetches more as they are needed.

    `version_file` holds the file's ETag or date, which shows whether old bytes still belong to it.
    """

    def __init__(self, url: str, is_listed: bool, arrived: IO[bytes], version_file: Path) -> None:
        self._url = url
        self._is_listed = is_listed
        self._arrived = arrived
        self._version_file = version_file
        self._response: requests.Response | None = None
        self._version = version_file.read_text("utf-8") if version_file.exists() else ""
        if not self._version:
            arrived.truncate(0)
        self._size = arrived.seek(0, io.SEEK_END)
        self._size_at_connection: int | None = None
        self._position = 0
        self._is_complete = False

    def readable(self) -> bool:
        """Say that this stream can be read."""
        return True

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer, unless the file ends first. Return the number of bytes."""
        # Bytes from an earlier command are used only once the host has confirmed their version.
        while not self._is_complete and (
            self._size_at_connection is None or self._size < self._position + len(buffer)
        ):
            self._fetch_more()
        self._arrived.seek(self._position)
        data = self._arrived.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        """Hang up, so that the rest of a large file is never sent."""
        self._disconnect()
        super().close()

    def _fetch_more(self) -> None:
        """Fetch the next chunk, trying again with growing pauses after each setback."""
        retrying = Retrying(retry=retry_if_exception_type(_Setback), wait=self._pause_or_give_up)
        chunk = retrying(self._next_chunk)
        try:
            self._arrived.seek(0, io.SEEK_END)
            self._size += self._arrived.write(chunk)
            self._arrived.flush()
        except OSError as error:
            raise DownloadFailed(f"{self._url} could not be saved: {error.strerror}.") from error

    def _pause_or_give_up(self, state: RetryCallState) -> float:
        """Return the seconds to wait after a setback, or raise the error that ends the download."""
        setback = state.outcome.exception() if state.outcome else None
        assert isinstance(setback, _Setback)
        tries = state.attempt_number
        if setback.maybe_absent and tries >= ATTEMPTS_IF_UNLISTED:
            raise NotPublished(f"{self._url} answered 403")
        if setback.retry_after > LONGEST_WAIT:
            raise DownloadFailed(
                f"{self._url} could not be downloaded: the host asks for a pause of "
                f"{setback.retry_after / 60:,.0f} minutes. Try again after that."
            )
        if tries >= ATTEMPTS:
            advice = "Try again later"
            if self._version and self._size:
                advice += f"; it will go on from the {self._size / 1e6:,.1f} MB that have arrived"
            raise DownloadFailed(
                f"{self._url} could not be downloaded in {tries} tries: {setback}. {advice}."
            )
        if setback.retry_after >= 5:
            logging.getLogger("umwe").warning(
                "The host asks for a pause. Going on in %.0f s.", setback.retry_after
            )
        return max(setback.retry_after, FIRST_WAIT * 2 ** (tries - 1))

    def _next_chunk(self) -> bytes:
        """Connect if need be, and return the next bytes, which may be none."""
        try:
            response = self._response if self._response is not None else self._connect()
            if self._is_complete:
                return b""
            chunk = response.raw.read1(CHUNK)
        except _Setback:
            self._disconnect()
            raise
        except tuple(NETWORK_FAULTS) as error:
            self._disconnect()
            reason = next(text for kind, text in NETWORK_FAULTS.items() if isinstance(error, kind))
            raise _Setback(reason) from error
        if not chunk:
            # Where the host states no length, a dropped connection looks like the file's end.
            # That end is believed only when a second request brings nothing more.
            has_length = "Content-Length" in response.headers or response.raw.chunked
            self._is_complete = has_length or self._size == self._size_at_connection
            self._disconnect()
        return chunk

    def _connect(self) -> requests.Response:
        """Request the file from its first missing byte, and check the host's answer."""
        headers = {"Accept-Encoding": "identity"}  # Ranges count the bytes as they are stored.
        if self._size:
            headers["Range"] = f"bytes={self._size}-"
        response = requests.get(self._url, headers=headers, stream=True, timeout=TIMEOUT)
        self._response = response
        if self._size and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            self._is_complete = True
            length = response.headers.get("Content-Range", "").partition("/")[2]
            if length and length != str(self._size):
                raise FileChanged("the file changed on the host while it was being fetched.")
        elif response.status_code in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
            self._check_version(response)
            self._skip_what_has_arrived(response)
        else:
            raise self._refusal(response)
        self._size_at_connection = self._size
        return response

    def _check_version(self, response: requests.Response) -> None:
        version = response.headers.get("ETag") or response.headers.get("Last-Modified", "")
        if self._size and version != self._version:
            raise FileChanged("the file changed on the host while it was being fetched.")
        if version != self._version:
            self._version = version
            write_atomically(self._version_file, version.encode())

    def _skip_what_has_arrived(self, response: requests.Response) -> None:
        """Read past the known bytes, for a host that ignores Range and starts from the top."""
        if response.status_code == HTTPStatus.PARTIAL_CONTENT:
            if not response.headers.get("Content-Range", "").startswith(f"bytes {self._size}-"):
                raise FileChanged("the host sent another part of the file than was asked for.")
            return
        self._arrived.seek(0)
        while known := self._arrived.read(CHUNK):
            again = response.raw.read(len(known))
            if not known.startswith(again):
                raise FileChanged("the file changed on the host while it was being fetched.")
            if len(again) < len(known):
                raise _Setback("the connection broke")

    def _refusal(self, response: requests.Response) -> Exception:
        """Return the error for an answer that holds no file."""
        status = response.status_code
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return NotPublished(f"{self._url} answered {status}")
        asked, retry_after = response.headers.get("Retry-After", ""), 0.0
        with suppress(urllib3.exceptions.InvalidHeader):
            retry_after = urllib3.Retry().parse_retry_after(asked)
        reason = f"the host answered {status} {response.reason}"
        if status != HTTPStatus.FORBIDDEN:
            return _Setback(reason, retry_after)
        # fastText's host answers 403 both for an unknown file and to slow a client down.
        exists = self._is_listed or self._size > 0
        is_throttled = bool(asked) or b"SlowDown" in response.raw.read(2048)
        reason += ", as it does when it limits downloads"
        return _Setback(reason, retry_after, maybe_absent=not (exists or is_throttled))

    def _disconnect(self) -> None:
        if self._response is not None:
            self._response.close()
            self._response = None
