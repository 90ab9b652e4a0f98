"""The Errors page in Chromium: reviewing by keyboard, and what follows from the decisions."""

import io
import re
import shutil

import pandas as pd
import pytest
from browsing import go_to, saved, settle
from playwright.sync_api import expect

import umwe
from umwe.runs.review.labels import parse_labels
from umwe.ui.errors.example import TRUE_ERRORS, opening_example

pytestmark = pytest.mark.browser

UNTOUCHED = "Errors?run=demo&from=de&to=en"
GERMAN = f"{UNTOUCHED}&seed=0"  # With a chosen seed, the list opens at its top.


@pytest.fixture(scope="module")
def errors():
    return umwe.load_run("demo").errors("de", "en")


@pytest.fixture
def stored(server):
    """Give a function that reads the server's saved labels by word, and remove them afterwards."""

    def read(page):
        expect(page.locator(".detail .progress")).to_contain_text("· saved")
        (path,) = (server[1] / "labels").glob("*.json")
        return {label.word: label for label in parse_labels(path.read_bytes(), "test").labels}

    yield read
    for folder in [*server[1].glob("label*"), *server[1].glob("runs/retrained-*")]:
        shutil.rmtree(folder)


def expect_open(page, word):
    """Check that the card and the list's highlight are both on this word."""
    same = re.compile(f"^{re.escape(word)}$", re.IGNORECASE)
    expect(page.locator(".detail h2 bdi").first).to_have_text(same)
    expect(page.locator(".list [aria-selected=true] > bdi")).to_have_text(same)


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def finding(page):
    return page.locator(".st-key-headline p")


def test_three_right_of_six_give_half_the_errors_back(tab, errors, stored):
    page, words = tab(GERMAN), errors.sample(7)["word"].tolist()
    expect_open(page, words[0])
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
    press(page, "rrrwwr")
    press(page, "u")
    expect_open(page, words[5])
    press(page, "w")
    raw = errors.scores()["p1"]
    expect(finding(page)).to_contain_text(f"6 decisions, about {(raw + 100) / 2:.0f} in 100")
    expect(finding(page)).to_contain_text(f"{raw:.0f} in 100 words match")
    assert [stored(page)[word].verdict for word in words[:6]] == ["right"] * 3 + ["wrong"] * 3

    page.reload()
    expect_open(page, words[6])
    page.get_by_role("radio", name="Causes").click()
    settle(page)
    adjusted = raw + 300 / len(errors.words)
    for button in ("Download CSV", "Download LaTeX"):
        assert f"Raw P@1 {raw:.1f}; adjusted {adjusted:.1f}" in saved(page, button).decode()


def test_it_opens_on_a_telling_error_and_then_reviews_the_sample_from_its_top(tab, errors, stored):
    page, sample = tab(UNTOUCHED, phone=True), errors.sample(50)
    example = opening_example(sample, ("de", "en"))
    expect_open(page, example)
    assert sample.set_index("word")["cause"][example] in TRUE_ERRORS
    keys, picture = (page.locator(x).first.bounding_box() for x in (".keys", ".detail figure"))
    assert keys["y"] + keys["height"] <= picture["y"]
    expect(page.get_by_role("button", name="Wrong", exact=True)).to_be_in_viewport(ratio=1)

    press(page, "w")
    others = [word for word in sample["word"] if word != example]
    for word in others[: sample["word"].tolist().index(example) + 1]:
        expect_open(page, word)  # The example is not asked about a second time.
        press(page, "r")
    assert stored(page)[example].verdict == "wrong"


def test_sixty_decisions_with_no_pause_are_all_saved(tab, errors, stored):
    page, words = tab(GERMAN), errors.sample(61)["word"].tolist()
    expect_open(page, words[0])
    press(page, "wr" * 25)
    expect_open(page, words[50])
    press(page, "wr" * 5)
    expect_open(page, words[60])
    verdicts = {word: label.verdict for word, label in stored(page).items()}
    assert verdicts == dict(zip(words, ["wrong", "right"] * 30))


