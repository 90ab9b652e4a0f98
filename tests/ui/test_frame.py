"""The header and the one selection that all pages share, in Chromium."""

import json
import re
import shutil

import pytest
from browsing import choose_run, go_to, settle
from playwright.sync_api import expect

from umwe.runs.finding import demo_run

pytestmark = pytest.mark.browser


def run_control(page):
    return page.locator(".st-key-run-control")


def test_links_carry_the_latest_run_and_word(tab):
    page = tab("?run=demo")
    choose_run(page, "Direct")
    choose_run(page, "Pivot")
    page.get_by_role("textbox", name="Type a word").fill("water")
    expect(page).to_have_url(re.compile("word=water"))
    expect(page.get_by_role("link", name="Data", exact=True)).to_have_attribute(
        "href", re.compile("word=water")
    )
    go_to(page, "Learn")
    go_to(page, "Translate")
    expect(run_control(page)).to_contain_text("Pivot")
    expect(page.locator(".st-key-word input")).to_have_value("water")


def test_a_chosen_dictionary_stays_and_stays_in_view(tab, tmp_path):
    (folder := tmp_path / "my-words").mkdir()
    (folder / "en-de.txt").write_text("dog hund\nwater wasser\n", "utf-8")
    page = tab("Data")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("textbox", name="Or a folder of dictionaries").fill(str(folder))
    page.keyboard.press("Enter")
    in_view = page.get_by_role("button", name="Test dictionary: my-words")
    expect(in_view).to_be_visible()
    page.keyboard.press("Escape")
    go_to(page, "Translate")
    go_to(page, "Data")
    expect(in_view).to_be_in_viewport()
    in_view.click()
    expect(page).not_to_have_url(re.compile("dictionaries"))


def test_back_returns_to_the_last_section_and_undoes_a_whole_word(tab):
    page = tab("Translate")
    sections = page.locator(".st-key-section").get_by_role("radio")
    sections.nth(1).click()
    expect(page).to_have_url(re.compile("section="))
    page.go_back()
    expect(sections.first).to_be_checked()

    go_to(page, "Home")
    box = page.get_by_role("textbox", name="Type a word")
    for typed in ("kin", "king"):
        box.fill(typed)
        expect(page).to_have_url(re.compile(f"word={typed}$"))
    page.go_back()
    expect(box).to_have_value("house")


def test_a_filter_stays_on_its_page(tab):
    page = tab("Translate?containing=hund&from=de&to=en")
    go_to(page, "Errors")
    assert page.url.endswith("/Errors?from=de&to=en")
    assert all(box.input_value() != "hund" for box in page.get_by_role("textbox").all())
    go_to(page, "Translate")
    assert "containing=hund" in page.url


def test_a_link_from_the_last_release_opens_what_it_showed(tab):
    page = tab("Translate?run=demo-pivot&finish=orthogonal&retrieval=csls&dictionaries=&from=de")
    expect(run_control(page)).to_contain_text("Pivot")
    expect(page.locator(".st-key-changed-settings").get_by_role("button")).to_have_text(
        [re.compile("Last step: rotation only")]
    )


def test_an_opened_folder_is_listed_first_even_after_a_reload(tab, tmp_path):
    folder = shutil.copytree(demo_run("demo").path, tmp_path / "from-the-server")
    page = tab("Data")
    run_control(page).get_by_role("button").click()
    page.get_by_role("textbox", name="Or open a run's folder").fill(str(folder))
    page.keyboard.press("Enter")
    expect(run_control(page)).to_contain_text("from-the-server")

    page = tab("Data")
    run_control(page).get_by_role("button").click()
    listed = page.get_by_test_id("stRadioOption").filter(has_text=re.compile("from-the|languages"))
    expect(listed.first).to_have_text("from-the-server")


def test_a_failed_run_leads_somewhere_on_every_page_that_needs_its_maps(tab, tmp_path):
    record = json.loads(demo_run("demo").record_file.read_bytes())
    (folder := tmp_path / "crashed").mkdir()
    failure = {"state": "failed", "error": "The disk is full.", "languages": {}}
    (folder / "run.json").write_text(json.dumps(record | failure), "utf-8")
    page = tab(f"?run={folder}")
    next_step = page.get_by_role("link", name="See why, and resume it")
    for name in ("Home", "Translate", "Errors"):
        go_to(page, name)
        expect(next_step).to_be_in_viewport()
    next_step.click()
    expect(page.get_by_text("The disk is full.")).to_be_visible()
    expect(page.get_by_role("button", name="Resume")).to_be_in_viewport()


def test_on_a_phone_the_menu_is_one_row_and_nothing_is_too_wide(tab):
    page = tab("", phone=True)
    links = page.locator(".st-key-header a")
    expect(links).to_have_count(8)
    expect(page.locator("[data-language=de]")).to_be_in_viewport()
    settle(page)
    boxes = [link.bounding_box() for link in links.all()]
    assert len({box["y"] for box in boxes}) == 1
    assert boxes[-1]["x"] + boxes[-1]["width"] <= 390
    go_to(page, "Train")
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
