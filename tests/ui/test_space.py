"""The Space page in a real browser: the atlas in its three modes, two maps, and the replay."""

import io
import re
from itertools import combinations

import pandas as pd
from browsing import choose_run, saved, settle
from playwright.sync_api import expect

# Draws a map once more, and returns the box of each text that was written on it.
WRITTEN = """async canvas => {
    const context = canvas.getContext("2d"), boxes = [];
    context.fillText = (text, x, y) => {
        const size = Number(context.font.match(/([\\d.]+)px/)[1]);
        boxes.push({text, x, y, width: context.measureText(text).width, height: size});
        CanvasRenderingContext2D.prototype.fillText.call(context, text, x, y);
    };
    for (const key of ["ArrowLeft", "ArrowRight"]) {
        canvas.dispatchEvent(new KeyboardEvent("keydown", {key}));
    }
    await new Promise(requestAnimationFrame);
    delete context.fillText;
    return boxes;
}"""


def laid_out(page):
    """Wait until UMAP has replaced any first sketch, and return the page."""
    expect(page.locator(".pane canvas").first).to_have_attribute("aria-label", re.compile("A map"))
    expect(page.locator(".st-key-laying-out")).to_have_count(0, timeout=180_000)
    settle(page)
    return page


def open_atlas(tab, query="", **options):
    page = tab(f"Space?{query}", **options)
    page.emulate_media(reduced_motion="reduce")
    return laid_out(page)


def written(page, pane=0):
    """Return the labels on a map, after checking that none covers another."""
    boxes = page.locator(".pane canvas").nth(pane).evaluate(WRITTEN)
    for a, b in combinations(boxes, 2):
        assert (
            abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2
            or abs(a["y"] - b["y"]) >= (a["height"] + b["height"]) / 2
        ), (a, b)
    # A word may be spelled like one of its translations, which is written smaller.
    return {box["text"]: box for box in sorted(boxes, key=lambda box: box["height"])}


