"""The user's given and corrected pairs come first everywhere, and never count in a score."""

import pandas as pd
import pytest

import umwe
from umwe.data.dictionaries.collection import Gold
from umwe.runs.review.entries import stored_entries


@pytest.fixture(autouse=True)
def own_labels(small_run, tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))


def first_choices(run, words):
    found = run.translate(words, "es", "pt", k=1)
    return dict(zip(found["word"], found["translation"]))


def test_a_correction_comes_first_everywhere_and_changes_no_score(small_run, cli, tmp_path):
    before = small_run.translate("agua", "es", "pt", k=3)
    scores = small_run.evaluate().pairs
    small_run.correct("Agua", before["translation"][2].upper(), "es", "pt")
    small_run.correct("ornitorrinco", "ornitorrinco  grande", "es", "pt")

    after = small_run.translate(["Agua", "ornitorrinco", "zzzz"], "es", "pt", k=3, details=True)
    assert after["translation"].tolist() == [
        *before["translation"][[2, 0, 1]],
        "ornitorrinco grande",
    ]
    assert after["entry"].tolist() == ["corrected", "", "", "corrected"]
    assert after["rank"].tolist() == [1, 2, 3, 1]
    assert after["score"][0] == pytest.approx(before["score"][2], abs=1e-4)
    assert after["confidence"].isna().tolist() == [True, False, False, True]

    said = cli("translate", small_run.path, "ornitorrinco", "--from", "es", "--to", "pt", "--json")
    (only,) = said.json()["ornitorrinco"]
    assert (only["word"], only["entry"], only["score"]) == (
        "ornitorrinco grande",
        "corrected",
        None,
    )
    text, sheet = small_run.export(tmp_path / "out", "dictionary", "es", "pt")
    assert f"agua {before['translation'][2]}" in text.read_text("utf-8").splitlines()
    marked = pd.read_csv(sheet).dropna(subset="entry")
    assert marked["word"].tolist() == ["agua", "ornitorrinco"]
    pd.testing.assert_frame_equal(small_run.evaluate().pairs, scores)

    small_run.correct("agua", "", "es", "pt")
    pd.testing.assert_frame_equal(small_run.translate("agua", "es", "pt", k=3), before)


def test_given_pairs_are_all_in_the_lexicon_even_those_that_the_map_overrules(bundled, tmp_path):
    listed = Gold().for_learning(bundled("es"), bundled("pt"))
    given = {*listed[:: len(listed) // 900][:900], ("casa", "governo"), ("ornitorrinco", "casa")}
    (tmp_path / "es-pt.txt").write_text("".join(f"{a}\t{b}\n" for a, b in given), "utf-8")
    run = umwe.train(
        ["es", "pt"], max_vocab=2000, method="supervised", dictionaries=tmp_path / "es-pt.txt"
    )
    (backup,) = run.export(tmp_path / "zip", "zip")
    for copy in (run, umwe.import_run(backup)):
        marked = copy.dictionary("es", "pt").query("entry == 'given'")
        assert set(zip(marked["word"], marked["translation"])) == given
    assert "casa" in run.translate("governo", "pt", "es").query("entry != ''")["translation"].array

    run.folder.entries_file.unlink()  # The first release stored only the pairs that it learned.
    stored_entries.cache_clear()
    learned = run.entries()
    assert len(learned) > 25 and {*zip(learned["word"], learned["translation"])} & given


def test_a_retrained_run_holds_the_corrections_and_is_scored_on_unreviewed_words(small_run):
    with pytest.raises(umwe.InputError, match="no corrected or confirmed"):
        small_run.retrain()
    errors = small_run.errors("es", "pt")
    sample = errors.sample(30)
    corrections = dict(zip(sample["word"][1:], sample["gold"][1:].str.split(", ").str[0]))
    for word, answer in corrections.items():
        errors.label(word, correction=answer)
    errors.label(sample["word"].iloc[0], verdict="wrong")

    child = small_run.retrain()
    assert child.status()["supervision"] == "weakly supervised"
    assert child.folder.record().config == small_run.folder.record().config
    assert first_choices(child, corrections) == corrections
    unreviewed = set(errors.words["word"]) - set(sample["word"])
    assert set(child.errors("es", "pt").words["word"]) == unreviewed
    comparison = umwe.compare([small_run, child])
    assert set(comparison.shared["es", "pt"].words) == unreviewed
    assert abs(comparison.scores().loc[("es", "pt")].diff().iloc[1]) < 3

    word = next(iter(corrections))
    child.correct(word, "casa", "es", "pt")
    assert child.entries().query("word == @word")["translation"].tolist() == ["casa"]
    child.correct(word, "", "es", "pt")
    assert word not in set(child.entries()["word"])
