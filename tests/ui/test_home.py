"""The Home page, in Chromium."""

import io
import re

import numpy as np
import pytest
from browsing import go_to, saved
from PIL import Image, ImageColor
from playwright.sync_api import expect

import umwe
from umwe.data.vectors.writer import write_vec
from umwe.figures.style import LANGUAGE_COLOURS
from umwe.ui.components import FOLDER

pytestmark = pytest.mark.browser


def translation(page, language):
    return page.locator(f"[data-language={language}] .word")


def test_the_languages_fly_together_by_themselves_and_a_word_is_translated_as_typed(tab):
    page = tab("Data")
    page.emulate_media(reduced_motion="no-preference")
    go_to(page, "Home")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()  # Nobody pressed Play.
    expect(translation(page, "de")).to_have_text("Haus")
    expect(page.get_by_text("fewer in Chinese and Japanese")).to_be_visible()
    expect(page.get_by_role("link", name="Bring your own")).to_be_in_viewport()
    timeline = page.get_by_role("slider", name="Moment of training")
    timeline.press("End")
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    canvas = page.locator(".st-key-flight canvas")
    together = canvas.screenshot()

    box = page.get_by_role("textbox", name="Type a word")
    box.fill("Water")
    expect(translation(page, "fr")).to_have_text("eau")
    assert canvas.screenshot() != together  # The word has its place on the map.
    box.fill("Regierung")  # Not English, but one of the run's languages.
    expect(translation(page, "en")).to_have_text("government")
    box.fill("governme")
    page.get_by_role("button", name="government", exact=True).click()
    expect(translation(page, "de")).to_have_text("Regierung")
    box.fill("**x** $a$ :red[<b>]")
    expect(page.get_by_text("**x** $a$ :red[<b>] is not among")).to_be_visible()
    box.fill("www.a.org -> :smile: b@c.org")
    unknown = page.locator(".st-key-dead-end-word strong")
    expect(unknown).to_have_text(re.compile(r"^www\W+a.org -\W*> :\W*smile: b\W+c.org$"))
    expect(unknown.get_by_role("link")).to_have_count(0)

    timeline.press("Home")
    expect(page.get_by_text("Adversarial training, step 1", exact=True)).to_be_visible()


def test_a_drawing_is_destroyed_only_when_it_has_left_the_page(browser):
    page = browser.new_page()
    destroyed = page.evaluate(
        """async (source) => {
          const { component } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
          let count = 0;
          const draw = component(class { update() {} destroy() { count += 1; } });
          const host = document.body.appendChild(document.createElement("div"));
          const parentElement = host.attachShadow({ mode: "open" });
          draw({ parentElement })(); // Streamlit cleans up after an update that was overtaken.
          const whileShown = count;
          const cleanUp = draw({ parentElement });
          host.remove();
          cleanUp();
          return [whileShown, count];
        }""",
        (FOLDER / "dom.js").read_text("utf-8"),
    )
    page.close()
    assert destroyed == [0, 1]


def test_changing_the_language_takes_the_word_along(tab):
    page = tab()
    box = page.get_by_role("textbox", name="Type a word")

    def translate_from(language):
        page.get_by_role("combobox", name="From").click()
        page.get_by_role("option", name=language).click()

    translate_from("German")
    expect(box).to_have_value("Haus")
    expect(translation(page, "en")).to_have_text("house")
    box.fill("Wasser")
    expect(translation(page, "en")).to_have_text("water")
    translate_from("French")
    expect(box).to_have_value("eau")


def test_a_users_words_stay_text_and_right_to_left_ones_keep_their_direction(
    tab, bundled, tmp_path
):
    english = bundled("en", 1200)
    renamed = {"house": "<img/src=x>", "water": "מים!"}
    write_vec(tmp_path / "he.vec", [renamed.get(x, x) for x in english.words], english.vectors)
    run = umwe.train(["en", f"he={tmp_path / 'he.vec'}"], max_vocab=1200, start="identical")
    page = tab(f"?run={run.path}")
    expect(translation(page, "he")).to_have_text("<img/src=x>")
    page.get_by_role("textbox", name="Type a word").fill("water")
    expect(translation(page, "he")).to_have_text("מים!")
    expect(translation(page, "he")).to_have_css("direction", "rtl")


@pytest.mark.parametrize(
    ("path", "button"),
    [("", "Save this view"), ("Train", "Save this view"), ("Learn?lesson=5", "↓ Save")],
)
def test_a_figure_that_plays_is_saved_with_its_languages_colours(tab, path, button):
    page = tab(path)
    expect(page.locator("canvas, .graph").first).to_be_visible()
    picture = np.asarray(Image.open(io.BytesIO(saved(page, button))).convert("RGB"), int)
    assert picture.shape[1] > 1400  # Twice as many pixels as on the screen.
    for language in ("de", "es"):
        distances = np.abs(picture - ImageColor.getrgb(LANGUAGE_COLOURS[language])).max(axis=2)
        assert (distances < 70).sum() > 200
