"""The Train page, in Chromium."""

import re

import pytest
from browsing import go_to, serving, settle
from playwright.sync_api import expect

import umwe

pytestmark = pytest.mark.browser


def language(page, name):
    return page.locator(".st-key-languages button", has_text=name)


def press_train(page):
    page.locator(".st-key-start").get_by_role("button").click()


def set_seed(page, seed):
    page.get_by_role("button", name="Options").click()
    page.get_by_role("spinbutton", name="Seed").fill(str(seed))
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"seed: {seed}")).to_be_attached()
    page.keyboard.press("Escape")


def test_from_the_train_button_through_a_live_stage_to_a_translation(tab, server):
    page = tab("Train")
    press_train(page)
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    expect(page.locator(".chart polyline").first).to_be_attached()
    page.get_by_role("button", name="Zoom in").click()
    canvas = page.locator(".stage canvas").element_handle()
    timeline = page.get_by_role("slider", name="Moment of training")
    expect(timeline).not_to_have_attribute("max", timeline.get_attribute("max"))
    assert canvas.evaluate("canvas => canvas.isConnected && canvas.classList.contains('zoomed')")
    link = page.url
    page.close()  # Training goes on without the tab.

    run = umwe.load_run(server[1] / "runs" / re.search(r"run=([\w-]+)", link)[1]).wait()
    assert [verdict["aligned"] for verdict in run.status()["languages"].values()] == [True] * 6
    page = tab(link.rpartition("/")[2])
    expect(page.get_by_text("all six languages aligned")).to_be_visible()
    expect(page.get_by_role("row", name="German")).to_contain_text(re.compile(r"strong\d+ to \d+%"))
    timeline = page.get_by_role("slider", name="Moment of training")
    timeline.press("End")
    expect(page.locator(".watched .right").first).to_contain_text("Wasser")
    timeline.press("Home")
    expect(page.locator(".watched .wrong")).to_have_count(5)
    expect(page.locator(".steps .current")).to_contain_text("Adversarial training")
    expect(page.locator(".js-plotly-plot")).to_have_count(0)
    page.get_by_text("Diagnostics").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(5)
    go_to(page, "Home")
    expect(page.locator("[data-language=de] .word")).to_have_text("Haus")


def test_the_form_remembers_and_no_languages_is_a_message_and_no_run(tab, server):
    page = tab("Train?languages=es|pt")
    set_seed(page, 7)
    language(page, "Spanish").click()
    expect(page).to_have_url(re.compile("languages=pt$"))
    go_to(page, "Data")
    go_to(page, "Train")
    expect(page.get_by_text("seed: 7")).to_be_visible()
    expect(page.locator(".st-key-languages [data-selected]")).to_have_text(["Portuguese"])

    before = set(server[1].glob("runs/*"))
    language(page, "Portuguese").click()
    press_train(page)
    expect(page.get_by_text("Choose at least two languages")).to_be_in_viewport()
    assert set(server[1].glob("runs/*")) == before


def test_a_run_that_failed_gets_its_likely_cause_first_and_is_marked_when_overlaid(tab):
    with pytest.warns(umwe.NotAlignedWarning):
        short = umwe.train(["en", "de"], max_vocab=1000, rescue=False, settings={"steps": 50})
    page = tab(f"Train?run={short.path}")
    advice = page.locator(".st-key-dead-end-remedies")
    expect(advice).to_have_text(re.compile("^Adversarial training had only 50 steps"))
    expect(advice).not_to_contain_text("--")
    expect(advice.get_by_role("button").first).to_have_text("Train again with the usual steps")

    page = tab(f"Train?overlay={short.path}")
    expect(page.locator(".st-key-overlay-key")).to_contain_text(
        re.compile(r"Solid: Joint.*finished.*Dotted: .*failed to align", re.DOTALL)
    )


def test_a_students_run_is_still_listed_after_a_reload_and_for_nobody_else(installed, browser):
    def listed(context):
        page = context.new_page()
        page.goto(f"{url}/Data")
        page.locator(".st-key-run-control").get_by_role("button").click()
        expect(page.get_by_test_id("stRadioOption").first).to_be_visible()
        return page.get_by_test_id("stRadioOption").filter(has_text="class-").count()

    student, other = browser.new_context(), browser.new_context()
    with serving(installed, "--allow-training", "--name", "class.localhost") as local:
        url = local.replace("127.0.0.1", "class.localhost")  # By its public name, as a visitor.
        page = student.new_page()
        page.set_viewport_size({"width": 390, "height": 720})
        page.goto(f"{url}/Train")
        expect(page.get_by_text("A small run")).to_be_visible()
        controls = page.locator(".st-key-header").get_by_role("button").all()
        assert len({control.bounding_box()["y"] for control in controls}) == 1
        press_train(page)
        expect(page).to_have_url(re.compile("run=class-"))
        settle(page)
        page.close()
        run = umwe.load_run(next(installed.glob("home/class/class-*")))
        run.stop()
        assert (listed(student), listed(other)) == (1, 0)


def test_a_baseline_names_its_pivot_and_counts_the_maps_that_needed_the_fallback(tab):
    maps = umwe.load_run("demo-pivot").status()["maps"].values()
    rescued = sum(verdict["rescued"] for verdict in maps)
    said = f"It has 10 maps, to and from English; {rescued} needed the fallback."
    expect(tab("Train?run=demo-pivot").get_by_text(said)).to_be_visible()
