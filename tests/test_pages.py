"""Each page alone, as a deep link runs it."""

import pytest
from streamlit.testing.v1 import AppTest

from umwe.core.config import configure
from umwe.data.bundled import APP
from umwe.runs.status import cost_notice
from umwe.ui import rights


def opened(page, **query):
    app = AppTest.from_file(str(APP / page), default_timeout=120)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


@pytest.fixture(autouse=True)
def on_this_machine(monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "127.0.0.1")


@pytest.mark.parametrize(
    "page", ["app.py", "pages/Train.py", "pages/Translate.py", "pages/Compare.py"]
)
def test_a_page_opens_filled_in_even_from_a_mangled_link(page):
    for query in ({}, {"run": "../\0no", "from": "xx", "section": "?", "finish": "1"}):
        app = opened(page, **query)
        assert app.dataframe or app.get("plotly_chart")
        assert not app.error


@pytest.mark.parametrize("section", ["Difference", "Frequency", "Cost", "Published"])
def test_each_section_of_compare_shows_something(section):
    app = opened("pages/Compare.py", section=section, pair="de-fr")
    assert app.dataframe or app.get("plotly_chart")
    assert not app.error


def test_table_2_appears_with_similarity_data(data):
    query = {"section": "Similarity", "similarity": str(data / "muse"), "runs": "demo|demo-pivot"}
    across, within = (table.value for table in opened("pages/Compare.py", **query).dataframe)
    assert across.loc["average", ["demo", "demo-pivot"]].min() > 0.6
    assert "questions-words" in set(within["set"])


def test_a_failed_language_is_never_shown_as_translated(failed_run):
    app = opened("pages/Translate.py", run=failed_run.name, word="agua", **{"from": "es"})
    assert "Did not align: Italian" in app.error[0].value
    assert [title.value for title in app.subheader] == [":red[not aligned]", "água"]
    app = opened("pages/Train.py", run=failed_run.name, overlay="demo|demo-direct")
    assert "Try again from a dictionary" in [button.label for button in app.button]


def test_a_visitor_gets_no_training_and_no_other_runs(small_run, monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "0.0.0.0")
    app = opened("pages/Train.py", run=str(small_run.path))
    assert not app.button
    assert all(name.startswith("demo") for name in app.selectbox(key="run").options)


@pytest.mark.parametrize(
    ("address", "headers", "full"),
    [
        ("127.0.0.1", {"Host": "localhost:8501"}, True),
        ("::1", {"Host": "[::1]:8501"}, True),
        (None, {"Host": "localhost:8501"}, False),
        ("0.0.0.0", {"Host": "localhost:8501"}, False),
        ("127.0.0.1", {"Host": "localhost.example.org"}, False),
        ("127.0.0.1", {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", {"Origin": "http://localhost"}, False),
    ],
)
def test_full_rights_need_loopback_all_the_way(address, headers, full):
    assert rights.decide(address, headers) is full


def test_long_runs_are_announced():
    assert " h " in cost_notice(configure(preset="paper"), 6, gpu=False)
    assert "72 maps" in cost_notice(configure(method="direct"), 9, gpu=False)
    assert cost_notice(configure(method="direct"), 8, gpu=False) is None
