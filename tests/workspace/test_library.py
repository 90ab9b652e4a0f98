import numpy as np
import pytest

import umwe
from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.workspace import library
from umwe.workspace.reading import read_into_store

PAIRS = "perro,cão\nagua,água\nrey,rei\n"


@pytest.fixture(autouse=True)
def empty_library(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def vectors(*words):
    return list(words), np.eye(len(words), 4)


def test_muses_two_files_keep_their_parts(written):
    umwe.add("mine", written("es-pt.0-5000.txt", "gato gato"), ("es", "pt"))
    umwe.add("mine", written("es-pt.5000-6500.txt", PAIRS))
    gold = library.open_gold("mine")
    assert gold.learning_file("es", "pt").read_text(encoding="utf-8") == "gato\tgato\n"
    assert gold.test_file("es", "pt").name == "es-pt.5000-6500.txt"


def test_a_dictionary_added_under_the_languages_names_scores_both_ways(written):
    umwe.add("mine", written("list.csv", PAIRS), ("Spanish", "Portuguese"))
    scores = umwe.load_run("demo").evaluate("mine").pairs
    assert scores["queries"].to_dict() == {"es-pt": 3, "pt-es": 3}
    assert scores["p5"].min() > 60
    assert library.open_gold("mine").test_file("spanish", "portuguese")


def test_a_corrected_file_replaces_the_old_one_only_when_asked(written):
    path = umwe.add("mine", written("list.csv", PAIRS), ("Spanish", "Portuguese"))
    corrected = written("list.csv", "1,n,gato,gato\n2,n,luz,luz")
    with pytest.raises(InputError, match="already exists"):
        umwe.add("mine", corrected, ("es", "pt"), columns=(3, 4))
    with pytest.raises(InputError, match="empty"):
        umwe.add("mine", written("bad.csv", ""), ("es", "pt"), replace=True)
    assert len(umwe.inspect(path)["pairs"]) == 3
    assert umwe.add("mine", corrected, ("es", "pt"), columns=(3, 4), replace=True) == path
    assert umwe.inspect(path)["pairs"] == [["gato", "gato"], ["luz", "luz"]]


def test_a_pair_can_have_several_similarity_sets(written):
    names = [umwe.add("sets", written(f"es-pt.{x}.txt", "a b 1\nc d 2")).name for x in ("rg", "ws")]
    assert names == ["es-pt-rg.txt", "es-pt-ws.txt"]


def test_vectors_are_renamed_replaced_and_removed_and_sharing_follows():
    umwe.add("old", vectors("a", "b"))
    umwe.add("taken", vectors("c", "d"))
    library.share("vectors", "old")
    with pytest.raises(InputError, match="already exists"):
        library.rename("vectors", "old", "taken")
    library.rename("vectors", "old", "new")
    umwe.add("new", vectors("e", "f"), replace=True)
    assert umwe.inspect("new")["first_words"] == ["e", "f"]
    assert (list(library.added("vectors")), list(library.shared("vectors"))) == (
        ["new", "taken"],
        ["new"],
    )
    library.remove("vectors", "new")
    for name in ("new", "old"):
        umwe.add(name, vectors("private", "words"))
    assert library.shared("vectors") == {}


def test_a_collection_goes_with_its_last_file(written):
    for pair in (("es", "pt"), ("es", "it")):
        umwe.add("mine", written("list.csv", PAIRS), pair)
    with pytest.raises(InputError, match="no file"):
        library.remove("dictionaries", "mine", "../mine")
    library.remove("dictionaries", "mine", "es-it.txt")
    assert [path.name for path in library.open_gold("mine").files()] == ["es-pt.txt"]
    library.remove("dictionaries", "mine", "es-pt.txt")
    assert library.added("dictionaries") == {}


def test_vectors_that_end_early_or_lose_rows_are_read_for_training_with_a_warning(written):
    path = written("cut.vec", "2000 2\nthe 1 2\nvoid 0 0\n")
    with pytest.warns(UserWarning, match="cut.vec") as said:
        read_into_store(path, Spelling("en"), 100)
    assert str(said[0].message) == "cut.vec: skipped 1 (zero vector: 1)."
    assert "after 2 rows; its header says 2,000" in str(said[1].message)


def test_a_changed_file_is_read_again(written):
    rows = "".join(f"w{n} 1.{'0' * 5000} 2\n" for n in range(900))
    for word in ("first", "other"):
        path = written("large.vec", f"{word} 1 2\n{rows}")
        assert [umwe.inspect(path)["first_words"][0] for _ in range(2)] == [word] * 2


@pytest.mark.parametrize(
    ("file_name", "language"),
    [
        ("my-spanish.vec", "es"),
        ("wiki.pt.align.vec", "pt"),
        ("cc.my.300.vec.gz", "my"),
        ("my-words.vec", None),
        ("kjv.txt", None),
    ],
)
def test_a_language_is_guessed_only_from_a_name_that_plainly_says_it(file_name, language):
    assert library.guess_language(file_name) == language
