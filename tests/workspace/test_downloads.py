"""Against a server of the tests' own, which misbehaves as the real one is known to."""

import gzip
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

import umwe
from umwe.api import paper
from umwe.data.bundled import DICTIONARIES
from umwe.data.vectors.writer import write_vec
from umwe.workspace import downloads
from umwe.workspace.library import added

VECTORS = b"3 2\nThe 1 2\nthe 3 4\ndog 5 6\n"
WIKI = "/fasttext/vectors-wiki/wiki.{}.vec"
ERROR_PAGE = b'<?xml version="1.0"?>\n<Error><Code>SlowDown</Code></Error>'


@pytest.fixture
def answers(monkeypatch, tmp_path):
    """Each path's answers, in turn: a body, a status, or a body and its claimed length."""
    script = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            queue = script.get(self.path, [404])
            answer = queue.pop(0) if len(queue) > 1 else queue[0]
            self.send_response(answer if isinstance(answer, int) else 200)
            if isinstance(answer, tuple):
                answer, length = answer
                self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(b"" if isinstance(answer, int) else answer)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("UMWE_DOWNLOAD_HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))
        monkeypatch.setattr(downloads, "FIRST_WAIT", 0.001)
        yield script
        server.shutdown()


def test_a_download_outlasts_refusals_error_pages_and_cut_connections(answers):
    answers[WIKI.format("xx")] = [503, ERROR_PAGE, (VECTORS[:-3], 99), VECTORS[:-8], VECTORS]
    umwe.download("wiki.xx")
    assert umwe.inspect("wiki.xx", keep_case=True)["first_words"] == ["The", "the", "dog"]


@pytest.mark.parametrize("name", ["wiki.xx", "muse.en-xx"])
@pytest.mark.parametrize("answer", [ERROR_PAGE, 403, (VECTORS[:-3], 99), b"Slow down"])
def test_nothing_is_kept_of_a_failed_download(answers, tmp_path, name, answer):
    answers[WIKI.format("xx")] = answers["/arrival/dictionaries/en-xx.0-5000.txt"] = [answer]
    with pytest.raises(umwe.UmweError, match="could not be downloaded"):
        umwe.download(name)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_only_the_rows_needed_are_read_and_the_licence_is_shown(answers, cli):
    answers["/fasttext/vectors-crawl/cc.xx.300.vec.gz"] = [
        gzip.compress(b"9" + VECTORS + b"broken")
    ]
    assert "CC BY-SA" in cli("download", "cc.xx", "--max-vocab", 2).stderr
    assert umwe.inspect("cc.xx")["first_words"] == ["the", "dog"]
    assert "404" in cli("download", "cc.yy", expect=2).stderr


@pytest.mark.filterwarnings("ignore::umwe.NotAlignedWarning")
def test_the_papers_tables_are_made_from_downloads(answers, bundled, tmp_path, monkeypatch):
    for language, other in (("es", "pt"), ("pt", "es")):
        vocabulary = bundled(language, 1500)
        write_vec(tmp_path / "x.vec", vocabulary.words, vocabulary.vectors)
        answers[WIKI.format(language)] = [(tmp_path / "x.vec").read_bytes()]
        lines = gzip.decompress(
            (DICTIONARIES / f"{language}-{other}.txt.gz").read_bytes()
        ).splitlines(True)
        for part, some in (("0-5000", lines[::2]), ("5000-6500", lines[1::2])):
            answers[f"/arrival/dictionaries/{language}-{other}.{part}.txt"] = [b"".join(some)]
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("../wordsim/es-pt-SEMEVAL17.txt")
        member.size = len(scores := b"casa\tcasa\t4\ncasa\tcidade\t2\ncasa\tporque\t0\n")
        archive.addfile(member, io.BytesIO(scores))
    answers["/arrival/wordsim.tar.gz"] = [packed.getvalue()]
    for name in ("wiki.es", "wiki.pt", "muse.es-pt", "semeval"):
        umwe.download(name)
    assert list(added("vectors")) == ["wiki.es", "wiki.pt"]

    for name, value in {
        "TRANSLATION": ["es", "pt"],
        "SIMILARITY": ["es", "pt"],
        "UNSUPERVISED": ["mat-mpsr"],
    }.items():
        monkeypatch.setattr(paper, name, value)
    first, _, second, _ = paper.make_tables(
        tmp_path / "out", umwe.Run.wait, settings={"steps": 250}
    )
    assert pd.read_csv(first, index_col=0).loc["es-pt", "table-1-supervised"] > 70
    assert pd.read_csv(second, index_col=0).loc["es-pt", "coverage"] == 100
