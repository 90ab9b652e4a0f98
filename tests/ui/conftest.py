"""Fixtures that the browser tests share: the installed wheel, its server, and Chromium."""

import re
import shutil
import zipfile

import pytest
from browsing import serving, settle
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 720}


@pytest.fixture(scope="session")
def installed(wheel, tmp_path_factory):
    """Unpack the wheel into `site` in the folder that is returned."""
    folder = tmp_path_factory.mktemp("installed")
    zipfile.ZipFile(wheel).extractall(folder / "site")
    before = set((folder / "site").rglob("*"))
    yield folder
    assert set((folder / "site").rglob("*")) == before  # So it works from a read-only install.


@pytest.fixture(scope="session")
def server(installed):
    """Serve the installed app, and give its URL and its workspace."""
    with serving(installed) as url:
        yield url, installed / "home"


# Playwright keeps an event loop running, which must not outlast the module that asked for it.
@pytest.fixture(scope="module")
def browser():
    """Start the Chromium or Chrome on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(server, browser):
    """Open a path of the app at a laptop's size or a phone's, and wait until it is drawn.

    Replays open on their last frame, since playing them costs much time.
    The test fails if a script raises an error, or if the page asks for anything but the app.
    """
    url, context, faults = server[0], browser.new_context(reduced_motion="reduce"), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: faults.append(error.error))

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(re.compile(rf"^(?!{re.escape(url)})https?:"), refuse)

    def open_tab(path="", phone=False):
        page = context.new_page()
        page.set_viewport_size(PHONE if phone else LAPTOP)
        page.goto(f"{url}/{path}")
        expect(page.locator(".st-key-header")).to_be_visible()
        settle(page)
        return page

    yield open_tab
    context.close()
    assert not faults
