"""The verbs take their arguments in the forms that people first try, or say what they need."""

import pytest

import umwe


@pytest.fixture
def word_list(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))
    (tmp_path / "words.csv").write_text("pos,gloss,word\nn,cão,perro\nn,água,agua", "utf-8")
    return tmp_path / "words.csv"


def test_a_pair_and_two_columns_may_each_be_one_text(word_list):
    path = umwe.add("mine", word_list, "es-pt", columns="word,gloss")
    assert (path.name, path.read_text("utf-8")) == ("es-pt.txt", "perro\tcão\nagua\tágua\n")


def test_an_option_that_adding_cannot_use_is_not_dropped_in_silence(word_list):
    with pytest.warns(UserWarning, match="--max-vocab"):
        umwe.add("mine", word_list, "es-pt", max_vocab=1, columns=[3, 2])
    with pytest.warns(UserWarning, match="--from and --to are not used"):
        umwe.add("vectors", {"perro": [1, 2]}, "es-pt")


def test_one_name_is_compared_as_a_list_of_one(small_run):
    assert umwe.compare(str(small_run.path)).table().equals(umwe.compare([small_run]).table())


def test_a_number_is_not_taken_for_a_groups_seeds():
    with pytest.raises(umwe.InputError, match="seeds as a list"):
        umwe.train_group(["es", "pt"], seeds=3)


def test_notebooks_can_complete_the_verbs():
    assert {"train", "load_run"} <= set(dir(umwe))
