"""The Compare page, in Chromium."""

import io
import re
import shutil
import subprocess

import pandas as pd
import pytest
from browsing import saved, settle
from PIL import Image
from playwright.sync_api import expect

import umwe
from umwe.core.settings.methods import METHODS

pytestmark = pytest.mark.browser


def finding(page):
    return page.locator(".st-key-finding")


def rows(page):
    return page.locator(".st-key-dots [role=row]")


def colours(page):
    listed = "rows => rows.map(r => [r.dataset.entry, r.style.getPropertyValue('--colour')])"
    return dict(rows(page).evaluate_all(listed))


def test_the_first_screen_says_who_won_and_a_download_holds_the_rows_shown(tab):
    page = tab("Compare")
    expect(page.get_by_role("heading", level=1)).to_contain_text("all languages at once?")
    gain = umwe.compare(["demo", "demo-pivot"]).summary("demo", "demo-pivot")["difference"].iloc[0]
    expect(finding(page)).to_contain_text(f"beats going through English by {gain:.1f}")
    expect(finding(page)).to_contain_text("depends on the last step: with rotation only")
    expect(rows(page)).to_have_count(4)
    expect(page.locator("[data-pair=pt-it]")).to_be_in_viewport(ratio=1)

    page.locator("[data-pair=de-fr]").click()
    expect(page).to_have_url(re.compile("pair=de-fr"))
    expect(page.get_by_text("German to French: who gets")).to_be_in_viewport()
    settle(page)
    only_pivot = page.get_by_role("radio", name="only Pivot")
    only_pivot.click()
    expect(page).to_have_url(re.compile("outcome=only.B"))
    settle(page)
    words = pd.read_csv(io.BytesIO(saved(page, "Download CSV")), keep_default_na=False)
    assert len(words) == int(re.search(r"\((\d+)\)", only_pivot.inner_text())[1])
    answers = words["the dictionary"].str.split(", ")
    assert all(said in right for said, right in zip(words["Pivot (demo-pivot)"], answers))
    assert "Pivot's English" in words


def test_a_method_keeps_its_colour_whatever_the_order(tab):
    page = tab("Compare?run=demo-direct&runs=demo-pivot|demo&section=Cost", phone=True)
    expect(rows(page)).to_have_count(3)
    methods = {"demo-direct": "direct", "demo-pivot": "pivot", "demo": "mat-mpsr"}
    assert colours(page) == {run: METHODS[method].colour for run, method in methods.items()}
    assert page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390


def test_a_figure_is_saved_one_column_wide_in_each_format(tab, tmp_path):
    page = tab("Compare?runs=demo-pivot")
    page.get_by_role("button", name="Save figure").first.click()
    with Image.open(io.BytesIO(saved(page, "Save PNG"))) as png:
        assert png.width / png.info["dpi"][0] * 2.54 == pytest.approx(7.7, abs=0.02)
    settle(page)
    svg = saved(page, "Save SVG").decode()
    assert 'width="218.25pt"' in svg
    assert "fast preset" in svg
    settle(page)
    (pdf := tmp_path / "figure.pdf").write_bytes(saved(page, "Save PDF"))
    if shutil.which("pdftotext"):
        assert b"Pivot" in subprocess.check_output(["pdftotext", pdf, "-"])
    width = float(re.search(rb"/MediaBox \[0 0 ([\d.]+)", pdf.read_bytes())[1])
    assert width / 72 * 2.54 == pytest.approx(7.7, abs=0.02)


def test_a_run_of_my_own_gets_its_own_baselines_by_one_button(tab, server, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(server[1]))
    options = {"max_vocab": 1500, "start": "identical", "seed": 3}
    mine = umwe.train(["es", "pt"], **options).rename("compared")
    page = tab("Compare?run=compared&runs=demo")
    expect(page.get_by_text("cannot be ranked")).to_be_visible()
    expect(finding(page)).to_contain_text("nothing yet to compare with")
    expect(rows(page)).to_have_count(1)

    page.get_by_role("button", name="Train the baselines").click()
    expect(rows(page)).to_have_count(3, timeout=240_000)
    expect(page.get_by_role("button", name="Train the baselines")).to_have_count(0)
    own = mine.folder.record()
    for name in colours(page):
        record = umwe.load_run(name).folder.record()
        assert (record.inputs, record.config.seed) == (own.inputs, 3)
        umwe.load_run(name).delete()


def test_languages_with_no_dictionary_lead_somewhere(tab, small_run, tmp_path):
    (tmp_path / "en-de.txt").write_text("dog hund\n", "utf-8")
    page = tab(f"Compare?run={small_run.path}&dictionaries={tmp_path}")
    expect(page.get_by_role("heading", level=1)).to_have_text("How good is this run?")
    expect(page.get_by_role("link", name="Add a dictionary")).to_be_visible()
    expect(page.get_by_role("button", name="Train the baselines")).to_be_visible()
    page.get_by_role("button", name="Score on words that are spelled alike").click()
    expect(rows(page).first).to_be_visible()


def test_a_failed_run_is_marked_as_failed(tab, failed_run):
    page = tab(f"Compare?run={failed_run.path}")
    expect(finding(page)).to_contain_text("failed to align")
    expect(rows(page).first).to_contain_text("failed to align")
