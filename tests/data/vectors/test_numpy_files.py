import json

import numpy as np
import pytest

import umwe
from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.vectors.reader import read_vectors

WORDS = ["the", "ice cream", "2010", "café"]
MATRIX = np.arange(1, 13, dtype=np.float16).reshape(4, 3)


def assert_reads_back(path):
    reading = read_vectors(path, Spelling("en"), 100)
    assert (list(reading.words), reading.vectors.tolist()) == (WORDS, MATRIX.tolist())


@pytest.mark.parametrize(
    ("matrix_name", "list_name", "text"),
    [
        ("en.npy", "en.txt", "\n".join(WORDS)),
        ("en.npy", "en.vocab", "\ufeff" + "\r\n".join(WORDS) + "\r\n\r\n"),
        ("en_vectors.npy", "en_words.txt", "".join(f"{word}\t12\n" for word in WORDS)),
        ("en.npy", "en.words.txt", "word\n" + "\n".join(WORDS) + "\n"),
        ("en.npy", "EN.JSON", json.dumps(WORDS)),
        ("embeddings.npy", "vocab.json", json.dumps({w: WORDS.index(w) for w in sorted(WORDS)})),
    ],
)
def test_a_matrix_finds_the_list_of_words_beside_it(tmp_path, matrix_name, list_name, text):
    np.save(tmp_path / matrix_name, np.asfortranarray(MATRIX))
    (tmp_path / list_name).write_bytes(text.encode())
    assert_reads_back(tmp_path / matrix_name)


@pytest.mark.parametrize("words", [WORDS, [word.encode() for word in WORDS]])
def test_an_npz_holds_its_own_words(tmp_path, words):
    np.savez_compressed(tmp_path / "en.npz", words, MATRIX, counts=np.arange(4))
    assert_reads_back(tmp_path / "en.npz")


def test_words_that_are_missing_miscounted_or_pickled_are_refused(tmp_path):
    for name in ("en.npy", "de.npy"):
        np.save(tmp_path / name, MATRIX)
    (tmp_path / "words.txt").write_text("\n".join(WORDS), "utf-8")  # For which of the two?
    (tmp_path / "de.txt").write_text("der\ndie\ndas\n", "utf-8")
    np.savez(tmp_path / "fr.npz", words=np.array(WORDS, object), vectors=MATRIX)
    (tmp_path / "it.npy").write_bytes((tmp_path / "en.npy").read_bytes()[:-5])
    causes = {"en.npy": "en.txt", "de.npy": "3 words", "fr.npz": "pickled", "it.npy": "cut short"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            umwe.inspect(tmp_path / name)


def test_a_corrected_list_of_words_is_read_again(tmp_path):
    np.save(tmp_path / "en.npy", np.ones((300, 4000), np.float32))
    for first in ("wrong", "right"):
        (tmp_path / "en.txt").write_text("\n".join([first, *map(str, range(299))]), "utf-8")
        assert umwe.inspect(tmp_path / "en.npy")["first_words"][0] == first
