"""Times the app's pages on a large run in Chromium, for this version or for release 0.1.0.

Each function starts a new server, opens a page that computes nothing, and goes on from there.
"""

import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from clicks import COMPARE_ANSWER, TRANSLATE_ANSWER, press, wait_for
from common import Cost, memory, serving
from playwright.sync_api import Page, sync_playwright

IDLE = "[data-test-script-state=notRunning]"
READING_MS = 2500
WORDS = {"water": "wasser", "king": "könig", "music": "musik", "horse": "pferd", "milk": "milch"}

Sign = tuple[str, str]
"""A selector, and a text that an element of it holds."""


class Signs(NamedTuple):
    """What shows that a version's page has its answer."""

    errors: Sign
    comparison: Sign
    whole_list: Sign
    translation: str
    """The selector of the best German translation."""


TODAY = Signs(
    (".detail h2", ""), (COMPARE_ANSWER, ""), ("strong", "10,000 entries"), TRANSLATE_ANSWER
)
RELEASED = Signs(
    (".st-key-groups .point", ""),
    ("p", "Dictionary: FreeDict"),
    ("[data-testid=stText]", "10,000 words"),
    ".st-key-best-de",
)


class Visit:
    """One visitor on a new server, with a stopwatch."""

    def __init__(self, page: Page, server: psutil.Process, signs: Signs):
        self.page, self.server, self.signs, self.started = page, server, signs, 0.0

    def pause(self) -> None:
        """Let the page finish, read it for a moment, and then start the stopwatch."""
        wait_for(self.page, IDLE)
        self.page.wait_for_timeout(READING_MS)
        self.started = time.perf_counter()

    def cost(self) -> Cost:
        """Return the time since the pause, and the memory that the server has now."""
        return Cost(time.perf_counter() - self.started, memory(self.server))


@contextmanager
def visiting(code: Path, signs: Signs, query: str) -> Iterator[Visit]:
    """Serve the version in the folder `code`, and open its Data page with a link's `query`."""
    with sync_playwright() as playwright, serving(code=code) as (address, server):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"http://{address}/Data?{query}")
        page.get_by_role("link", name="Translate").first.wait_for()
        visit = Visit(page, server, signs)
        visit.pause()
        yield visit


def time_page(visit: Visit, name: str, sign: Sign) -> dict[str, Cost]:
    """Time Errors or Compare, to its first answer and to the one that is not provisional."""
    press(visit.page, "link", name)
    wait_for(visit.page, *sign)
    first = visit.cost()
    wait_for(visit.page, IDLE)
    while visit.page.get_by_text("Provisional").count():
        visit.page.wait_for_timeout(200)
    wait_for(visit.page, *sign)
    return {f"{name}, a first screen": first, f"{name}, whole": visit.cost()}


def time_list(visit: Visit, words: list[str]) -> dict[str, Cost]:
    """Time a pasted list of 10,000 words, until its last row is shown."""
    press(visit.page, "link", "Translate")
    press(visit.page, "radio", "List")
    box = visit.page.get_by_role("textbox", name="Words")
    box.wait_for()
    wait_for(visit.page, IDLE)
    box.fill(", ".join(words))
    visit.pause()
    visit.page.keyboard.press("Control+Enter")
    wait_for(visit.page, *visit.signs.whole_list)
    return {"a pasted list of 10,000": visit.cost()}


def time_words(visit: Visit, name: str) -> dict[str, Cost]:
    """Time some English words, each from typing it until the page has all its translations."""
    press(visit.page, "link", "Translate")
    wait_for(visit.page, visit.signs.translation)
    costs = {f"{name}, Translate opens": visit.cost()}
    box, words = visit.page.get_by_role("textbox", name="Word"), []
    for word, best in WORDS.items():
        visit.pause()
        box.fill(word)
        visit.page.keyboard.press("Enter")
        wait_for(visit.page, visit.signs.translation, best[1:])  # It may have a capital.
        wait_for(visit.page, IDLE)
        words.append(visit.cost())
    median = statistics.median(cost.seconds for cost in words)
    return costs | {f"{name}, a word": Cost(median, words[-1].gigabytes)}
