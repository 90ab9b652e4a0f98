"""The Data page in Chromium, as journeys from a newcomer's files to a class that uses them."""

import gzip
import io
import json
import re
import shutil

import numpy as np
import openpyxl
import pytest
from browsing import go_to, saved, serving, settle
from download_server import CRAWL, Answer, as_vec, download_server, publish_dictionary
from playwright.sync_api import expect
from safetensors.numpy import save_file

import umwe
from umwe.data.bundled import DICTIONARIES
from umwe.data.vectors.writer import write_vec

pytestmark = pytest.mark.browser
TRAINING_MILLISECONDS = 400_000


@pytest.fixture(scope="module")
def host():
    with pytest.MonkeyPatch.context() as patch, download_server(patch) as server:
        yield server


@pytest.fixture(scope="module")
def server(installed, host, tmp_path_factory):
    """Serve the app with a workspace of its own, and with downloads from the local host."""
    folder = tmp_path_factory.mktemp("data-page")
    (folder / "site").symlink_to(installed / "site")
    with serving(folder) as url:
        yield url, folder / "home"


@pytest.fixture
def student(server, browser):
    """Open a path of the app as a visitor, who comes through a proxy."""
    with browser.new_context(extra_http_headers={"X-Forwarded-For": "192.0.2.1"}) as context:

        def open_tab(path):
            page = context.new_page()
            page.goto(f"{server[0]}/{path}")
            expect(page.get_by_text("read-only").first).to_be_visible()
            settle(page)
            return page

        yield open_tab


def step(page, name):
    return page.locator(f".st-key-card-{name}")


def press(page, name, within=None):
    button = (within or page).get_by_role("button", name=name).locator("visible=true").first
    expect(button).to_be_enabled()
    settle(page)
    button.click()
    settle(page)


def pick(page, label):
    page.get_by_role("radio", name=label).click()
    settle(page)


def upload(page, *paths):
    page.locator("input[type=file]").first.set_input_files(paths)
    settle(page)


def type_path(page, path):
    page.get_by_role("textbox", name="path on this machine").fill(str(path))
    page.keyboard.press("Enter")
    settle(page)


def choose(page, label, text):
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(text)
    page.get_by_role("option", name=re.compile(f"^(Add: )?{text}")).first.click()
    settle(page)


def row(page, name):
    rows = page.locator("[class*=st-key-card-library] .stHorizontalBlock")
    return rows.filter(has=page.get_by_text(name, exact=True)).first


def rename(page, name, new_name):
    press(page, "Rename", row(page, name))
    page.get_by_role("textbox", name="New name").locator("visible=true").fill(new_name)
    press(page, "Save the name")
    expect(row(page, new_name)).to_be_visible()


def wait_for_the_run(page):
    link = page.get_by_role("link", name="Translate with this run")
    expect(link).to_be_in_viewport(timeout=TRAINING_MILLISECONDS)
    settle(page)
    assert "/Data?" in page.url


def write_sheet(path, count):
    """Write a sheet of four columns, whose headings do not say which two have the words."""
    lines = gzip.decompress((DICTIONARIES / "es-pt.0-5000.txt.gz").read_bytes()).decode()
    book = openpyxl.Workbook()
    book.active.append(["Speaker", "Term", "Notes", "Elicited"])
    for line in lines.splitlines()[:count]:
        word, translation = line.split()
        book.active.append(["first", word, "checked", translation])
    book.save(path)
    return path


def add_sheet(page, path, button):
    upload(page, path)
    expect(step(page, "language").get_by_test_id("stDataFrame")).to_be_visible()
    choose(page, "Column of words", "Term")
    choose(page, "Column of translations", "Elicited")
    choose(page, "Language of words", "Spanish")
    choose(page, "Language of translations", "Portuguese")
    press(page, button)
    expect(step(page, "read")).to_contain_text("Added to the collection “mine”.")


