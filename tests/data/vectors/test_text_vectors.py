import gzip

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.vectors.reader import read_vectors
from umwe.data.vectors.writer import write_bin, write_vec

EN = Spelling("en")
CLEAN = "3 2\nthe 0.5 -1\ncafé 2 3e-1\nnull 1 1\n"
AWKWARD_WORDS = ["the", ",", '"', "null", "2010", "new york", "python 3.6", "a;b", 'x"y', "café"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN[4:],
        CLEAN.rstrip(),
        "\ufeff" + CLEAN.replace("\n", " \r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\n  "),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "  "),
        CLEAN.replace(" ", ","),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", ";").replace(".", ","),
        CLEAN.replace("café", "Cafe\u0301"),
        CLEAN.replace("3 2", "1000000000 2"),
        " word , 0.0, 1.0\n" + CLEAN[4:].replace(" ", ", "),
        "My vectors\n\n" + CLEAN,
        CLEAN + "The 9 9\nvoid 0 0\n  0.1 0.2\n 0.1 0.2\n\t0.1 0.2\n",
        " 0.1 0.2\n" + CLEAN[4:],
    ],
)
def test_vectors_read_the_same_however_they_were_saved(saved, text):
    reading = read_vectors(saved(text), EN, 100)
    assert reading.words == ("the", "café", "null")
    np.testing.assert_allclose(reading.vectors, [[0.5, -1], [2, 0.3], [1, 1]])


@pytest.mark.parametrize("dimensions", [3, 30])
@pytest.mark.parametrize(("sep", "decimal"), [(",", "."), ("\t", "."), (";", ","), ("\t", ",")])
@pytest.mark.parametrize("shape", ["index", "no header", "named", "numbered", "word last"])
def test_tables_that_pandas_wrote_read_back(saved, dimensions, sep, decimal, shape):
    vectors = np.random.default_rng(0).normal(size=(len(AWKWARD_WORDS), dimensions)).round(5)
    frame, options = pd.DataFrame(vectors, AWKWARD_WORDS), {"sep": sep, "decimal": decimal}
    text = {
        "index": lambda: frame.to_csv(**options),
        "no header": lambda: frame.to_csv(header=False, **options),
        "named": lambda: frame.add_prefix("dim").to_csv(index_label="word", **options),
        "numbered": lambda: frame.reset_index(names="word").to_csv(**options),
        "word last": lambda: frame.assign(word=frame.index).to_csv(index=False, **options),
    }[shape]()
    reading = read_vectors(saved(text), EN, 100)
    assert list(reading.words) == AWKWARD_WORDS
    np.testing.assert_allclose(reading.vectors, vectors, atol=1e-6)


@pytest.mark.parametrize("sep", [",", "\t"])
@pytest.mark.parametrize("place", [0, 1, 31])
@pytest.mark.parametrize(("heading", "cell"), [("pos", "noun"), ("count", 120), ("note", None)])
def test_a_further_column_is_counted_and_left_out(saved, sep, place, heading, cell):
    vectors = np.random.default_rng(0).normal(size=(len(AWKWARD_WORDS), 30)).round(5)
    frame = pd.DataFrame(vectors, AWKWARD_WORDS).reset_index(names="word")
    frame.insert(place, heading, cell)
    frame.loc[3, heading] = cell or "seen once"
    reading = read_vectors(saved(frame.to_csv(sep=sep, index=False)), EN, 100)
    assert list(reading.words) == AWKWARD_WORDS
    np.testing.assert_allclose(reading.vectors, vectors, atol=1e-6)
    assert reading.skipped == {"title or header": 1, "column that is no part of a vector": 1}


@pytest.mark.parametrize("sep", [",", "\t"])
def test_a_word_with_a_line_break_is_skipped_and_spoils_no_other(saved, sep):
    words = ["two\nlines", "the", "\n", "\n\n", "dog", "cat"]
    text = pd.DataFrame(np.arange(1, 19).reshape(6, 3) / 4, words).to_csv(sep=sep)
    reading = read_vectors(saved(text), EN, 100)
    assert reading.words == ("the", "dog", "cat")
    assert reading.vectors[:, 0].tolist() == [1, 3.25, 4]


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("dimensions", [4, 50])
def test_phrases_and_blank_tokens_as_gensim_writes_them(tmp_path, binary, dimensions):
    phrases = ["hot dog", "python 3.6", "new york city", "café au lait", "version 0.9", "a b"]
    words = [*phrases, " ", "", "hot", *(f"w{n}" for n in range(3000))]
    vectors = np.random.default_rng(0).normal(0, 0.2, (len(words), dimensions)).astype(np.float32)
    keyed = KeyedVectors(dimensions)
    keyed.add_vectors(words, vectors)
    keyed.save_word2vec_format(tmp_path / "vectors", binary=binary)
    reading = read_vectors(tmp_path / "vectors", EN, 10_000)
    assert list(reading.words) == [word for word in words if word.strip()]
    np.testing.assert_allclose(reading.vectors, keyed[reading.words], atol=1e-7)
    assert reading.skipped == {"blank word": 2}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "cut 1", "line 5"),
        (CLEAN + "long 0.1 0.2 0.3", "line 5"),
        (CLEAN + "two 0.1 0.2 rows 0.3 0.4", "line 5"),
        (CLEAN.replace("3e-1", "nan"), "line 3"),
        (CLEAN.replace("0.5", "0,5").replace("3e-1", "0.3"), "line 2"),
        ("cut 0.1\n" + "the 0.1 0.2 0.3\n" * 5, "line 1"),
        ("the,0.1,0.2\ndog,,0.2\ncat,0.1,0.2", "line 2"),
        ("0.1\t0.2\t0.3\n0.4\t0.5\t0.6\n0.7\t0.8\t0.9", "no words"),
        ("é 1 2\nè 1 2\na 1 2".encode("latin-1"), "UTF-8"),
        ("1 5000\n", "4,096"),
        ("5 3\n", "no usable"),
        ("dog hund\ncat katze", "word list"),
        (gzip.compress(b"1 2\n" + b"\n" * 10**6), "without end"),
        (gzip.compress(b"the 1 2\n" * 10**6), "repeats"),
        (gzip.compress(b"1 2\n" + b"a" * 10**7), "too long"),
        (b"9 2\nthe \0\0\x80?\0\0", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "file",
)
def test_bad_vectors_name_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(saved(content), EN, 10_000)


def test_rows_past_the_limit_are_not_read(saved):
    assert len(read_vectors(saved(CLEAN + "broken"), EN, 3).words) == 3


WORDS = st.text(st.characters(codec="utf-8", exclude_characters=" \t\r\n"), min_size=1)


@given(st.lists(WORDS.map(EN), min_size=1, max_size=20, unique=True), st.sampled_from([0.1, 1, 30]))
def test_written_vectors_read_back(saved, words, scale):
    vectors = np.random.default_rng(0).normal(0, scale, (len(words), 5)).astype(np.float32)
    for write in (write_vec, write_bin):
        write(path := saved(""), words, vectors)
        reading = read_vectors(path, EN, 100)
        assert list(reading.words) == words
        np.testing.assert_allclose(reading.vectors, vectors, atol=1e-6)
