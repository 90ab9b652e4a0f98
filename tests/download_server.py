"""A stand-in on loopback for the host of fastText and MUSE, which can misbehave as that does."""

import gzip
import threading
import zlib
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from umwe.data.bundled import DICTIONARIES
from umwe.data.vectors.writer import write_vec

WIKI = "/fasttext/vectors-wiki/wiki.{}.vec"
CRAWL = "/fasttext/vectors-crawl/cc.{}.300.vec.gz"
MUSE = "/arrival/dictionaries/{}-{}.{}.txt"
DENIED = b'<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>'


@dataclass
class Answer:
    """How the server answers one request."""

    body: bytes = b""
    status: int = 200
    drop_after: int | None = None
    headers: dict = field(default_factory=dict)
    plain: bool = False
    """Whether it acts as the barest server does: no Range, no ETag and no Content-Length."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        queue = self.server.answers.get(self.path, [Answer(DENIED, 403)])
        answer = queue.pop(0) if len(queue) > 1 else queue[0]
        answer = Answer(answer) if isinstance(answer, bytes) else answer
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts[self.path].append(start)
        status, body, headers = answer.status, answer.body, dict(answer.headers)
        if status == 200 and not answer.plain:
            headers["ETag"], size = f'"{zlib.crc32(body)}"', len(body)
            if start >= size > 0:
                status, headers["Content-Range"] = 416, f"bytes */{size}"
            elif start:
                status, headers["Content-Range"] = 206, f"bytes {start}-{size - 1}/{size}"
            body = body[start:]
            headers["Content-Length"] = len(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: answer.drop_after])

    def log_message(self, *_):
        pass


@contextmanager
def download_server(patch):
    """Serve each path's `answers` in turn, and record the byte that each request `starts` at."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.starts = {}, defaultdict(list)
        server.handle_error = lambda *_: None  # A client hangs up once it has its words.
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        patch.setenv("UMWE_DOWNLOAD_HOST", f"http://127.0.0.1:{server.server_port}")
        patch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


def as_vec(vocabulary, folder):
    write_vec(folder / "made.vec", vocabulary.words, vocabulary.vectors)
    content = (folder / "made.vec").read_bytes()
    (folder / "made.vec").unlink()
    return content


def publish_dictionary(host, source, target, real_pair=None):
    name = real_pair or f"{source}-{target}"
    lines = gzip.decompress((DICTIONARIES / f"{name}.0-5000.txt.gz").read_bytes()).splitlines(True)
    for part, some in (("0-5000", lines[::2]), ("5000-6500", lines[1::2])):
        host.answers[MUSE.format(source, target, part)] = [b"".join(some)]
