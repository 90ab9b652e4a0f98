"""Measures in Chromium how long a user waits in the app.

`everything.py` times all pages. Run alone, this script times the start, Home and Train.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import parse_qs, urlsplit

from common import memory, serving, timed, workspace
from playwright.sync_api import Page, sync_playwright

import umwe

TRANSLATE_ANSWER, COMPARE_ANSWER = ".answer .word", ".entry .value"
PROGRESS = "[data-testid=stProgress], [data-testid=stSpinner]"
WATCH = """selector => {
    const start = performance.now();
    clearInterval(window.watch);
    window.progressAfter = 0;
    window.watch = setInterval(() => {
        if (document.querySelector(selector)) window.progressAfter ||= performance.now() - start;
    }, 50);
}"""
IS_SHOWN = """([selector, text]) => {
    const hosts = [...document.querySelectorAll("[data-testid^=stBidiComponent]")];
    return [document, ...hosts.flatMap(host => host.shadowRoot ?? [])]
        .flatMap(root => [...root.querySelectorAll(selector)])
        .some(element => element.textContent.includes(text));
}"""
HOME_ANSWER, TRAIN_ANSWER = "[data-language=de] .word", ".watched li"
ATLAS_DRAWN = ".pane canvas[aria-label]"
PAN = """async canvas => {
    const start = performance.now();
    for (let frame = 0; frame < 60; frame++) {
        const key = frame % 2 ? "ArrowLeft" : "ArrowRight";
        canvas.dispatchEvent(new KeyboardEvent("keydown", {key}));
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - start) / 60;
}"""
LIVE_POINT = ".stage:has(.progress:not([hidden])) circle"


def wait_for(page: Page, selector: str, text: str = "") -> None:
    """Wait until an element holds some text, also inside a component.

    It is checked at every frame. Playwright's own waits back off, which would blur the timing.
    """
    page.wait_for_function(IS_SHOWN, arg=[selector, text], timeout=600_000)


@contextmanager
def action(page: Page, name: str, selector: str, text: str = "") -> Iterator[None]:
    """Let the page finish its work, then time the block until `selector` holds `text`."""
    wait_for(page, "[data-test-script-state=notRunning]")
    page.wait_for_timeout(2500)  # A user reads the page.
    page.evaluate(WATCH, PROGRESS)
    with timed(name):
        yield
        wait_for(page, selector, text)
    if shown := page.evaluate("window.progressAfter"):
        print(f"  with progress from {shown / 1000:.2f} s")


def press(page: Page, role: Any, name: str) -> None:
    """Click the first element of a role whose name ends so, without waiting for it to settle."""
    page.get_by_role(role, name=re.compile(f"{name}$")).first.dispatch_event("click")


def browse(page: Page, run: umwe.Run) -> None:
    """Time Translate, Errors and Space, each as it is opened for the first time."""
    source = run.languages[0]
    with action(page, "Translate opens", TRANSLATE_ANSWER):
        press(page, "link", "Translate")
    for word, best in {"water": "Wasser", "king": "König", "music": "Musik"}.items():
        page.get_by_role("textbox", name="Word").fill(word[:-1])
        with action(page, f"{word}, from the last key to the screen", TRANSLATE_ANSWER, best):
            page.keyboard.press(word[-1])
    press(page, "radio", "List")
    page.get_by_role("textbox", name="Words").fill(
        ", ".join([w for w in run.view().words(source) if w.isalpha()][:10_000])
    )
    with action(page, "10,000 pasted words", "strong", "10,000 entries"):
        page.keyboard.press("Control+Enter")
    with action(page, "Errors opens", ".detail h2"):
        press(page, "link", "Errors")
    page.keyboard.press("w")  # On the opening example, which leads to the top of the list.
    with action(page, "a decision, from key press to screen", ".position", "2 of"):
        page.keyboard.press("w")
    with action(page, "a decision, until it is saved", ".progress", "3 decided · saved"):
        page.keyboard.press("w")
    with action(page, "a filter", "p", "No error passes"):
        page.get_by_role("textbox", name="Find a word").fill("zzzz")
    use_space(page)


def use_space(page: Page) -> None:
    """Time the atlas's first picture, its UMAP, a frame of all its words, and the clicks on it."""
    with action(page, "Space shows a first picture", ATLAS_DRAWN):
        press(page, "link", "Space")
    with timed("from there to its UMAP"):
        wait_for(page, "p", "Similar meanings")
    with action(page, "Space: every word by language", "p", "each at its own place"):
        press(page, "radio", "Languages")
    page.wait_for_timeout(1000)
    print(f"Space: a frame while panning: {page.locator('.pane canvas').evaluate(PAN):.0f} ms")
    page.keyboard.down("Shift")
    page.mouse.move(400, 300)
    page.mouse.down()
    for corner in [(600, 300), (600, 480), (400, 480)]:
        page.mouse.move(*corner)
    with action(page, "Space: a lasso", "strong", "Selected"):
        page.mouse.up()
    page.keyboard.up("Shift")
    page.get_by_role("combobox", name="Find a word").fill("water")
    with action(page, "Space: a search", "[data-language=de]", "Wasser"):
        page.keyboard.press("Enter")
    with action(page, "Space: the replay", ".replay polyline"):
        press(page, "radio", "Replay")


