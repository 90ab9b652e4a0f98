"""Each page alone, as a deep link runs it."""

import re
from concurrent.futures import Future

import pytest
from monkey import wander
from streamlit.testing.v1 import AppTest

import umwe
from umwe.analysis.view import View
from umwe.core.settings.config import configure
from umwe.data.bundled import APP
from umwe.data.vectors.writer import write_vec
from umwe.runs.finding import demo_run
from umwe.runs.starting import classroom
from umwe.runs.status import cost_notice
from umwe.ui.common import rights
from umwe.ui.common.frame import PAGES
from umwe.ui.errors import examining
from umwe.ui.train import form as train_form


def opened(page, **query):
    app = AppTest.from_file(str(APP / page), default_timeout=120)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


@pytest.fixture(autouse=True)
def on_this_machine(monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "127.0.0.1")


@pytest.mark.parametrize("page", PAGES.values())
def test_a_page_opens_filled_in_even_from_a_mangled_link(page):
    for query in ({}, {"run": "../\0no", "from": "xx", "section": "?", "finish": "1"}):
        app = opened(page, **query)
        components = app.get("bidi_component")[1:]  # The first is the frame's.
        assert app.dataframe or app.get("plotly_chart") or components or app.file_uploader
        assert not app.error


SECTIONS = {
    "Compare": ["Who wins", "By frequency", "Paper's tables"],
    "Translate": ["Analogy", "List", "Dictionary"],
    "Errors": ["Causes", "All words"],
    "Data": ["Library"],
}


@pytest.mark.parametrize(("page", "section"), [(p, s) for p in SECTIONS for s in SECTIONS[p]])
def test_each_section_shows_something(page, section):
    app = opened(PAGES[page], section=section, pair="de-fr")
    assert app.button_group[0].value == section
    assert app.dataframe or app.get("plotly_chart")
    assert not app.error


def test_random_clicks_raise_nothing(small_run, failed_run):
    assert len(list(wander([small_run.name, failed_run.name], 128, seed=0))) == 128


def test_a_parallel_file_can_be_uploaded():
    app = opened("pages/Compare.py", section="Sentences", runs="demo")
    text = "The dog drinks water.\tDer Hund trinkt Wasser.\nThe king sings.\tDer König singt."
    app.file_uploader[0].upload("../pairs.tsv", text.encode()).run()
    assert app.dataframe[0].value.loc[0, ["run", "P@1", "sentences"]].tolist() == [
        "demo",
        "100.0",
        2,
    ]


