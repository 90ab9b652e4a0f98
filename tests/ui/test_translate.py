"""The Translate page, in Chromium."""

import io
import re

import pandas as pd
import pytest
from browsing import go_to, saved, settle
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def answer(page):
    return page.locator(".st-key-answer .word")


def open_section(page, name):
    page.locator(".st-key-section").get_by_role("radio", name=name).click()
    settle(page)


def downloaded_rows(page):
    return pd.read_csv(io.BytesIO(saved(page, "Download CSV")), keep_default_na=False)


def test_a_word_is_translated_as_it_is_typed_and_can_be_swapped_and_linked(tab):
    page = tab("Translate")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box = page.get_by_role("textbox", name="Word")
    expect(answer(page)).to_have_text("Haus")
    box.fill("water")
    expect(answer(page)).to_have_text("Wasser")
    expect(page.locator("[data-language=fr] .word")).to_have_text("eau")
    settle(page)
    page.get_by_role("button", name="Swap").click()
    expect(box).to_have_value("Wasser")
    expect(answer(page)).to_have_text("water")
    settle(page)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("/Translate?word=Wasser&from=de&to=en&run=world")

    page.get_by_text("Compare with another rule or run").click()
    expect(page.locator(".st-key-card-beside .stDataFrame")).to_be_in_viewport(ratio=0.9)

    box.fill("chien")
    expect(page.get_by_text("Recognised as French")).to_be_visible()
    expect(answer(page)).to_have_text("dog")
    box.fill("das Wasser zzzq")
    expect(page.get_by_text(re.compile("mean of its words.*unknown: zzzq"))).to_be_visible()


def test_the_languages_that_home_showed_are_all_there(tab):
    page = tab("?word=teacher")
    go_to(page, "Translate")
    page.get_by_role("combobox", name="Into").click()
    page.get_by_role("option", name="Chinese").click()
    expect(answer(page)).to_have_text("老师")
    settle(page)
    page.get_by_role("combobox", name="From").click()
    expect(page.get_by_role("option", name="Japanese")).to_be_visible()


def test_an_unknown_word_stays_text_and_leads_to_content_words(tab):
    page = tab("Translate?run=demo&retrieval=spelling", phone=True)
    expect(page.get_by_text("Picked with the help of spelling")).to_be_in_viewport()
    box, dead_end = page.get_by_role("textbox", name="Word"), page.locator(".st-key-dead-end-word")
    box.fill("**x**$a$:red[<b>]")
    expect(dead_end).to_contain_text("**x**$a$:red[<b>] is not among")
    box.fill("狗")
    expect(dead_end).to_contain_text("狗 is not among")
    settle(page)
    assert min(map(len, dead_end.get_by_role("button").all_inner_texts())) > 3
    box.fill("governmen")
    page.get_by_role("button", name="government", exact=True).click()
    expect(answer(page)).to_have_text("Regierung")


def test_a_pasted_list_is_what_is_downloaded_and_is_never_lost(tab, bundled):
    page = tab("Translate?section=List")
    box = page.get_by_role("textbox", name="Words or phrases")
    words = [word for word in bundled("en").words[2000:] if word.isalpha()][:500]
    box.fill("\n".join(words))  # The click on the download comes next, with no Enter.
    assert downloaded_rows(page)["word"].tolist() == words
    open_section(page, "Word")
    open_section(page, "List")
    expect(box).to_have_value("\n".join(words))

    box.fill("dog")
    page.get_by_role("button", name="Add a file").click()
    file = {"name": "words.txt", "mimeType": "text/plain", "buffer": b"king\nqueen\n"}
    page.locator("input[type=file]").set_input_files(file)
    expect(box).to_have_value("dog\nking\nqueen")
    page.keyboard.press("Escape")
    box.fill("ice cream\nhouse.\nzzzq")
    page.get_by_role("button", name="Translate", exact=True).click()
    expect(page.get_by_text("3 entries, 1 of them not in the vocabulary")).to_be_visible()
    rows = downloaded_rows(page)
    assert rows[["word", "translation", "note"]].to_numpy().tolist() == [
        ["ice cream", "eis", "a phrase: the mean of its words"],
        ["house", "haus", ""],
        ["zzzq", "", "not in the vocabulary"],
    ]
