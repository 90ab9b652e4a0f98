import warnings

import pytest

import umwe
from umwe import InputError
from umwe.runs.examples import examples_notice
from umwe.runs.status import advice


@pytest.fixture(scope="module")
def text_run(texts):
    """One language comes straight from its text, and one through the library."""
    with warnings.catch_warnings(action="ignore"):
        umwe.add("text-b", texts / "b.txt")
    with pytest.warns(UserWarning, match="small text|skipped") as said:
        run = umwe.train({"a": texts / "a.txt", "b": "text-b"}, start="identical")
    assert sum("is a small text" in str(warning.message) for warning in said) == 2
    return run


def test_translate_shows_sentences_from_both_texts(text_run, texts, cli):
    command = "translate", text_run.path, "--from", "a", "--to", "b", "Water", "--details"
    best = cli(*command, "--json").json()["Water"][0]
    assert best["word"] == "water"
    for key, name in (("source_examples", "a.txt"), ("examples", "b.txt")):
        lines = (texts / name).read_text(encoding="utf-8").split("\n")
        assert len(best[key]) == 3
        assert all(line in lines and "water" in line.lower() for line in best[key])


def test_sentences_go_along_when_shared_or_exported_and_the_user_is_told(text_run, tmp_path):
    with pytest.warns(UserWarning, match="example sentences from the texts for a, b"):
        text_run.share()
    text_run.share(False)
    with pytest.warns(UserWarning, match="go along"):
        (archive,) = text_run.export(tmp_path, "zip")
    copy = umwe.import_run(archive, out=tmp_path / "copy")
    assert copy.examples("water", "b") == text_run.examples("water", "b") != []


def test_a_run_from_vectors_has_no_sentences():
    demo = umwe.load_run("demo")
    assert (demo.examples("water", "en"), examples_notice(demo.folder)) == ([], None)


def test_a_run_is_not_tested_on_the_identical_words_that_it_started_from(text_run):
    with pytest.raises(InputError, match="learned from every word"):
        text_run.evaluate("identical")


def test_after_a_failure_the_advice_is_about_the_texts(text_run):
    record = text_run.folder.record()
    failed = record.languages["b"].model_copy(update={"aligned": False, "cause": "chance"})
    record = record.model_copy(update={"languages": record.languages | {"b": failed}})
    assert "about the same things" in advice(record)[0]
