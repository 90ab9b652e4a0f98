import shutil

import pytest

import umwe
from umwe.data.dictionaries.collection import Gold
from umwe.data.vectors.writer import write_vec


def test_aligned_vectors_are_used_as_they_are_and_unaligned_ones_are_found_out(
    small_run, bundled, tmp_path
):
    italian, (spanish, portuguese) = bundled("it", 4000), small_run.export(tmp_path)
    write_vec(unaligned := tmp_path / "wiki.it.align.vec", italian.words, italian.vectors)
    with pytest.warns(umwe.NotAlignedWarning, match="align: it\\."):
        run = umwe.import_run([spanish, f"pt={portuguese.rename(tmp_path / 'x=y')}", unaligned])
    ours, theirs = (r.translate(["agua", "casa"], "es", "pt") for r in (small_run, run))
    assert list(ours["translation"]) == list(theirs["translation"])


def test_an_export_that_is_imported_again_is_not_tested_on_what_it_learned(tmp_path):
    run = umwe.load_run("demo-supervised")
    run.export(tmp_path / "out", "bin", "es", "pt")
    downloaded = shutil.make_archive(tmp_path / "download", "zip", tmp_path / "out")
    imported = umwe.import_run(downloaded)
    assert imported.status()["supervision"] == "supervised"
    parts = Gold().learning_file("es", "pt"), Gold().test_file("es", "pt")
    (whole := tmp_path / "es-pt.txt.gz").write_bytes(b"".join(part.read_bytes() for part in parts))
    before, after = (one.evaluate(whole).pairs.loc["es-pt"] for one in (run, imported))
    assert after["left_out"] == before["left_out"] > 1000
    assert after["p1"] == pytest.approx(before["p1"], abs=0.1)


def test_another_tools_vectors_can_be_given_their_training_pairs(small_run, tmp_path):
    vectors = small_run.export(tmp_path, "bin")
    (tmp_path / "umwe-export-bin.json").unlink()
    (gold := tmp_path / "gold").mkdir()
    (gold / "es-pt.test.txt").write_text("agua água\ncasa casa\nrey rei\n", encoding="utf-8")
    with pytest.raises(umwe.InputError, match="no training dictionary"):
        umwe.import_run(vectors, dictionaries=gold)
    (gold / "es-pt.train.txt").write_text("agua água\nrey rei\n", encoding="utf-8")
    with pytest.warns(UserWarning, match="Did not use es-pt.test.txt"):
        run = umwe.import_run(vectors, dictionaries=gold)
    assert run.status()["supervision"] == "supervised"
    assert list(run.evaluate(gold).pairs.loc["es-pt", ["queries", "left_out"]]) == [1, 2]


def test_a_zip_of_other_results_is_told_how_to_get_the_runs_own(small_run, tmp_path):
    small_run.export(tmp_path / "out", "matrices")
    with pytest.raises(umwe.InputError, match="--format zip"):
        umwe.import_run(shutil.make_archive(tmp_path / "download", "zip", tmp_path / "out"))