def use_demo(page: Page) -> None:
    """Time every page after Home on the demo run."""
    with action(page, "Compare opens", COMPARE_ANSWER):
        press(page, "link", "Compare")
    browse(page, umwe.load_run("demo"))
    with action(page, "Learn opens", ".readout strong"):
        press(page, "link", "Learn")
    use_train(page)


def use_home(page: Page) -> None:
    """Time a word's translations from its last key, and then Home on a running server."""
    box = page.get_by_role("textbox", name="Type a word")
    for word, best in {"water": "Wasser", "king": "König", "music": "Musik"}.items():
        box.fill(word[:-1])
        with action(page, f"Home: {word}, from the last key to the screen", HOME_ANSWER, best):
            page.keyboard.press(word[-1])
    with action(page, "Train opens", TRAIN_ANSWER):
        press(page, "link", "Train")
    with action(page, "Home opens", HOME_ANSWER):
        press(page, "link", "Home")


def use_train(page: Page) -> None:
    """Time the first loss point, and compare a watched run's time with an unwatched one's."""
    press(page, "link", "Train")
    wait_for(page, ".play", "Replay")
    with action(page, "Train to the first loss point", LIVE_POINT):
        press(page, "button", "Train")
    page.get_by_text("Translate with this run").wait_for(timeout=600_000)  # Gently, for the cores.
    watched = umwe.load_run(parse_qs(urlsplit(page.url).query)["run"][0]).status()["seconds"]
    page.goto("about:blank")
    alone = umwe.train().status()["seconds"]
    print(f"training: {watched:.1f} s watched, {alone:.1f} s alone, {watched / alone - 1:+.0%}")


@contextmanager
def opened_app() -> Iterator[tuple[Page, str]]:
    """Start the app, time its first page, and give that page and the server's address."""
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        with timed("`umwe app` listens"):
            address, server = stack.enter_context(serving())
        with timed("home page, first load"):
            page.goto(f"http://{address}/?run=demo")
            wait_for(page, HOME_ANSWER)
        yield page, address
        print(f"the server and its children: {memory(server):.2f} GB")


def time_app(run: umwe.Run | None = None) -> None:
    """Time every page on the demo, or those that grow with its size on a large run."""
    with opened_app() as (page, address):
        if run:
            page.goto(f"http://{address}/Data?run={run.name}")
            browse(page, run)
        else:
            use_home(page)
            use_demo(page)


if __name__ == "__main__":
    with workspace(), opened_app() as (first_page, _):
        use_home(first_page)
        use_train(first_page)
