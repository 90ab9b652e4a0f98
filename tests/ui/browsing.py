"""Steps that the browser tests share: serving the app, waiting for a page, saving a file."""

from contextlib import contextmanager

import common
import pytest
from playwright.sync_api import expect


@contextmanager
def serving(folder, *options):
    """Run `umwe app` from the `installed` fixture's folder, and give its URL."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYTHONPATH", str(folder / "site"))
        patch.setenv("UMWE_HOME", str(folder / "home"))
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        with common.serving(*options) as (address, _):
            patch.undo()
            yield f"http://{address}"


def settle(page):
    """Wait until the page's script has finished running."""
    page.wait_for_timeout(300)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def saved(page, button):
    """Click a download button, and return the bytes of the file."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path().read_bytes()


def go_to(page, name):
    """Open a page by the header's menu, and wait until it is drawn."""
    link = page.locator(".st-key-header").get_by_role("link", name=name, exact=True)
    link.click()
    expect(link.locator("strong")).to_be_visible()
    settle(page)


def choose_run(page, label):
    """Choose from the header's list the run whose label contains this text."""
    control = page.locator(".st-key-run-control")
    control.get_by_role("button").click()
    page.get_by_test_id("stRadioOption").filter(has_text=label).click()
    expect(control).to_contain_text(label)
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    settle(page)
