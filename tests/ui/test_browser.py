"""The app as a user meets it: installed from the wheel, in Chromium."""

import io
import re

import pandas as pd
import pytest
from browsing import saved, serving, settle
from playwright.sync_api import expect

import umwe

pytestmark = pytest.mark.browser


def test_find_the_commonest_cause_label_five_errors_restart_and_export_them(installed, browser):
    errors = umwe.load_run("demo").errors("de", "en")
    commonest = errors.summary().index[0]
    page = browser.new_page(viewport={"width": 1280, "height": 1200})
    words = errors.wrong.query("cause == @commonest")["word"][:5].tolist()
    with serving(installed) as url:
        page.goto(f"{url}/Errors?from=de&to=en")
        count = errors.summary()["count"].max()
        expect(page.locator(".st-key-causes .bartext").first).to_contain_text(f"{count:,}")
        settle(page)
        page.locator(".st-key-causes .bars .point").first.click(force=True)
        expect(page).to_have_url(re.compile("cause=" + commonest.replace(" ", r"\+")))
        for word in words:
            settle(page)
            page.get_by_role("button", name="Next").click()
            expect(page.get_by_role("heading", name=f"{word} →")).to_be_visible()
            settle(page)
            page.get_by_role("textbox", name="Note").fill(f"={word}")
            page.keyboard.press("Enter")
        settle(page)
        page.get_by_text("The prediction is in fact right").click()
        expect(page.get_by_text("1 marked right")).to_be_visible()
    with serving(installed) as url:
        page.goto(f"{url}/Errors?section=Labels")
        labels = pd.read_csv(io.BytesIO(saved(page, "Export the labels")))
    assert labels["note"].tolist() == [f"'={word}" for word in words]
    assert labels["in_fact_right"].tolist() == [False] * 4 + [True]
    page.close()