def test_two_uploads_become_a_run_that_a_sheet_scores_in_both_directions(
    tab, server, bundled, tmp_path, monkeypatch
):
    files = [tmp_path / "my-spanish.vec", tmp_path / "my-portuguese.vec"]
    for path, language in zip([*files, tmp_path / "typed.vec"], ("es", "pt", "it")):
        vocabulary = bundled(language, 1000 if language == "it" else 3000)
        write_vec(path, vocabulary.words, vocabulary.vectors)
    page = tab("Data")
    type_path(page, tmp_path / "typed.vec")
    expect(step(page, "read")).to_contain_text("typed.vec")
    expect(page.get_by_role("button", name="Add to the library")).to_be_disabled()

    upload(page, *files)
    expect(step(page, "read")).to_contain_text("my-portuguese.vec")
    expect(step(page, "read")).not_to_contain_text("typed.vec")
    expect(page.get_by_text("remove the upload")).to_be_visible()
    press(page, "Add to the library")
    expect(page.get_by_role("button", name="Align Spanish and Portuguese")).to_be_in_viewport()
    press(page, "Align Spanish and Portuguese")
    wait_for_the_run(page)
    monkeypatch.setenv("UMWE_HOME", str(server[1]))
    run = umwe.load_run(re.search(r"run=([^&]+)", page.url)[1])
    inputs = run.folder.record().inputs
    assert {x: inputs[x].name for x in inputs} == {"es": "my-spanish", "pt": "my-portuguese"}

    press(page, "Add more data")
    pick(page, "A word list or sheet")
    add_sheet(page, write_sheet(tmp_path / "fieldwork.xlsx", 100), "Add to the library")
    add_sheet(page, write_sheet(tmp_path / "fieldwork.xlsx", 900), "Replace es-pt.txt")
    assert len((server[1] / "added/dictionaries/mine/es-pt.txt").read_bytes().splitlines()) > 800
    scores = run.evaluate("mine").pairs["p1"]
    assert scores.min() > 30
    expect(step(page, "align")).to_contain_text(f"Spanish to Portuguese: {scores['es-pt']:.0f}%")
    expect(step(page, "align")).to_contain_text(f"Portuguese to Spanish: {scores['pt-es']:.0f}%")


def test_hindi_is_picked_by_name_reaches_home_and_is_shared_with_a_class(
    tab, student, host, bundled, tmp_path
):
    # Italian stands in for Hindi, under Hindi's addresses.
    packed = gzip.compress(as_vec(bundled("it", 3000), tmp_path), 1)
    busy = Answer(status=503, headers={"Retry-After": 3})  # So that the progress bar can be seen.
    host.answers[CRAWL.format("hi")] = [busy, packed]
    publish_dictionary(host, "en", "hi", "en-it")
    publish_dictionary(host, "hi", "en", "it-en")
    page = tab("Data?section=Download")  # As an earlier release's link has it.
    choose(page, "Language", "Hindi")
    expect(step(page, "read")).to_contain_text("CC BY-SA")
    page.get_by_role("button", name="Download Hindi").click()
    expect(page.get_by_text("Downloading Hindi")).to_be_visible()
    expect(page.get_by_role("button", name="Or add Hindi to")).to_be_visible()
    press(page, "Align English and Hindi")
    wait_for_the_run(page)
    name = re.search(r"run=([^&]+)", page.url)[1]
    page.get_by_role("link", name="See it on Home").click()
    expect(page.locator(".st-key-translations")).to_contain_text(re.compile("Hindi.*casa", re.S))

    go_to(page, "Data")
    pick(page, "Library")
    row(page, name).get_by_text("Shared").click()
    expect(page.get_by_role("button", name="Share muse too")).to_be_visible()
    private = student(f"Compare?run={name}&dictionaries=muse")
    expect(private.get_by_text("has no dictionary for")).to_be_visible()
    private.close()
    press(page, "Share muse too")
    rename(page, name, "lesson-one")

    visit = student(f"Compare?run={name}")
    expect(visit.locator(".st-key-run-control")).to_contain_text("lesson-one")
    expect(visit.locator(".st-key-finding")).to_contain_text(re.compile(r"\d% of the test words"))
    go_to(visit, "Errors")
    pick(visit, "Causes")
    expect(visit.locator(".st-key-headline")).to_contain_text(re.compile(r"\d.* errors"))
    go_to(visit, "Data")
    expect(row(visit, "muse")).to_be_visible()
    expect(visit.get_by_text("cc.hi")).to_have_count(0)


