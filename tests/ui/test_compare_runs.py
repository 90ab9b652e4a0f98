"""What the Compare page does with a large run, and how it words a result."""

from streamlit.testing.v1 import AppTest

import umwe
from umwe.analysis.view import View
from umwe.data.bundled import APP
from umwe.ui.common import rights
from umwe.ui.compare import overview
from umwe.ui.compare.finding import finding


def test_a_large_run_is_shown_provisionally_and_then_in_full(small_run, monkeypatch):
    def frequent(view):
        return View(view.folder, view.stage, limit=1500)

    shown = []
    monkeypatch.setattr(rights.st, "get_option", lambda name: "127.0.0.1")
    monkeypatch.setattr(View, "frequent", frequent)
    monkeypatch.setattr(View, "provisional", frequent)
    monkeypatch.setattr(overview, "_show_standings", lambda _, comparison: shown.append(comparison))
    app = AppTest.from_file(str(APP / "pages/Compare.py"), default_timeout=120)
    app.query_params.update(run=small_run.name, runs="")
    assert not app.run().exception
    assert [comparison.view_of(small_run.name).limit for comparison in shown] == [1500, None]
    assert ["Provisional" in overview.describe(each)[0] for each in shown] == [True, False]
    assert not app.info


def test_the_finding_is_as_frank_about_a_loss_as_about_a_win():
    win, loss = umwe.compare(["demo", "demo-pivot"]), umwe.compare(["demo-pivot", "demo"])
    assert finding(win, None).startswith("Joint training **beats going through English by")
    assert finding(loss, None).startswith("Going through English **trails joint training by")
    assert "depends" not in finding(win, win)


def test_a_gap_that_another_seed_could_close_is_a_tie(monkeypatch):
    win, loss = umwe.compare(["demo", "demo-pivot"]), umwe.compare(["demo-pivot", "demo"])
    gap = win.summary("demo", "demo-pivot")["difference"].iloc[0]
    monkeypatch.setattr("umwe.ui.compare.finding.SMALL_GAP", gap + 0.1)
    assert "ties with" in finding(win, None) and "ties with" in finding(loss, None)
