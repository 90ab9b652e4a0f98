"""How long a user waits in the app, measured in Chromium on a new workspace."""

import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from common import UMWE, workspace
from playwright.sync_api import Page, expect, sync_playwright

import umwe

PORT = 8617


@contextmanager
def timed(name: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - started:.2f} s", flush=True)


def wait_for(page: Page, selector: str, text: str = "") -> None:
    """Checked at every frame; Playwright's own waits back off, which would blur the timing."""
    found = "([s, t]) => [...document.querySelectorAll(s)].some(e => e.textContent.includes(t))"
    page.wait_for_function(found, arg=[selector, text], timeout=120_000)


def use(page: Page) -> None:
    run = umwe.load_run("demo")
    for word in ("house", "water", "king"):
        with timed(f"{word}, into five languages, from Python"):
            run.translate(word, "en", k=8)
    with timed("home page, first load"):
        page.goto(f"http://127.0.0.1:{PORT}")
        wait_for(page, ".st-key-best-pt")
    page.wait_for_timeout(3000)  # A user reads the page.
    with timed("Compare opens"):
        page.get_by_role("link", name="Compare").click()
        wait_for(page, "p", "Dictionary: FreeDict")
    with timed("Train opens"):
        page.get_by_role("link", name="Train").first.click()
        wait_for(page, "p", "P@1 is on")
    page.wait_for_timeout(2000)  # A user reads the form.
    with timed("click to finished run"):
        with timed("click to first curve"):
            page.get_by_role("button", name=re.compile("Train$")).click()
            wait_for(page, "p", "mat-mpsr-1: ")
            wait_for(page, "p", "Nothing logged")
            wait_for(page, ".scatterlayer .trace")
        page.get_by_text("Finished").wait_for(timeout=120_000)  # Gently: it shares the cores.
    expect(page.locator(".js-plotly-plot")).to_have_count(7, timeout=30_000)
    with timed("Translate opens on the new run"):
        page.get_by_role("link", name="Translate with this run").click()
        wait_for(page, ".st-key-best-pt")
    for word, last in {"water": "água", "king": "rei", "music": "música", "city": "cidade"}.items():
        page.wait_for_timeout(1000)
        page.get_by_role("textbox", name="Word").fill(word)
        with timed(f"{word}, into five languages"):
            page.keyboard.press("Enter")
            wait_for(page, ".st-key-best-pt", last)


def main() -> None:
    with workspace(), sync_playwright() as playwright:
        command = ["env", "STREAMLIT_SERVER_HEADLESS=true", *UMWE, "app", "--port", str(PORT)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                time.sleep(3)
                use(browser.new_page())
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
