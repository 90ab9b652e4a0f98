import gzip
import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries import read_dictionary
from umwe.data.gold import Gold
from umwe.data.similarity_sets import read_similarities
from umwe.data.vec_reader import read_vec
from umwe.data.vec_writer import write_vec

EN, DE = Spelling("en"), Spelling("de")
CLEAN = "3 2\nthe 0.5 -1\ncafé 2 3e-1\nnull 1 1\n"
PAIRS = [("dog", "hund"), ("house", "haus"), ("house", "gebäude")]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def save(content, name="words.txt"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN[4:],
        CLEAN.rstrip(),
        "\ufeff" + CLEAN.replace("\n", " \r\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "  "),
        CLEAN.replace("café", "Cafe\u0301"),
        CLEAN.replace("3 2", "1000000000 2"),
        CLEAN + "The 9 9\nvoid 0 0\n",
    ],
)
def test_vectors_read_the_same_however_they_were_saved(saved, text):
    for path in (saved(text), saved(gzip.compress(text.encode()), "words.vec.gz")):
        vocabulary = read_vec(path, EN, 100).vocabulary
        assert vocabulary.words == ("the", "café", "null")
        np.testing.assert_allclose(vocabulary.vectors, [[0.5, -1], [2, 0.3], [1, 1]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (CLEAN + "cut 1", "line 5"),
        (CLEAN + "long 0.1 0.2 0.3", "line 5"),
        (CLEAN.replace("3e-1", "nan"), "line 3"),
        (CLEAN.replace("0.5", "0,5"), "line 2"),
        ("<?xml version='1.0'?>\n<Error/>", "XML"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("é 1 2\nè 1 2\na 1 2".encode("latin-1"), "UTF-8"),
        ("1 5000\n", "4,096"),
    ],
)
def test_bad_vectors_name_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_vec(saved(content), EN, 100)


def test_rows_past_the_limit_are_not_read(saved):
    assert len(read_vec(saved(CLEAN + "broken"), EN, 3).vocabulary) == 3


WORDS = st.text(st.characters(codec="utf-8", exclude_characters=" \t\r\n"), min_size=1)


@given(st.lists(WORDS.map(EN), min_size=1, max_size=20, unique=True))
def test_written_vectors_read_back(saved, words):
    vectors = np.random.default_rng(0).normal(size=(len(words), 5)).astype(np.float32)
    write_vec(path := saved(""), words, vectors)
    vocabulary = read_vec(path, EN, 100).vocabulary
    assert list(vocabulary.words) == words
    np.testing.assert_allclose(vocabulary.vectors, vectors, atol=1e-6)


@given(st.binary(max_size=8), st.integers(0, len(CLEAN)))
def test_any_damage_gives_a_sound_result_or_a_clear_error(saved, junk, place):
    path = saved(CLEAN.encode()[:place] + junk + CLEAN.encode()[place:])
    with suppress(InputError):
        assert np.isfinite(read_vec(path, EN, 100).vocabulary.vectors).all()
    with suppress(InputError):
        assert all(a and b for a, b in read_dictionary(path, EN, DE))


@pytest.mark.parametrize(
    "text",
    [
        "dog hund\nhouse haus\nhouse gebäude",
        "dog hund\nhouse\thaus\nhouse  gebäude\n",
        "Dog\tHund\r\n\r\nHouse \t Haus\r\nhouse\tGebäude\r\n",
        "\ufeffMy list;\n;\nen;de\ndog;Hund\nhouse;Haus\nhouse;Gebäude\n",
        "de;en\nhund;dog\nhaus;house\ngebäude;house",
        "dog\thund\nhouse haus\nhouse\tgebäude",
        'English,German\n"dog","hund"\nhouse, haus\nhouse,gebäude,\n',
    ],
)
def test_dictionaries_read_the_same_however_they_were_saved(saved, text):
    assert read_dictionary(saved(text), EN, DE) == PAIRS


def test_ambiguous_tables_name_the_place(saved):
    with pytest.raises(InputError, match="line 2: 3 columns"):
        read_dictionary(saved("dog,hund\nhouse,haus,gebäude"), EN, DE)
    with pytest.raises(InputError, match="'n/a'"):
        read_similarities(saved("a;b;score\ndog;hund;4\ncat;auto;n/a"))


def test_turkish_has_its_own_rule_for_i():
    assert Spelling("tr")("IŞIK İyi") == "ışık iyi"
    assert DE("STRAßE ﬁ") == "straße ﬁ"


def test_a_lone_dictionary_is_split_by_its_words_and_not_their_order(tmp_path):
    lines, learned = [f"word{n} wort{n}" for n in range(1000)], []
    for order in (lines, lines[::-1]):
        (tmp_path / "en-de.txt").write_text("\n".join(order), encoding="utf-8")
        learned.append(set(Gold.open(tmp_path).for_learning(EN, DE)))
    assert learned[0] == learned[1]
    assert 700 < len(learned[0]) < 800


def test_the_awkward_cases(data):
    for name, expected in json.loads((data / "cases/expected.json").read_bytes()).items():
        path, reader = (
            data / "cases" / name,
            (read_dictionary, DE) if "dict" in name else (read_vec, 999),
        )
        if "exit" in expected:
            with pytest.raises(InputError, match=expected["message_names"][0]):
                reader[0](path, EN, reader[1])
        elif "pairs" in expected:
            assert list(map(list, read_dictionary(path, EN, DE))) == expected["pairs"], name
        else:
            words = list(read_vec(path, EN, 999).vocabulary.words)
            assert (len(words), words) == (expected["words"], expected.get("first_words", words))
