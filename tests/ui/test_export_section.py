import pytest
from browsing import saved
from streamlit.testing.v1 import AppTest

import umwe
from umwe.data.bundled import APP
from umwe.ui.common import rights


@pytest.mark.browser
def test_the_first_export_on_offer_is_a_backup_that_imports(tab, tmp_path):
    page = tab("Data?section=Export&run=demo-pivot")
    (tmp_path / "download.zip").write_bytes(saved(page, "Download the run"))
    run = umwe.import_run(tmp_path / "download.zip", out=tmp_path / "run")
    assert run.status()["id"] == umwe.load_run("demo-pivot").status()["id"]


@pytest.mark.parametrize(
    ("query", "written"),
    [({}, "world.zip"), ({"format": "bin", "one_pair": "1", "space": "de"}, "en.bin")],
)
def test_an_export_goes_to_a_folder(tmp_path, monkeypatch, query, written):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "127.0.0.1")
    app = AppTest.from_file(str(APP / "pages/Data.py"), default_timeout=120)
    app.query_params.update({"section": "Export"} | query)
    app.run()
    next(box for box in app.text_input if "folder on" in box.label).set_value(str(tmp_path)).run()
    next(button for button in app.button if button.label == "Export").click().run()
    assert not app.exception
    assert written in app.success[0].value.replace("\\", "")
    assert (tmp_path / written).is_file()
