"""The Data page's rarer inputs, without a browser."""

import pytest
from download_server import as_vec
from streamlit.testing.v1 import AppTest

import umwe
from umwe.data.bundled import APP
from umwe.data.vectors.writer import write_vec
from umwe.ui.common import rights
from umwe.ui.data import aligning, steps
from umwe.workspace.library import added, added_language, describe_vectors


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "127.0.0.1")
    monkeypatch.setattr(aligning, "warm_up", lambda: None)
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))

    def open_page(**query):
        app = AppTest.from_file(str(APP / "pages/Data.py"), default_timeout=120)
        app.query_params.update(query)
        return app.run()

    return open_page


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception and not app.error


def test_vectors_sorted_by_alphabet_wait_for_their_counts(opened, bundled, tmp_path):
    italian = bundled("it", 1300)
    rows = sorted(
        (row for row in range(1300) if italian.words[row].isalpha()), key=italian.words.__getitem__
    )
    write_vec(tmp_path / "it.vec", [italian.words[row] for row in rows], italian.vectors[rows])
    app = opened()
    app.file_uploader[0].upload("it.vec", (tmp_path / "it.vec").read_bytes()).run()
    assert "most frequent words first" in app.error[0].value
    counts = "".join(f"{italian.words[row]} {2000 - row}\n" for row in rows)
    app.file_uploader[1].upload("counts.txt", counts.encode()).run()
    press(app, "Add to the library")
    assert describe_vectors("it")["first_words"][0] == italian.words[min(rows)]


def test_files_of_several_kinds_are_added_one_after_another(opened, bundled, tmp_path):
    app = opened()
    app.file_uploader[0].upload("en-de.csv", b"English;German\nDog;Hund\nice cream;Eis\n")
    app.file_uploader[0].upload("italian.vec", as_vec(bundled("it", 1000), tmp_path))
    app.file_uploader[0].upload(
        "en-de-rated.txt", b"dog\tHund\t4\ndog\tEis\t0.5\nice\tEis\t3.5\n"
    ).run()
    for _ in range(3):
        press(app, "Add to the library")
    assert [*added("vectors"), *added("similarity")] == ["italian", "mine"]
    assert umwe.load_run("demo").evaluate("mine").pairs.loc["en-de", "coverage"] == 50


def test_vectors_that_another_tool_aligned_get_their_languages(small_run, opened, tmp_path):
    app = opened(have="result")
    files = small_run.export(tmp_path / "aligned", words=1500)
    for name, path in zip(("my-spanish.vec", "my-portuguese.vec"), files):
        app.file_uploader[0].upload(name, path.read_bytes())
    press(app.run(), "Import")
    assert umwe.load_run(app.query_params["run"]).languages == ["es", "pt"]


def test_a_refused_file_leaves_its_reason_and_no_progress_bar(opened):
    app = opened(have="text")
    app.file_uploader[0].upload("story.txt", b"The fox jumps over the lazy dog.\n" * 50).run()
    assert "too small" in app.error[0].value
    assert not app.get("progress")


def test_what_was_read_begins_with_words_and_not_with_punctuation(opened, bundled, tmp_path):
    app = opened()
    app.file_uploader[0].upload("es.vec", as_vec(bundled("es", 1000), tmp_path)).run()
    assert any("begins\\: de, la, y," in caption.value for caption in app.caption)


@pytest.mark.parametrize(("typed", "language"), [("Portug", "pt"), ("Ticinese", "Ticinese")])
def test_a_language_whose_name_was_half_typed_is_completed(
    opened, bundled, tmp_path, monkeypatch, typed, language
):
    # AppTest cannot type a new option into a select box.
    monkeypatch.setattr(steps.st, "selectbox", lambda *_, **__: typed)
    app = opened()
    app.file_uploader[0].upload("mine.vec", as_vec(bundled("pt", 1000), tmp_path)).run()
    press(app, "Add to the library")
    assert added_language("mine") == language
