"""The bundled vectors and dictionaries are what the docs say they are."""

import gzip
from itertools import permutations

import numpy as np
import pytest

from umwe.core.linalg import unit
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import DICTIONARIES, LANGUAGES, PAPER_LANGUAGES, bundled_vectors
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_content_word, is_obscene
from umwe.data.files.tensors import shape_of
from umwe.data.vectors.stored import load_vocabulary, load_words, write_vocabulary

PAIRS = [*permutations(PAPER_LANGUAGES, 2), ("en", "zh"), ("zh", "en"), ("en", "ja"), ("ja", "en")]


def entries(path):
    return {
        tuple(line.split(" ")) for line in gzip.decompress(path.read_bytes()).decode().splitlines()
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bundled_language_has_the_size_that_its_header_gives(language):
    vocabulary = load_vocabulary(bundled_vectors(language), Spelling(language))
    assert shape_of(bundled_vectors(language), "vectors") == [len(vocabulary.rows), 300]
    assert vocabulary.vectors.shape == (len(vocabulary), 300)


def test_six_bits_keep_a_vectors_direction(bundled, tmp_path):
    english = bundled("en", 1000)
    write_vocabulary(tmp_path / "en", english, compact=True, six_bits=True)
    stored = load_vocabulary(tmp_path / "en", english.spelling)
    assert np.sum(unit(stored.vectors) * unit(english.vectors), axis=1).min() > 0.995


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_a_dictionary_tests_1500_content_words_that_it_does_not_teach(source, target):
    test = entries(Gold().test_file(source, target))
    words, translations = map(set, zip(*test))
    assert len(words) == 1500
    assert not words & {word for word, _ in entries(Gold().learning_file(source, target))}
    assert words <= set(load_words(bundled_vectors(source)))
    assert translations <= set(load_words(bundled_vectors(target)))
    assert all(is_content_word(word, source, 0) for word in words)
    assert not any(is_obscene(word, target) for word in translations)


@pytest.mark.parametrize(
    ("source", "target", "right", "wrong"),
    [
        ("en", "de", "houses häuser, went ging, dog hund", "houses haus, went geht, is west"),
        ("es", "en", "hija daughter, dijo said, perros dogs", "hija son, perros dog"),
        ("fr", "it", "maisons case, prend prende", "maisons casa, prend preso"),
        ("zh", "en", "狗 dog, 学生 students", "狗 cat"),
        ("en", "ja", "dog 犬, eating 食べる", "dog 猫"),
    ],
)
def test_the_dictionaries_pair_forms_of_the_same_inflection(source, target, right, wrong):
    listed = entries(Gold().test_file(source, target)) | entries(
        Gold().learning_file(source, target)
    )
    asked = [tuple(entry.split()) for entry in f"{right}, {wrong}".split(", ")]
    assert ", ".join(" ".join(entry) for entry in asked if entry in listed) == right


def test_the_dictionaries_fit_in_two_mebibytes():
    assert sum(path.stat().st_size for path in DICTIONARIES.iterdir()) <= 2 * 2**20