def test_text_typed_without_enter_is_kept_on_next(tab, errors, stored):
    page, words = tab(GERMAN), errors.sample(3)["word"].tolist()
    page.get_by_role("combobox", name="Category").press_sequentially("=wrong word")
    page.get_by_role("button", name="Next").click()
    expect_open(page, words[1])
    expect(page.get_by_role("combobox", name="Category")).to_have_value("")
    press(page, "f")
    page.keyboard.type("Ice cream")
    page.get_by_role("button", name="Next").click()
    first, second = map(stored(page).get, words[:2])
    assert (first.category, first.verdict, second.correction) == ("=wrong word", "", "ice cream")

    page.get_by_role("radio", name="Your labels").click()
    labels = pd.read_csv(io.BytesIO(saved(page, "Export the labels")))
    assert labels["category"][0] == "'=wrong word"


def test_next_follows_the_lists_order_filter_and_highlight(tab, errors):
    page = tab(f"{GERMAN}&order=alphabet")
    page.locator(".legend").get_by_role("button", name="another form").click()
    expect(page).to_have_url(re.compile(r"cause=another\+form"))
    words = sorted(errors.wrong.query("cause == 'another form'")["word"])
    expect(page.locator(".position")).to_contain_text(f"1 of {len(words)}")
    page.get_by_role("option").nth(4).click()
    page.get_by_role("button", name="Next").click()
    expect_open(page, words[5])
    press(page, ["ArrowUp", "ArrowUp"])
    expect_open(page, words[3])


def test_a_filter_typed_on_another_page_hides_no_error(tab, errors):
    page = tab("Translate?run=demo&from=de&to=en&section=Dictionary&first=100")
    page.get_by_role("textbox", name="Search").fill("hund")
    expect(page).to_have_url(re.compile("containing=hund"))
    go_to(page, "Errors")
    expect(page.locator(".position")).to_contain_text(f"of {len(errors.wrong)} errors")


def test_a_link_names_the_words_to_list(tab, errors):
    words = errors.wrong["word"][:3].tolist()
    page = tab(f"{GERMAN}&words={'|'.join(words)}&region=towns&error=de-en {words[2]}")
    expect(page.get_by_role("option")).to_have_count(3)
    expect_open(page, words[2])
    page.get_by_role("button", name="Only 3 words in “towns”").click()
    expect(page.locator(".position")).to_contain_text(f"of {len(errors.wrong)} errors")


def test_with_no_dictionary_a_sample_gives_an_accuracy(tab, small_run, stored, tmp_path):
    (tmp_path / "en-de.txt").write_text("dog hund\n", "utf-8")
    page = tab(f"Errors?run={small_run.path}&dictionaries={tmp_path}", phone=True)
    expect_open(page, small_run.review("es", "pt").sample(1)["word"].iloc[0])
    expect(page.get_by_role("button", name="Wrong")).to_be_in_viewport()
    assert page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390
    press(page, "rrrrrrrrww")
    expect(finding(page)).to_contain_text("about 80 in 100 common words are right")
    expect(finding(page)).to_contain_text("49 to 94")


def test_a_fix_wins_in_translate_and_through_one_click_of_retraining(tab, small_run, stored):
    errors = small_run.errors("es", "pt")
    word = errors.sample(1)["word"].iloc[0]
    page = tab(f"Errors?run={small_run.path}&word={word}&seed=0")
    expect_open(page, word)
    press(page, "f")
    page.keyboard.type("pão de queijo")
    press(page, ["Enter"])
    assert stored(page)[word].correction == "pão de queijo"
    go_to(page, "Translate")
    answer = page.locator(".st-key-answer")
    expect(answer.get_by_text("corrected by you")).to_be_visible()

    go_to(page, "Errors")
    page.get_by_role("radio", name="Your labels").click()
    page.get_by_role("button", name="Retrain with my corrections").click()
    card = page.locator(".st-key-card-retraining")
    expect(card).to_contain_text("is weakly supervised", timeout=300_000)
    expect(card).to_contain_text(f"On the same {len(errors.words) - 1:,} unreviewed")
    card.get_by_role("button", name="See both runs' causes").click()
    expect(page.locator(".st-key-causes .legendtext")).to_have_text([small_run.name, "retrained-1"])
    page.goto(page.url.partition("/Errors")[0] + f"/Translate?run=retrained-1&word={word}")
    expect(answer.get_by_text("pão de queijo")).to_be_visible()
