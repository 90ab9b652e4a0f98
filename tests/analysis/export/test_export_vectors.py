"""Exports beyond a run's own words, and into one language's original space."""

import json
import shutil

import numpy as np
import pytest
from gensim.models import KeyedVectors

import umwe
from umwe.core.linalg import unit
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import Gold, read_gold
from umwe.data.vectors.writer import write_bin


def load(path):
    return KeyedVectors.load_word2vec_format(path, binary=path.suffix == ".bin")


@pytest.fixture
def from_a_file(small_run, bundled, tmp_path):
    """The small run, as if its 4,000 Spanish words were the first of a file of 6,000."""
    spanish, run = bundled("es", 6000), shutil.copytree(small_run.path, tmp_path / "run")
    write_bin(tmp_path / "mine.bin", spanish.words, spanish.vectors)
    record = json.loads((run / "run.json").read_bytes())
    record["inputs"]["es"] |= {"name": "mine.bin", "path": str(tmp_path / "mine.bin")}
    (run / "run.json").write_text(json.dumps(record), encoding="utf-8")
    return umwe.load_run(run)


def test_words_beyond_the_runs_are_mapped_from_the_original_vectors(
    cli, small_run, bundled, tmp_path
):
    cli("export", small_run.path, "--out", tmp_path, "--words", 4500)
    exported, spanish = load(tmp_path / "es.vec"), bundled("es", 4500)
    assert exported.index_to_key == list(spanish.words)
    expected = small_run.transform(spanish.vectors, "es")
    np.testing.assert_allclose(exported.vectors, expected, atol=1e-5)


def test_a_whole_file_is_mapped_also_after_it_has_moved(from_a_file, bundled, tmp_path):
    whole, portuguese = from_a_file.export(tmp_path / "a", "bin", words="all")
    assert (len(load(whole)), len(load(portuguese))) == (6000, len(bundled("pt")))
    moved = (tmp_path / "mine.bin").rename(tmp_path / "moved.bin")
    with pytest.raises(umwe.InputError, match="--vectors es=FILE"):
        from_a_file.export(tmp_path / "b", "bin", words=5000)
    again, portuguese = from_a_file.export(tmp_path / "b", "bin", vectors={"es": moved})
    assert (again.read_bytes(), len(load(portuguese))) == (whole.read_bytes(), 4000)


def test_a_file_with_fewer_words_than_asked_for_says_so(from_a_file, tmp_path):
    with pytest.warns(UserWarning, match="es has only 6,000 words"):
        from_a_file.export(tmp_path / "out", "bin", words=7000)


def test_other_vectors_of_the_same_words_are_refused(from_a_file, bundled, tmp_path):
    write_bin(tmp_path / "mine.bin", bundled("es", 6000).words, bundled("it", 6000).vectors)
    with pytest.raises(umwe.InputError, match="does not hold the es vectors"):
        from_a_file.export(tmp_path / "out", words="all")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["demo", "demo-pivot"])
def test_in_a_languages_original_space_it_is_unchanged_and_the_others_look_like_it(
    name, bundled, tmp_path
):
    umwe.load_run(name).export(tmp_path, "bin", words=5000, space="es")
    spanish, portuguese = bundled("es", 5000), bundled("pt", 5000)
    assert np.array_equal(load(tmp_path / "es.bin").vectors, spanish.vectors)
    mapped = load(tmp_path / "pt.bin").vectors
    gold = read_gold(Gold().test_file("pt", "es"), portuguese, spanish)[0]
    rows = find_pairs(gold, portuguese, spanish)
    nearest = (mapped[rows[0]] @ unit(spanish.vectors).T).argmax(1)
    assert len(set(rows[0, nearest == rows[1]])) > 0.7 * len(set(rows[0]))
    # A model that was trained on the raw vectors relies on their mean and their length too.
    assert unit(mapped.mean(0)) @ unit(spanish.vectors.mean(0)) > 0.95
    assert np.linalg.norm(mapped) == pytest.approx(np.linalg.norm(spanish.vectors), rel=0.2)
