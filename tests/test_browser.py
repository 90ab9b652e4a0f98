"""The app as a user meets it: installed from the wheel, in Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import suppress

import pytest
from playwright.sync_api import expect, sync_playwright

import umwe
from umwe.data.bundled import APP, ASSETS

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "-qq", "--wheel", "-o", folder, APP], check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    changes = {"PYTHONPATH": str(folder / "site"), "UMWE_HOME": str(folder / "home")}
    environment = os.environ | changes | {"STREAMLIT_SERVER_HEADLESS": "true"}
    command = [sys.executable, "-m", "umwe", "app", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        for _ in range(300):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", folder / "home"
        process.terminate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path)


def test_from_first_load_through_training_to_a_translation(server, browser):
    url, home = server
    page = browser.new_page()
    page.goto(url)
    expect(page.locator(".st-key-best-de")).to_have_text("haus")
    expect(page.get_by_text("Portuguese aligned").first).to_be_visible()

    page.get_by_role("link", name="Train").first.click()
    page.get_by_role("button", name=re.compile("Train$")).click()
    expect(page.get_by_role("button", name="Stop").last).to_be_visible()
    expect(page).to_have_url(re.compile("run=mat-mpsr-1"))
    expect(page.locator(".js-plotly-plot .scatterlayer .trace").first).to_be_attached()
    link = page.url
    page.close()  # Training goes on without the tab.

    run = umwe.load_run(home / "runs/mat-mpsr-1").wait()
    assert [verdict["aligned"] for verdict in run.status()["languages"].values()] == [True] * 6
    page = browser.new_page()
    page.goto(link)
    expect(page.locator(".js-plotly-plot")).to_have_count(7)
    page.get_by_role("link", name="Translate with this run").click()
    page.get_by_role("textbox", name="Word").fill("Water")
    page.keyboard.press("Enter")
    for language, word in {"de": "wasser", "fr": "eau", "es": "agua", "it": "acqua"}.items():
        expect(page.locator(f".st-key-best-{language}")).to_have_text(word)
    expect(page.get_by_text("mat-mpsr-1: mat-mpsr, unsupervised")).to_be_visible()

    page.get_by_role("textbox", name="Word").fill("**x** $a$ :red[<b>]")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“**x** $a$ :red[<b>]” is not among")).to_be_visible()


def test_clicking_a_cell_of_the_heat_map_shows_its_words(server, browser):
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.goto(f"{server[0]}/Compare?section=Difference")
    cell = page.locator(".scatterlayer .point").nth(6)
    expect(cell).to_be_attached()
    cell.click(force=True)
    expect(page).to_have_url(re.compile("pair=de-fr"))
    expect(page.get_by_text(re.compile(r"only A \(\d+\)"))).to_be_visible()


def test_the_assets_stay_within_their_budget():
    assert sum(path.stat().st_size for path in ASSETS.rglob("*") if path.is_file()) < 48 * 2**20
