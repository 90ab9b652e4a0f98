"""Fixtures that the browser tests share: the installed wheel, its server, and Chromium."""

import shutil
import subprocess
import sys
import zipfile

import pytest
from browsing import serving
from playwright.sync_api import expect, sync_playwright

from umwe.data.bundled import APP

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """Build the wheel, and unpack it into `site` in the folder that is returned."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "-qq", "--wheel", "-o", folder, APP], check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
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
