import errno
import json
import shutil

import pytest

import umwe
from umwe.cli import BROKE, _run
from umwe.core.settings.config import configure
from umwe.data.bundled import DEMO_RUNS
from umwe.data.vectors.writer import write_vec
from umwe.runs.starting.launch import gpu_name
from umwe.runs.starting.plan import make_plan

EN_DE = ["--from", "en", "--to", "de"]


def test_translate_keys_are_the_words_as_typed(cli):
    found = cli("translate", "demo", "Dog", "zzzz", *EN_DE, "-k", 3, "--json").json()
    assert (found["Dog"][0]["word"], len(found["Dog"]), found["zzzz"]) == ("hund", 3, [])
    assert cli("translate", "demo", "zzzz", *EN_DE, "--json", expect=2).json() == {"zzzz": []}
    piped = cli("translate", "demo", *EN_DE, "-k", 1, stdin="\ufeffwater\r\n\r\nking\r\n").stdout
    assert [line.split("\t")[1] for line in piped.splitlines()] == ["wasser", "könig"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["status", "nowhere"], "no run 'nowhere'"),
        (["translate", "demo", "dog", "--from", "en", "--to", "xx"], "no language 'xx'"),
        (["translate", "demo", "dog", *EN_DE, "-k", 0], "1 to 100"),
        (["evaluate", "demo", "--dictionaries", "nowhere"], "no folder"),
        (["train", "en", "xx"], "xx is not a bundled language"),
        (["train", "en", "xx=nowhere.vec"], "no file"),
        (["train", "en"], "2 to 64"),
        (["train", "en", "en"], "twice"),
        (["train", "--set", "steps=0"], "steps"),
        (["train", "--set", "stpes=1"], "no setting"),
        (["train", "--counts", "counts.txt"], "--counts LANG=FILE"),
        (["import", DEMO_RUNS / "demo"], "is a run already"),
        (["train", "--max-vocab", 10**8], "10000000"),
        (["inspect", "nowhere.vec"], "no file"),
        (["download", "wikipedia"], "wiki.LANG"),
        (["import", "nowhere"], "no file or folder"),
        (["train", "de", "--extend", "demo"], "already has de"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(cli, tmp_path, arguments, cause):
    out = ["--out", tmp_path / "run"] if arguments[0] == "train" else []
    message = cli(*arguments, *out, expect=2).stderr
    assert cause in message
    assert len(message.splitlines()) == 1
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(bool(gpu_name()), reason="there is a GPU")
def test_a_missing_gpu_is_named_and_leaves_no_folder(cli, tmp_path):
    assert "cuda" in cli("train", "--device", "cuda", "--out", tmp_path / "run", expect=2).stderr
    assert not any(tmp_path.iterdir())


def test_a_run_is_never_overwritten(cli, small_run):
    before = small_run.folder.record_file.read_bytes()
    assert "already holds a run" in cli("train", "--out", small_run.path, expect=2).stderr
    assert small_run.folder.record_file.read_bytes() == before


def test_a_file_in_alphabetical_order_does_not_train(cli, bundled, tmp_path):
    german = bundled("de", 1500)
    write_vec(tmp_path / "de.vec", sorted(german.words), german.vectors)
    assert "alphabet" in cli("train", "en", f"de={tmp_path / 'de.vec'}", expect=2).stderr

    counts = "".join(f"{word} {9999 - row}\n" for row, word in enumerate(german.words))
    (tmp_path / "counts.txt").write_text(counts, encoding="utf-8")
    cli("add", "sorted", tmp_path / "de.vec", "--counts", tmp_path / "counts.txt")
    assert cli("inspect", "sorted", "--json").json()["first_words"] == list(german.words[:10])
    plan = make_plan(
        {"en": None, "de": tmp_path / "de.vec"}, configure(), counts={"de": tmp_path / "counts.txt"}
    )
    assert plan.record.inputs["de"].words == 1500


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format": 2}', "Upgrade")])
def test_a_damaged_or_newer_run_says_so(cli, small_run, tmp_path, text, cause):
    shutil.copytree(small_run.path, tmp_path / "run")
    (tmp_path / "run/run.json").write_text(text, encoding="utf-8")
    assert cause in cli("status", tmp_path / "run", expect=2).stderr


def test_a_bad_verdict_follows_the_language_everywhere(cli, failed_run, shuffled, tmp_path):
    trained = cli("train", "es", f"it={shuffled}", "--no-rescue", "--set", "steps=9", expect=3)
    assert "DID NOT ALIGN" in trained.stdout
    run = failed_run.path
    assert cli("status", run, "--json", expect=3).json()["languages"]["it"]["aligned"] is False
    assert cli("evaluate", run, "--json", expect=3).json()["pairs"]["es-it"]["aligned"] is False
    asked = ["translate", run, "casa", "--from", "es", "--json", "--to"]
    assert cli(*asked, "it", expect=3).json()["casa"][0]["aligned"] is False
    assert cli(*asked, "pt").json()["casa"][0]["aligned"] is True
    cli("export", run, "--out", tmp_path, expect=3)
    assert sorted(path.name for path in tmp_path.glob("*.vec")) == ["es.vec", "pt.vec"]
    assert json.loads((tmp_path / "umwe-export.json").read_bytes())["not_aligned"] == ["it"]


def test_the_text_reports_show_the_scores(cli):
    mean = cli("evaluate", "demo", "--json").json()["mean_p1"]
    assert f"Mean P@1 over 30 pairs: {mean:.1f}" in cli("evaluate", "demo").stdout
    table = cli("compare", "demo", "demo-pivot", "--format", "latex").stdout
    assert rf"overall & \textbf{{{mean:.1f}}}" in table


def test_a_full_quota_is_a_full_disk_and_not_bad_input(monkeypatch, capsys):
    def write():
        raise OSError(errno.EDQUOT, "Disk quota exceeded", "out.vec")

    monkeypatch.setattr("umwe.cli.app", write)
    assert _run() == BROKE
    assert "The disk is full" in capsys.readouterr().err


def test_the_version_is_shown(cli):
    assert cli("--version").stdout == f"umwe {umwe.__version__}\n"
