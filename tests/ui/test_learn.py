"""The lessons in a real browser: each figure answers at once, with no rerun, on a phone too."""

import re
from itertools import combinations

from browsing import settle
from playwright.sync_api import expect

from umwe.data.display import is_content_word

# Notes each label that is written on a canvas, by its text, as [left, top, right, bottom].
NOTE_LABELS = """() => {
  window.labels = {};
  const write = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const half = this.measureText(text).width / 2;
    window.labels[text] = [x - half, y - 6, x + half, y + 6];
    write.call(this, text, x, y);
  };
}"""
# The share of a canvas's pixels that are clearly tinted.
TINTED = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((alpha, index) => index % 4 === 3 && alpha > 40).length / (data.length / 4);
}"""


def next_lesson(page, number):
    page.get_by_role("button", name="Next").click()
    expect(page.locator(f".st-key-figure-{number} h2").first).to_be_visible()
    settle(page)


def set_slider(page, value):
    page.get_by_role("slider").fill(str(value))


def test_the_first_five_lessons_can_be_handled_in_the_chosen_pair(tab):
    page = tab("Learn?from=es&to=fr")
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)

    # 1: dragging a quarter of the way round turns the cloud by as much.
    distance, box = page.locator(".readout strong"), page.locator("canvas").bounding_box()
    x, y, start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, distance.inner_text()
    page.mouse.move(x + 120, y)
    page.mouse.down()
    page.mouse.move(x, y - 120, steps=3)
    page.mouse.up()
    assert abs(int(page.get_by_role("slider").input_value()) - 90) <= 2
    assert float(distance.inner_text()) < float(start)
    page.get_by_role("button", name="Find the best turn").click()
    expect(page.get_by_text("No turn fits better")).to_be_visible()

    for language in ("German", "French"):  # Another language starts the figure afresh.
        page.get_by_role("combobox", name="Into").click()
        page.get_by_role("option", name=language).click()
        expect(page.locator(".legend")).to_contain_text(language)
        expect(page.get_by_role("slider")).to_have_value("0")

    # 2: Step lights each line in turn, Play and Pause work, and the field can be seen.
    next_lesson(page, 2)
    expect(page.get_by_text("turned Spanish words")).to_be_visible()
    lit = page.locator(".algorithm [aria-current]")
    for line in ("gradient", "follow their arrows", "pure turn", "learns to say"):
        page.get_by_role("button", name="Step").click()
        expect(lit).to_contain_text(line)
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".caption")).not_to_contain_text("Step 2,")
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    set_slider(page, 25)
    assert page.locator("canvas").evaluate(TINTED) > 0.4
    set_slider(page, 119)
    expect(page.locator(".readout")).to_contain_text(re.compile(r"^\d° from the right turn"))

    # 3: the watched words are content words, and more of them end right than began so.
    next_lesson(page, 3)
    watched = page.locator(".words li > :first-child").all_inner_texts()
    assert len(watched) == 12 and all(is_content_word(word, "es", 0) for word in watched)
    right_at_first = page.locator(".words .right").count()
    set_slider(page, 7)
    assert page.locator(".words .right").count() > right_at_first

    # 4: every line runs to the hub, until the penalty sends words to its rivals.
    next_lesson(page, 4)
    drawn = page.locator(".source").count()
    expect(page.locator("line.to-hub")).to_have_count(drawn)
    set_slider(page, 20)
    assert page.locator("line.to-hub").count() <= 1 < page.locator("line.to-rival").count()

    # 5: there is a line for each map, and the examples are content words.
    next_lesson(page, 5)
    for languages, counts in ((6, [30, 10, 5]), (12, [132, 22, 11])):
        set_slider(page, languages)
        for graph, count in zip(page.locator(".graph").all(), counts, strict=True):
            expect(graph.locator("line")).to_have_count(count)
            expect(graph.locator(".readout")).to_have_text(f"{count} maps")
    examples = page.locator(".detours bdi").all()
    assert len(examples) == 15
    for example in examples:
        assert is_content_word(example.inner_text().strip(" ✓✗"), example.get_attribute("lang"), 0)


def test_lesson_6_gives_no_answer_before_the_vote_and_keeps_its_curves(tab):
    page = tab("Learn?lesson=6.+When+it+fails")  # As the first release's links name it.
    figure, curves = page.locator(".vote"), page.locator("polyline.whole")
    expect(curves).to_have_count(4)
    expect(figure.locator("canvas, .verdict")).to_have_count(0)
    first, second = (run.text_content() for run in page.locator(".run").all())
    assert re.sub(r"[\d.]|run A", "", first) == re.sub(r"[\d.]|run B", "", second)
    assert "% done: 100" in first and "% done: 100" in second  # Nor do their lengths tell.

    whole = curves.first.get_attribute("points")
    set_slider(page, 4)
    expect(page.locator("line.cursor")).to_have_count(2)
    assert curves.first.get_attribute("points") == whole
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".caption")).not_to_contain_text("40%")
    assert curves.first.get_attribute("points") == whole

    page.get_by_role("button", name="Vote for run B").click()
    expect(page.locator(".result")).to_contain_text("run B failed")
    expect(page.locator(".verdict.good, .verdict.bad")).to_have_count(2)
    expect(figure.locator("canvas")).to_have_count(2)

    next_lesson(page, 7)
    chinese = page.locator(".sides [lang=zh]")
    before = chinese.all_inner_texts()
    page.get_by_role("group", name="Axes").get_by_role("button").nth(1).click()
    assert len(before) == 6 and not set(before) & set(chinese.all_inner_texts())
    expect(page.get_by_role("link", name="Now train your own")).to_be_in_viewport()


def test_on_a_phone_labels_stay_apart_controls_are_by_their_pictures_and_a_swipe_scrolls(tab):
    page = tab("Learn", phone=True)
    page.evaluate(NOTE_LABELS)
    set_slider(page, 140)
    boxes = page.evaluate("window.labels").values()
    assert len(boxes) == 18
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]

    main = page.get_by_test_id("stMain")
    main.evaluate("main => main.scrollTo(0, 0)")
    touch = page.context.new_cdp_session(page)
    top = page.locator("canvas").bounding_box()["y"]
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for kind, rise in (("touchStart", 0), *(("touchMove", 30 * n) for n in range(1, 6))):
        point = {"x": 195, "y": top + 200 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 50")

    pictures = ["canvas", "canvas", ".words", ".picture", ".graphs", ".chart", ".sides"]
    for number, picture in enumerate(pictures, 1):
        if number > 1:
            next_lesson(page, number)
            expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
        control = page.locator(".axes" if number == 7 else "input[type=range]").bounding_box()
        shown = page.locator(picture).first.bounding_box()
        bottom = max(box["y"] + box["height"] for box in (control, shown))
        assert bottom - min(control["y"], shown["y"]) < 560
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
