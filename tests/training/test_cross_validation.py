"""Learning from a short word list, and scoring it on itself without cheating."""

import numpy as np
import pytest

import umwe
from umwe.analysis.translation.ranking import induced_dictionary
from umwe.data.dictionaries.collection import Gold, read_gold
from umwe.training.cross_validation import choose_in_each_fold


@pytest.fixture(scope="module")
def known(bundled):
    """English words with all their German translations, in frequency order."""
    sides = bundled("en", 3000), bundled("de", 3000)
    answers = {}
    for word, translation in read_gold(Gold().learning_file("en", "de"), *sides).pairs:
        if word in sides[0].rows and translation in sides[1].rows:
            answers.setdefault(word, []).append(translation)
    return answers


def write_list(folder, answers, words):
    lines = (f"{word}\t{translation}\n" for word in words for translation in answers[word])
    (folder / "en-de.txt").write_text("".join(lines), encoding="utf-8")
    return folder


def test_the_cross_validated_accuracy_foretells_that_of_other_words(known, tmp_path, cli):
    listed = list(known)[::6][:150]
    options = {"start": "dictionary", "max_vocab": 3000}
    run = umwe.train(["en", "de"], dictionaries=write_list(tmp_path, known, listed), **options)
    assert run.status()["cross_validation"]["en-de"]["words"] == len(listed)

    others = [word for word in known if word not in listed]
    found = run.translate(others, "en", "de", k=1)
    p1 = 100 * np.mean([y in known[x] for x, y in zip(found["word"], found["translation"])])
    quality = run.status()["pairs"]["en-de"]
    assert quality["low"] <= p1 <= quality["high"] < 100
    said = induced_dictionary(run.view(), "en", "de", None).set_index("word")["confidence"]
    assert 100 * said[listed].mean() == pytest.approx(quality["p1"], abs=1)
    assert "were right when held out" in cli("status", run.path).stdout


def test_a_way_is_not_chosen_by_the_words_that_it_is_then_scored_on():
    folds = np.array([0, 0, 1, 1])
    right = {"list": folds == 0, "geometry": folds == 1}
    assert not choose_in_each_fold(right, folds).any()


def test_a_longer_list_never_teaches_fewer_words(known, bundled, tmp_path):
    sides, learned = (bundled("en"), bundled("de")), []
    for size in (450, 500, 520, 660, 680, 900):
        folder = tmp_path / str(size)
        folder.mkdir()
        gold = Gold(write_list(folder, known, list(known)[:size]))
        learned.append(len({word for word, _ in gold.for_learning(*sides)}))
    assert learned == sorted(learned)
    assert learned[:3] == [450, 500, 500]
