"""Downloads, against a local server that drops connections, throttles and answers 403."""

import gzip
import io
import re
import socket
import tarfile
import time
from email.utils import formatdate

import pandas as pd
import pytest
from download_server import CRAWL, DENIED, WIKI, Answer, as_vec, download_server, publish_dictionary

import umwe
from umwe.api import paper
from umwe.workspace import remote_file
from umwe.workspace.catalogue import offer
from umwe.workspace.library import added

VECTORS = b"3 2\nThe 1 2\nthe 3 4\ndog 5 6\n"
WORDS = ["The", "the", "dog"]
PAIRS = b"dog hund\ncat kat\nhouse hus\n"
SLOW_DOWN = b'<?xml version="1.0"?>\n<Error><Code>SlowDown</Code></Error>'


@pytest.fixture
def host(monkeypatch, tmp_path):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(remote_file, "FIRST_WAIT", 0.001)
    with download_server(monkeypatch) as server:
        yield server


@pytest.fixture
def pauses(monkeypatch):
    """Record the pauses between tries, and skip them."""
    seconds = []
    monkeypatch.setattr(time, "sleep", seconds.append)
    return seconds


def words_of(name):
    return umwe.inspect(name, keep_case=True)["first_words"]


def as_archive(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def test_a_download_outlasts_refusals_and_error_pages(host):
    refusals = [Answer(status=503), Answer(DENIED, 403), SLOW_DOWN, Answer(SLOW_DOWN, 403)]
    host.answers[WIKI.format("xx")] = [*refusals, VECTORS]
    umwe.download("wiki.xx")
    assert words_of("wiki.xx") == WORDS


def test_a_connection_that_always_drops_is_resumed_and_no_byte_is_sent_twice(host):
    packed = gzip.compress(VECTORS)
    host.answers[CRAWL.format("xx")] = [Answer(packed, drop_after=4)]
    umwe.download("cc.xx")
    assert words_of("cc.xx") == WORDS
    assert host.starts[CRAWL.format("xx")] == list(range(0, len(packed), 4))


@pytest.mark.parametrize("drop_after", [3, len(VECTORS) - 8, len(VECTORS) - 2])
def test_a_drop_is_not_taken_for_the_end_where_the_host_has_no_ranges_or_lengths(host, drop_after):
    cut, whole = Answer(VECTORS, drop_after=drop_after, plain=True), Answer(VECTORS, plain=True)
    host.answers[WIKI.format("xx")] = [cut, whole]
    umwe.download("wiki.xx")
    assert words_of("wiki.xx") == WORDS


def test_a_second_command_goes_on_where_the_first_failed(host, tmp_path):
    path = WIKI.format("xx")
    host.answers[path] = [Answer(VECTORS, drop_after=20), Answer(status=503)]
    with pytest.raises(umwe.UmweError, match="it will go on from"):
        umwe.download("wiki.xx")
    assert not added("vectors")
    host.answers[path], host.starts[path] = [VECTORS], []
    umwe.download("wiki.xx")
    assert (words_of("wiki.xx"), host.starts[path]) == (WORDS, [20])
    assert not list(tmp_path.rglob("*.part"))


def test_an_interrupted_download_goes_on_too(host):
    def interrupt(share):
        raise KeyboardInterrupt

    host.answers[WIKI.format("xx")] = [VECTORS]
    with pytest.raises(KeyboardInterrupt):
        umwe.download("wiki.xx", on_progress=interrupt)
    umwe.download("wiki.xx")
    assert (words_of("wiki.xx"), host.starts[WIKI.format("xx")]) == (WORDS, [0, len(VECTORS)])


@pytest.mark.parametrize("plain", [False, True])
def test_two_versions_of_a_file_are_never_joined(host, plain):
    older = Answer(VECTORS.replace(b"The", b"Old"), drop_after=12, plain=plain)
    host.answers[WIKI.format("xx")] = [older, Answer(VECTORS, plain=plain)]
    umwe.download("wiki.xx")
    assert words_of("wiki.xx") == WORDS


def test_retry_after_is_honoured_in_seconds_or_as_a_date(host, pauses):
    asked = ["7", formatdate(time.time() + 100, usegmt=True), "soon"]
    refusals = [
        Answer(status=s, headers={"Retry-After": x}) for s, x in zip((429, 503, 403), asked)
    ]
    host.answers[WIKI.format("xx")] = [*refusals, VECTORS]
    umwe.download("wiki.xx")
    assert pauses[0] == 7 and 50 < pauses[1] <= 100 and pauses[2] < 1


def test_a_very_long_pause_is_reported_and_not_waited_for(host, pauses):
    host.answers[WIKI.format("xx")] = [Answer(status=429, headers={"Retry-After": "3600"})]
    with pytest.raises(umwe.UmweError, match="pause of 60 minutes"):
        umwe.download("wiki.xx")
    assert not pauses


@pytest.mark.parametrize("status", [403, 404])
@pytest.mark.parametrize("name", ["wiki.xx", "cc.hindi", "aligned.ja", "muse.nl-hi", "muse.en-cy"])
def test_an_unknown_language_or_pair_is_not_published(host, name, status):
    if status == 404:
        host.answers = {f"/{x}": [Answer(status=404)] for x in offer(name).paths}
    with pytest.raises(umwe.InputError, match="not published"):
        umwe.download(name)


@pytest.mark.parametrize("name", ["wiki.nl", "muse.en-nl", "muse", "semeval"])
def test_a_403_for_a_published_file_is_not_called_unpublished(host, name):
    with pytest.raises(umwe.UmweError, match="limits downloads"):
        umwe.download(name)


def test_a_whole_file_is_kept_though_its_header_overstates(host):
    host.answers[WIKI.format("xx")] = [b"9" + VECTORS]
    with pytest.warns(UserWarning, match="3 rows, though its header says 93"):
        umwe.download("wiki.xx")
    umwe.download("wiki.xx")
    assert (words_of("wiki.xx"), host.starts[WIKI.format("xx")]) == (WORDS, [0])


@pytest.mark.parametrize("name", ["wiki.nl", "muse.en-nl", "semeval"])
@pytest.mark.parametrize(
    "answer",
    [SLOW_DOWN, b"Slow down", b"", Answer(PAIRS, drop_after=0), gzip.compress(PAIRS * 9)[:-12]],
    ids=["error page", "text", "empty", "dropped", "cut gzip"],
)
def test_a_failed_download_adds_nothing_and_is_explained_in_words(host, tmp_path, name, answer):
    host.answers[f"/{offer(name).paths[0]}"] = [answer]
    with pytest.raises(umwe.UmweError, match="could not be downloaded") as failure:
        umwe.download(name)
    assert not re.search(r"\w\(|\('|b'", str(failure.value))
    assert not (tmp_path / "home" / "added").exists()


def test_a_host_that_is_down_is_reported_in_words(host):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(umwe.UmweError, match=r"tries: the host could not be reached\. Try"):
            umwe.download("wiki.nl", host=f"http://127.0.0.1:{unused.getsockname()[1]}")


def test_only_the_rows_needed_are_read_and_the_licence_is_shown(host, cli):
    host.answers[CRAWL.format("xx")] = [gzip.compress(b"9" + VECTORS + b"broken")]
    assert "CC BY-SA" in cli("download", "cc.xx", "--max-vocab", 2).stderr
    assert umwe.inspect("cc.xx")["first_words"] == ["the", "dog"]
    assert "Did you mean Hindi?" in cli("download", "Hindy", expect=2).stderr


def test_a_named_language_comes_with_its_20000_most_frequent_words(host):
    rows = b"".join(b"w%d%s\n" % (rank, b" 0.25" * 300) for rank in range(25_000))
    host.answers[CRAWL.format("cy")] = [gzip.compress(b"2000000 300\n" + rows, 1)]
    shares = []
    umwe.download("Cymraeg", on_progress=shares.append)
    assert umwe.inspect("cc.cy")["words"] == 20_000
    assert shares == sorted(shares) and any(0 < x < 1 for x in shares) and shares[-1] == 1
    assert list(host.starts) == [CRAWL.format("cy")]  # MUSE has no Welsh.


def test_the_commands_printed_after_downloading_hindi_train_and_score_it(
    host, cli, bundled, small_run, tmp_path, monkeypatch
):
    # Italian stands in for Hindi, under Hindi's addresses.
    packed = gzip.compress(as_vec(bundled("it", 4000), tmp_path), 1)
    host.answers[CRAWL.format("hi")] = [Answer(packed, drop_after=2**20)]
    publish_dictionary(host, "en", "hi", "en-it")
    publish_dictionary(host, "hi", "en", "it-en")
    said = cli("download", "Hindi").stderr
    assert "CC BY-SA" in said and "CC BY-NC" in said
    train, extend, evaluate = (x.split()[1:] for x in said.splitlines() if x.startswith("  umwe"))
    monkeypatch.chdir(tmp_path)
    cli(*train, "--max-vocab", 4000)
    scores = cli(*evaluate, "--json").json()
    assert scores["pairs"]["en-hi"]["p1"] > 50
    cli(*extend[:-1], small_run.path, "--out", "extended")
    assert umwe.load_run("extended").status()["languages"]["hi"]["aligned"]


def test_semeval_is_downloaded_through_drops_and_scores_as_the_original_files_do(host, data):
    originals = data / "muse" / "wordsim"
    packed = as_archive({f"wordsim/{x.name}": x.read_bytes() for x in originals.iterdir()})
    host.answers["/arrival/wordsim.tar.gz"] = [
        Answer(DENIED, 403),
        Answer(packed, drop_after=len(packed) // 3),
    ]
    umwe.download("semeval")
    demo = umwe.load_run("demo")
    scores = demo.evaluate(similarity="semeval").to_dict()["similarity"]
    assert scores == demo.evaluate(similarity=originals).to_dict()["similarity"]
    assert len(scores) == 6 and scores["en-de"]["spearman"] > 0.5


@pytest.mark.filterwarnings("ignore::umwe.NotAlignedWarning")
def test_the_papers_tables_are_made_from_downloads(host, bundled, tmp_path, monkeypatch):
    for language, other in (("es", "pt"), ("pt", "es")):
        host.answers[WIKI.format(language)] = [as_vec(bundled(language, 1500), tmp_path)]
        publish_dictionary(host, language, other)
    scores = b"casa\tcasa\t4\ncasa\tcidade\t2\ncasa\tporque\t0\n"
    packed = as_archive({"../wordsim/es-pt-SEMEVAL17.txt": scores})
    host.answers["/arrival/wordsim.tar.gz"] = [Answer(packed, drop_after=50)]
    for name in ("wiki.es", "wiki.pt", "muse.es-pt", "semeval"):
        umwe.download(name)
    assert list(added("vectors")) == ["wiki.es", "wiki.pt"]

    monkeypatch.setattr(paper, "TRANSLATION", ["es", "pt"])
    monkeypatch.setattr(paper, "SIMILARITY", ["es", "pt"])
    monkeypatch.setattr(paper, "UNSUPERVISED", ["mat-mpsr"])
    first, _, second, _ = paper.make_tables(
        tmp_path / "out", umwe.Run.wait, settings={"steps": 250}
    )
    assert pd.read_csv(first, index_col=0).loc["es-pt", "table-1-supervised"] > 70
    assert pd.read_csv(second, index_col=0).loc["es-pt", "coverage"] == 100