def test_a_run_is_queued_with_its_baselines(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    plans = []
    monkeypatch.setattr(train_form, "launch", lambda queue: plans.extend(queue) or demo_run("demo"))
    app = opened("pages/Train.py", languages="es|pt")
    next(box for box in app.checkbox if "baselines" in box.label).check()
    app.button(key="start").click().run()
    assert [plan.record.config.method for plan in plans] == [
        "mat-mpsr",
        "pivot",
        "direct",
        "supervised",
    ]


def test_added_vectors_are_trained_beside_the_bundled_ones_of_their_language(
    bundled, tmp_path, monkeypatch
):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    spanish, plans = bundled("es", 1200), []
    write_vec(tmp_path / "wiki.es.vec", spanish.words, spanish.vectors)
    umwe.add("wiki.es", tmp_path / "wiki.es.vec")
    monkeypatch.setattr(train_form, "launch", lambda queue: plans.extend(queue) or demo_run("demo"))
    opened("pages/Train.py", languages="es|es=wiki.es").button(key="start").click().run()
    inputs = plans[0].record.inputs
    assert list(inputs) == ["es", "es_2"] and inputs["es_2"].words == 1200


def test_the_published_table_has_each_pair_beside_the_measured_one():
    app = opened("pages/Compare.py", section="Paper's tables", runs="")
    measured, published = (table.value["pair"].tolist() for table in app.dataframe)
    assert published[3:] == measured[3:33]


def test_a_short_dictionary_is_reported_by_its_count(tmp_path):
    (tmp_path / "en-de.txt").write_text("water wasser\nmusic musik\n", "utf-8")
    app = opened("pages/Errors.py", dictionaries=str(tmp_path))
    assert app.title[0].value == "How good is English to German?"
    assert any("**2 of 2** words match" in text.value for text in app.markdown)


def test_a_group_is_queued_from_the_form(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    plans = []
    monkeypatch.setattr(train_form, "launch", lambda queue: plans.extend(queue) or demo_run("demo"))
    app = opened("pages/Train.py", languages="es|pt")
    app.text_input(key="train  Several seeds").set_value("0-1")
    app.text_input(key="train  Sweep a setting").set_value("steps=50,99")
    app.button(key="start").click().run()
    records = [plan.record for plan in plans]
    assert [(x.config.recipe.steps, x.config.seed) for x in records] == [
        (50, 0),
        (50, 1),
        (99, 0),
        (99, 1),
    ]
    assert {record.group.name for record in records} == {"group-1"}


def test_table_2_appears_with_similarity_data(data):
    query = {"section": "Similarity", "similarity": str(data / "muse"), "runs": "demo|demo-pivot"}
    app = opened("pages/Compare.py", **query)
    app.session_state["within"] = True
    across, within, published = (table.value for table in app.run().dataframe)
    assert across.iloc[-1][["Joint (demo)", "Pivot (demo-pivot)"]].astype(float).min() > 0.6
    assert "questions-words" in set(within["set"])
    assert published.iloc[-1]["Joint (MAT+MPSR)"] == "0.704"


def test_a_failed_language_is_never_shown_as_translated(failed_run):
    app = opened("pages/Translate.py", run=failed_run.name, word="agua", **{"from": "es"})
    assert any("**Italian** did not align" in text.value for text in app.markdown)
    shown = " ".join(component.proto.json for component in app.get("bidi_component"))
    assert re.findall('"word": "([^"]*)", "note"', shown) == ["\\u2014", "\\u00e1gua"]


def test_a_visitor_gets_no_training_and_no_other_runs(small_run, monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "0.0.0.0")
    app = opened("pages/Train.py", run=str(small_run.path))
    assert not app.button
    assert all(label.endswith("languages") for label in app.radio(key="run").options)


def test_a_visitor_sees_what_is_shared_and_labels_it_for_the_visit_only(
    small_run, tmp_path, monkeypatch
):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "0.0.0.0")
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    small_run.share()
    for page in PAGES.values():
        app = opened(page, run=small_run.name, dictionaries=str(tmp_path), projection="PCA")
        texts = [
            x.value
            for kind in ("markdown", "caption", "info", "warning", "error")
            for x in app.get(kind)
        ]
        assert tmp_path.parent.name not in " ".join(texts).replace("\\", "")
        assert not any("path" in box.label or box.key == "dictionaries" for box in app.text_input)
    app = opened("pages/Errors.py", run=small_run.name)
    first = small_run.errors("es", "pt").sample(1).iloc[0]
    own = app.session_state[f"labels of {small_run.folder.record().id}"]
    own.change("es-pt", first["word"], first["prediction"], verdict="right")
    app.button_group[0].set_value("Your labels").run()
    assert "**1 right**" in " ".join(text.value for text in app.markdown)
    assert not any("Retrain" in button.label for button in app.button)
    assert not (tmp_path / "labels").exists()


def test_a_large_run_shows_provisional_errors_first_and_says_so(small_run, monkeypatch):
    monkeypatch.setattr(View, "provisional", lambda view: View(view.folder, limit=1500))
    whole = Future()
    monkeypatch.setattr(examining, "_examine_in_background", lambda *_: whole)
    monkeypatch.setattr(examining, "is_examined", lambda *_: False)  # By an earlier test.
    app = opened("pages/Errors.py", run=str(small_run.path))
    notice = "Provisional] This looks at only 1,500 of the 4,000 words"
    assert any(notice in caption.value for caption in app.caption)
    whole.set_result(None)
    app.run()
    assert not any("Provisional" in caption.value for caption in app.caption)
    p1 = small_run.errors("es", "pt").scores()["p1"]
    assert any(f"**{p1:.0f} in 100**" in text.value for text in app.markdown)


def test_the_host_can_allow_small_runs_which_are_capped(tmp_path, monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "0.0.0.0")
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    monkeypatch.setenv(rights.CLASS_TRAINING, "1")
    app = opened("pages/Train.py")
    app.button(key="start").click().run()
    (run,) = classroom.class_runs()
    monkeypatch.setattr(classroom, "MOST_ACTIVE", 1)
    with pytest.raises(umwe.InputError, match="queue"):
        classroom.make_room()
    run.request_stop()
    assert (app.radio(key="run").value, run.record().config.max_vocab) == (run.name, 4000)
    with pytest.raises(umwe.InputError, match="bundled"):
        classroom.plan_small(["es", "x=secret.vec"], 100, 0, True)


def test_long_runs_are_announced():
    assert " h " in cost_notice(configure(preset="paper"), 6, gpu=False)
    assert "72 maps" in cost_notice(configure(method="direct"), 9, gpu=False)
    assert cost_notice(configure(method="direct"), 8, gpu=False) is None


ENTRIES = {"agua": "governo", "ornitorrinco": "casa", "agua fría": "água gelada"}


@pytest.fixture
def corrected(small_run, tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    for word, translation in ENTRIES.items():
        small_run.correct(word, translation, "es", "pt")
    return str(small_run.path)


@pytest.mark.parametrize("word", ENTRIES)
def test_a_word_known_or_not_gets_its_entry_first(corrected, word):
    best = opened("pages/Translate.py", run=corrected, word=word).dataframe[0].value.iloc[0]
    assert (best["translation"], best["entry"]) == (ENTRIES[word], "corrected")


def test_a_list_and_the_dictionary_have_the_entries(corrected):
    listed = opened("pages/Translate.py", run=corrected, section="List", list="\n".join(ENTRIES))
    table = listed.dataframe[0].value
    assert table["translation"].tolist() == list(ENTRIES.values())
    assert set(table["note"]) == {"corrected by you"}
    table = opened("pages/Translate.py", run=corrected, section="Dictionary").dataframe[0].value
    marked = table[table["entry"] != ""]
    assert dict(zip(marked["word"], marked["translation"])) == ENTRIES
