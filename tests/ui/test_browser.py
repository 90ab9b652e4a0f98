"""The app as a user meets it: installed from the wheel, in Chromium."""

import io
import re

import pandas as pd
import pytest
from browsing import saved, serving, settle
from playwright.sync_api import expect

import umwe

pytestmark = pytest.mark.browser


def test_search_lasso_replay_and_saving(server, browser):
    page = browser.new_page(viewport={"width": 1280, "height": 1500})
    page.goto(f"{server[0]}/Space")
    plot = page.locator(".st-key-map-0 .js-plotly-plot")
    expect(page.locator(".st-key-replay .slider-container")).to_be_attached()
    settle(page)
    box = plot.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    whole = plot.evaluate("plot => plot.layout.xaxis.range")
    page.mouse.wheel(0, -200)
    page.wait_for_timeout(1000)
    zoomed = plot.evaluate("plot => plot.layout.xaxis.range")
    page.mouse.move(x - 120, y - 120)
    page.mouse.down()
    for dx, dy in [(120, -120), (120, 120), (-120, 120)]:
        page.mouse.move(x + dx, y + dy, steps=4)
    page.mouse.up()
    expect(page.get_by_text(re.compile(r"\d+ selected"))).to_be_visible()
    settle(page)
    assert plot.evaluate("plot => plot.layout.xaxis.range") == zoomed != whole
    assert pd.read_csv(io.BytesIO(saved(page, "These words as CSV")))["cosine"].mean() > 0.4
    page.get_by_role("button", name="Save figure").first.click()
    assert saved(page, "Save PNG").startswith(b"\x89PNG")
    assert b"fast preset" in saved(page, "Save SVG")
    assert b"Plotly.newPlot" in saved(page, "Save HTML")
    page.keyboard.press("Escape")

    page.get_by_role("textbox", name="Find a word").fill("Umbrella")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Neighbours in every language")).to_be_visible()
    expect(plot.locator(".annotation-text", has_text="umbrella")).to_be_visible()

    replay = page.locator(".st-key-replay .js-plotly-plot")
    first = replay.evaluate("plot => plot.data[2].x")
    replay.get_by_text("Play").click(force=True)
    expect(replay.locator(".slider-group > .slider-label")).to_have_text("MPSR, round 4")
    assert replay.evaluate("plot => plot.data[2].x") != first
    page.close()


def test_find_the_commonest_cause_label_five_errors_restart_and_export_them(installed, browser):
    errors = umwe.load_run("demo").errors("de", "en")
    commonest = errors.summary().index[0]
    page = browser.new_page(viewport={"width": 1280, "height": 1200})
    words = errors.wrong.query("cause == @commonest")["word"][:5].tolist()
    with serving(installed) as url:
        page.goto(f"{url}/Errors?from=de&to=en")
        count = errors.summary()["count"].max()
        expect(page.locator(".st-key-causes .bartext").first).to_contain_text(f"{count:,}")
        settle(page)
        page.locator(".st-key-causes .bars .point").first.click(force=True)
        expect(page).to_have_url(re.compile("cause=" + commonest.replace(" ", r"\+")))
        for word in words:
            settle(page)
            page.get_by_role("button", name="Next").click()
            expect(page.get_by_role("heading", name=f"{word} →")).to_be_visible()
            settle(page)
            page.get_by_role("textbox", name="Note").fill(f"={word}")
            page.keyboard.press("Enter")
        settle(page)
        page.get_by_text("The prediction is in fact right").click()
        expect(page.get_by_text("1 marked right")).to_be_visible()
    with serving(installed) as url:
        page.goto(f"{url}/Errors?section=Labels")
        labels = pd.read_csv(io.BytesIO(saved(page, "Export the labels")))
    assert labels["note"].tolist() == [f"'={word}" for word in words]
    assert labels["in_fact_right"].tolist() == [False] * 4 + [True]
    page.close()