def find(page, text):
    page.get_by_role("combobox", name="Find a word").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def test_zooming_brings_out_words_and_then_translations_with_no_rerun(tab):
    page = open_atlas(tab)
    canvas, sent = page.locator(".pane canvas"), []
    box = canvas.bounding_box()
    assert box["width"] * box["height"] > 0.5 * 1366 * 768
    regions = written(page)
    assert sum(", " in text for text in regions) >= 15
    page.expose_function("noteSent", lambda: sent.append(1))
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { noteSent(); send.call(this, data); };
    }""")
    canvas.hover()
    for _ in range(3):
        page.mouse.wheel(0, -120)
    expect(canvas).not_to_have_attribute("aria-label", re.compile(", .*, .*, "))
    assert len(written(page).keys() - regions.keys()) > 40
    assert not sent

    find(page, "music")
    expect(page.locator("[data-language=de]")).to_contain_text("Musik")
    assert sent
    close = written(page)
    assert abs(close["music"]["x"] - box["width"] / 2) < 100
    assert {"Musik", "musique"} <= close.keys()
    meanings = [text for text, label in close.items() if label["height"] == 18]
    assert len(meanings) >= 3  # How many are near depends on the layout.
    assert len(close) > 3 * len(meanings)  # Each has its translations below it.

    canvas.click(position={axis: close[meanings[0]][axis] for axis in "xy"})
    expect(page.locator("[data-language=en]")).to_contain_text(meanings[0])
    assert saved(page, "Save this view").startswith(b"\x89PNG")


def test_a_lasso_and_a_list_fill_the_panel_and_an_unknown_word_leads_on(tab):
    page = open_atlas(tab, "section=Languages")
    panel = page.locator(".st-key-card-panel")
    expect(page.locator(".pane canvas")).to_have_attribute("aria-label", re.compile(r"of 1\d\d,"))
    page.keyboard.down("Shift")
    page.mouse.move(400, 400)
    page.mouse.down()
    for corner in [(460, 400), (460, 460), (400, 460)]:
        page.mouse.move(*corner)
    page.mouse.up()
    page.keyboard.up("Shift")
    expect(panel).to_contain_text("Selected")
    settle(page)
    rows = pd.read_csv(io.BytesIO(saved(page, "Download CSV")), keep_default_na=False)
    expect(panel).to_contain_text(f"{len(rows):,} words")
    assert rows.iloc[:, 1].nunique() >= 6

    find(page, "water, Hund, <b>zzz")
    expect(panel).to_contain_text("2 words")
    expect(panel).to_contain_text("b>zzz")
    find(page, "musik1")
    panel.get_by_role("button", name="music", exact=True).click()
    expect(page.locator("[data-language=fr]")).to_contain_text("musique")


def test_the_worst_region_leads_to_its_errors(tab):
    page = open_atlas(tab, "section=Errors")
    worst = page.locator(".st-key-worst-regions button").first
    share, name = worst.inner_text().split(" ", 1)
    expect(page.locator(".st-key-headline")).to_contain_text(f"{share} around {name}")
    assert f"{name.split(',')[0]} {share}" in written(page)
    worst.click()
    expect(page.locator(".st-key-card-panel")).to_contain_text("translations wrong")
    page.get_by_role("link", name="Review").click()
    expect(page).to_have_url(re.compile("Errors.*words="))
    expect(page.locator(".st-key-page")).to_contain_text(name)


def test_before_and_after_are_side_by_side_and_linked(tab):
    page = open_atlas(tab, "run=demo&beside_map=before+alignment&section=Languages")
    expect(page.locator(".st-key-headline")).to_contain_text("every language is an island")
    assert len({"English", "German", "French", "Spanish", "Italian"} & written(page).keys()) >= 4
    assert "German" not in written(page, 1)
    find(page, "water")
    for pane in (0, 1):
        width = page.locator(".pane canvas").nth(pane).bounding_box()["width"]
        assert abs(written(page, pane)["water"]["x"] - width / 2) < 100


def test_the_demo_has_six_languages_after_a_run_of_three(tab, failed_run):
    page = open_atlas(tab, f"run={failed_run.folder.path}&section=Languages")
    expect(page.locator(".legend button")).to_have_count(3)
    expect(page.locator(".st-key-headline")).to_contain_text("Italian did not align")
    assert "Italian" in written(page)  # Only an island gets its language's name.
    page.locator(".legend").get_by_role("button", name="Spanish").click()
    choose_run(page, "Joint (MAT+MPSR), 6")
    expect(laid_out(page).locator(".legend button")).to_have_count(6)
    expect(page.locator(".st-key-headline")).to_contain_text("all six languages")


def test_home_leads_to_the_replay_whose_curves_stay_under_a_cursor(tab):
    page = tab("?run=demo")
    page.get_by_role("link", name="Watch it form").click()
    replay = page.locator(".st-key-replay")
    timeline, losses = replay.get_by_role("slider"), replay.locator(".chart").last
    expect(timeline).to_be_in_viewport()
    expect(losses).to_be_in_viewport()

    def curves_and_cursor():
        curves = losses.locator("polyline.whole").evaluate_all(
            "lines => lines.map(line => line.getAttribute('points'))"
        )
        return curves, float(losses.locator("line.cursor").get_attribute("x1"))

    timeline.press("Home")
    expect(replay.locator(".phase")).to_contain_text("At the start")
    curves, start = curves_and_cursor()
    assert len(curves) == 2
    timeline.click(position={"x": timeline.bounding_box()["width"] / 4, "y": 5})
    expect(replay.locator(".phase")).to_contain_text("Adversarial training")
    clicked = curves_and_cursor()
    replay.get_by_role("button", name="Play").click()
    expect(replay.locator(".phase")).to_contain_text("Refinement")
    played = curves_and_cursor()
    assert curves == clicked[0] == played[0]
    assert start < clicked[1] < played[1]


def test_on_a_phone_the_map_is_in_view_and_a_swipe_scrolls(tab):
    page = open_atlas(tab, phone=True)
    canvas = page.locator(".pane canvas")
    expect(canvas).to_be_in_viewport(ratio=0.9)
    expect(canvas).to_have_css("touch-action", "pan-y")
    assert len(written(page)) >= 12
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") == 390