def test_a_file_is_corrected_and_bad_input_loses_nothing(tab, server, bundled, tmp_path):
    italian, kept = bundled("it", 1200), server[1] / "added/vectors"
    np.save(tmp_path / "field.npy", italian.vectors[:1100])
    (tmp_path / "field.txt").write_text("\n".join(italian.words[:1100]), "utf-8")
    page = tab("Data?have=array")
    upload(page, tmp_path / "field.npy", tmp_path / "field.txt")
    choose(page, "Language of", "Ticinese")
    press(page, "Add to the library")
    expect(page.get_by_role("button", name="Align English and Ticinese")).to_be_visible()
    before = (kept / "field.safetensors").read_bytes()

    pick(page, "Library")
    press(page, "Replace", row(page, "field"))
    with (tmp_path / "huge.vec").open("wb") as file:
        file.truncate(201 * 2**20)
    upload(page, tmp_path / "huge.vec")
    expect(step(page, "have").get_by_role("alert")).to_contain_text("200")
    (tmp_path / "better.vec").write_text("<html>Not found</html>", "utf-8")
    upload(page, tmp_path / "better.vec")
    expect(step(page, "read")).to_contain_text("HTML page")
    assert (kept / "field.safetensors").read_bytes() == before

    (again := tmp_path / "again").mkdir()
    write_vec(again / "better.vec", italian.words, italian.vectors)
    upload(page, again / "better.vec")
    press(page, "Replace field")
    pick(page, "Library")
    rename(page, "field", "valley")
    expect(row(page, "valley")).to_contain_text("Ticinese · 1,200 words")
    press(page, "Remove", row(page, "valley"))
    press(page, "Remove it for good")
    expect(page.get_by_text("valley")).to_have_count(0)
    assert not [*kept.glob("valley*"), *kept.glob("field*")]


def test_a_zip_is_imported_and_its_workbook_is_edited_and_given_back(
    tab, server, small_run, tmp_path, monkeypatch
):
    archive = shutil.move(small_run.export(tmp_path, "zip")[0], tmp_path / "backup.zip")
    page = tab("Data?have=result", phone=True)
    upload(page, archive)
    press(page, "Import")
    expect(page.get_by_role("link", name="Translate with this run")).to_be_visible()
    name = re.search(r"run=([^&]+)", page.url)[1]
    page.close()

    page = tab(f"Data?section=Export&format=workbook&rows=300&run={name}")
    book = openpyxl.load_workbook(io.BytesIO(saved(page, "Download the workbook")))
    assert book["Lexicon"].max_row == 301
    edited = book["Lexicon"][200]
    edited[1].value = "palavra nova"
    book.save(tmp_path / "edited.xlsx")
    upload(page, tmp_path / "edited.xlsx")
    press(page, "Save the edits")
    expect(page.get_by_text("now your own entries")).to_be_in_viewport()
    monkeypatch.setenv("UMWE_HOME", str(server[1]))
    assert umwe.load_run(name).entries().values.tolist() == [
        ["es-pt", edited[0].value, "palavra nova", "corrected"]
    ]


def test_texts_become_a_run_whose_sharing_and_exports_say_that_sentences_go_along(tab, texts):
    page = tab("Data?have=text")
    upload(page, texts / "a.txt", texts / "b.txt")
    expect(step(page, "read")).to_contain_text("b.txt is a small text")
    for stem in "ab":
        choose(page, f"Language of {stem}", "English")
    press(page, "Add to the library")
    press(page, "Align English and en_2")
    expect(page).to_have_url(re.compile("step=run"))
    expect(page.locator(".st-key-card-verdicts")).to_be_visible(timeout=TRAINING_MILLISECONDS)
    pick(page, "Library")
    notice = page.get_by_text("They go along with it")
    expect(notice).to_be_visible()
    press(page, "Export", row(page, re.search(r"run=([^&]+)", page.url)[1]))
    expect(step(page, "export").get_by_text("They go along with it")).to_be_visible()
    page.get_by_text("The lexicon as a workbook").click()
    expect(page.get_by_text("An example sentence from your text goes along")).to_be_visible()
    lexicon = openpyxl.load_workbook(io.BytesIO(saved(page, "Download the workbook")))["Lexicon"]
    word, *_, example = next(x for x in lexicon.values if x[0] == "water")
    assert word in example.lower() and example in (texts / "a.txt").read_text("utf-8")


def test_an_uploaded_model_joins_a_run(tab, small_run, bundled, tmp_path):
    italian = bundled("it", 3000)
    tokens = {word: row for row, word in enumerate(["##o", *italian.words])}
    matrix = np.vstack([italian.vectors[:1], italian.vectors])
    save_file({"embeddings.word_embeddings.weight": matrix}, tmp_path / "model.safetensors")
    (tmp_path / "tokenizer.json").write_text(json.dumps({"model": {"vocab": tokens}}), "utf-8")
    page = tab(f"Data?have=model&run={small_run.path}")
    upload(page, tmp_path / "model.safetensors", tmp_path / "tokenizer.json")
    expect(step(page, "read")).to_contain_text("Hugging Face model")
    choose(page, "Language of", "Italian")
    press(page, "Add to the library")
    press(page, "Or add Italian to")
    wait_for_the_run(page)
    expect(page.locator(".st-key-headline")).to_contain_text("all three languages aligned")
