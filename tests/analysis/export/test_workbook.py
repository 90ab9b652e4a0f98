"""The lexicon as a workbook: what is written, and what counts when it is given back."""

import datetime
import unicodedata

import openpyxl
import pytest

import umwe

WORD, TRANSLATION, STATUS = 0, 1, 4


@pytest.fixture
def run(small_run, tmp_path, monkeypatch):
    """The small run, with labels of its own."""
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))
    return small_run


def exported(run, folder):
    (path,) = run.export(folder, "workbook", "es", "pt", 600)
    book = openpyxl.load_workbook(path)
    return path, book, {row[WORD].value: row for row in book["Lexicon"].iter_rows(min_row=2)}


def entries(run):
    return {word: (translation, kind) for _, word, translation, kind in run.entries().values}


def test_a_workbook_has_the_runs_candidates_and_its_words_stay_text(run, tmp_path):
    run.correct("=1+1", "=cmd()", "es", "pt")
    run.correct("007", "1/2", "es", "pt")
    _, _, rows = exported(run, tmp_path)
    best = run.translate("casa", "es", "pt", details=True)
    first, *others = best["translation"]
    assert [cell.value for cell in rows["casa"][:5]] == [
        "casa",
        first,
        ", ".join(others),
        pytest.approx(best["confidence"][0], abs=0.011),
        "unchecked",
    ]
    assert [rows[word][TRANSLATION].value for word in ("=1+1", "007")] == ["=cmd()", "1/2"]
    assert rows["007"][STATUS].value == "corrected"
    assert {(x.data_type, x.number_format) for row in rows.values() for x in row[:2]} == {
        ("s", "@")
    }


def test_unedited_rows_are_never_the_users_word(run, cli, tmp_path):
    path, book, rows = exported(run, tmp_path)
    sheet = book["Lexicon"]
    turned = [[cell.value for cell in row] for row in reversed(rows.values())]
    sheet.delete_rows(2, len(rows))
    for row in turned[:300]:
        sheet.append(row)
    sheet.insert_cols(2)
    book.save(path)
    assert "no edits" in cli("correct", run.path, path, expect=2).stderr
    assert not entries(run)
    with pytest.raises(umwe.InputError, match="only predictions"):
        umwe.add("mine", path, ("es", "pt"))
    del book["umwe as exported"]
    book.save(path)
    with pytest.raises(umwe.InputError, match="not a workbook that umwe exported"):
        run.correct_from(path)


def test_edits_become_entries_and_the_rest_is_reported(run, tmp_path):
    run.correct("vida", "existência", "es", "pt")
    path, book, rows = exported(run, tmp_path)
    rows["casa"][TRANSLATION].value = "Moradia "
    rows["agua"][STATUS].value = "Right"
    rows["mundo"][STATUS].value = "wrong"
    rows["vida"][STATUS].value = "unchecked"
    rows["tiempo"][STATUS].value = "maybe"
    rows["parte"][WORD].value = "partecita"
    rows["día"][TRANSLATION].value = datetime.date(2020, 1, 2)
    rows["año"][TRANSLATION].value = "ano, safra"
    book["Lexicon"].append(["ornitorrinco", "ornitorrinco"])
    book.save(path)
    for _ in range(2):  # Giving it back again changes nothing.
        with pytest.warns(UserWarning, match="Not used") as said:
            edits = run.correct_from(path)
        assert len(said) == 4
        assert entries(run) == {
            "casa": ("moradia", "corrected"),
            "agua": (rows["agua"][TRANSLATION].value, "confirmed"),
            "ornitorrinco": ("ornitorrinco", "corrected"),
        }
    assert edits.set_index("word").loc[["mundo", "vida"], "change"].tolist() == [
        "rejected",
        "taken back",
    ]
    assert run.translate("casa", "es", "pt")["translation"][0] == "moradia"


def test_a_title_and_decomposed_accents_are_no_edits(run, tmp_path):
    path, book, rows = exported(run, tmp_path)
    for cell in (cell for row in rows.values() for cell in row[:2]):
        cell.value = unicodedata.normalize("NFD", cell.value)
    rows["casa"][TRANSLATION].value = "lar"
    book["Lexicon"].insert_rows(1, 2)
    book["Lexicon"]["A1"] = "Checked in May"
    book.save(path)
    assert run.correct_from(path).values.tolist() == [["casa", "lar", "corrected"]]
