import gzip
import io
import json
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from hypothesis import given, settings
from hypothesis import strategies as st

import umwe
from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.bilingual import read_dictionary
from umwe.data.dictionaries.collection import Gold
from umwe.data.dictionaries.similarity_sets import read_similarities
from umwe.data.dictionaries.tables import read_counts, split_words
from umwe.data.vectors.reader import read_vectors
from umwe.data.vectors.writer import write_bin, write_vec

EN, DE = Spelling("en"), Spelling("de")
CLEAN = "3 2\nthe 0.5 -1\ncafé 2 3e-1\nnull 1 1\n"
PAIRS = [("dog", "hund"), ("house", "haus"), ("house", "gebäude")]


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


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
    packed = saved(gzip.compress(text.encode()), "words.vec.gz")
    for path in (saved(text), packed, saved(zipped({"a/words.vec": text, "README": ""}), "w.zip")):
        vocabulary = read_vectors(path, EN, 100)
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
        (pickle.dumps({}), "save_word2vec_format"),
        (zipped({"a.vec": CLEAN, "b.vec": CLEAN}), "2 files"),
        (gzip.compress(b"\n" * 10**6), "without end"),
        (gzip.compress(b"the 1 2\n" * 10**6), "repeats"),
        (gzip.compress(b"a" * 10**7), "too long"),
        (b"9 2\nthe \0\0\x80?\0\0", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 22 else "file",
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


BINARY = b"2 2\nthe " + np.float32([1, 2]).tobytes() + b"\ndog " + np.float32([3, 4]).tobytes()
MODEL = np.int32(
    [793712314, 12, 2, 5, 5, 5, 5, 1, 1, 1, 3, 2, 3, 1, 0, 0, 1, 1, 0, 9, 0, -1, -1]
).tobytes()
MODEL += b"dog\0" + bytes(10) + np.int64([4, 2]).tobytes() + np.ones(8, np.float32).tobytes()
SOUND = [
    CLEAN.encode(),
    BINARY,
    MODEL,
    gzip.compress(BINARY),
    zipped({"a": CLEAN}),
    b"dog;hund\ncat;katze",
]


@pytest.mark.parametrize("sound", SOUND, ids=["text", "binary", "model", "gzip", "zip", "pairs"])
@settings(max_examples=150)
@given(junk=st.binary(max_size=8), place=st.floats(0, 1), cut=st.integers(0, 8))
def test_any_damage_gives_a_sound_result_or_a_clear_error(saved, sound, junk, place, cut):
    assert umwe.inspect(saved(sound))["words"] > 0
    at = int(place * len(sound))
    path = saved(damaged := sound[:at] + junk + sound[at + cut :])
    with suppress(InputError):
        assert np.isfinite(read_vectors(path, EN, 100).vectors).all()
    for path in (saved(damaged), saved(damaged, "words.xlsx")):
        with suppress(InputError):
            assert umwe.inspect(path)["words"] >= 0


def test_arrays_and_gensim_objects_read_like_files():
    words, vectors = ["The", "the", "Dog"], np.float32([[1, 2], [3, 4], [5, 6]])
    keyed = KeyedVectors(2)
    keyed.add_vectors(words, vectors)
    for source in ((words, vectors), dict(zip(words, vectors)), keyed):
        reading = read_vectors(source, EN, 9)
        assert (reading.words, reading.vectors.tolist()) == (("the", "dog"), [[1, 2], [5, 6]])
    with pytest.raises(InputError, match="shape"):
        read_vectors((words, vectors[:2]), EN, 9)


@pytest.mark.parametrize(
    "counts", ["word;count\nthe;1.200\nApe;3\nape;40\ncat;50", "1200 the\n 3 Ape\n40 ape\n50 cat"]
)
def test_counts_put_a_file_in_frequency_order(saved, counts):
    path = saved("Ape 1 1\nape 2 2\ncat 3 3\ndog 4 4\nthe 5 5")
    reading = read_vectors(path, EN, 3, read_counts(saved(counts, "counts.txt")))
    assert (reading.words, reading.vectors[:, 0].tolist()) == (("the", "cat", "ape"), [5, 3, 2])
    assert reading.skipped == {"no count": 1, "repeated word": 1}


def test_a_changed_file_is_read_again(saved):
    for word in ("first", "other"):
        path = saved(f"{word} 1 2\n" + "".join(f"w{n} 1.{'0' * 5000} 2\n" for n in range(900)))
        assert [umwe.inspect(path)["first_words"][0] for _ in range(2)] == [word] * 2


def test_a_workbook_reads_like_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["My words"],
        [],
        [None, "English", "German"],
        *([None, a.title(), b] for a, b in PAIRS),
    ]:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert umwe.inspect(tmp_path / "list.xlsx")["pairs"] == list(map(list, PAIRS))


def test_a_dictionary_that_is_the_wrong_way_round_is_noticed_and_turned(tmp_path):
    (path := tmp_path / "en-de.txt").write_text(
        "hund dog\nwasser water\nkönig king", encoding="utf-8"
    )
    assert umwe.inspect(path)["wrong_way_round"]
    with pytest.warns(UserWarning, match="wrong way round"):
        assert umwe.load_run("demo").evaluate(tmp_path).pairs.loc["en-de", "queries"] == 3


def test_a_pasted_list_splits_however_it_was_typed():
    assert split_words('dog, cat;cow\r\n\r\n"hen"\tpig\n,\n10\xa0000') == [
        "dog",
        "cat",
        "cow",
        "hen",
        "pig",
        ",",
        "10\xa0000",
    ]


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
    assert read_dictionary(saved(text), EN, DE).pairs == PAIRS


def test_ambiguous_tables_name_the_place(saved):
    with pytest.raises(InputError, match="line 2: 3 columns"):
        read_dictionary(saved("dog,hund\nhouse,haus,gebäude"), EN, DE)
    with pytest.raises(InputError, match="'n/a'"):
        read_similarities(saved("a;b;score\ncat;auto;n/a\ndog;hund;4"))


def test_a_line_break_in_a_cell_stays_in_its_cell(saved):
    path = saved('dog,"der\nHund"\nhouse,Haus\n",Zitat')
    assert read_dictionary(path, EN, DE).pairs == [
        ("dog", "der hund"),
        ("house", "haus"),
        ('"', "zitat"),
    ]


def test_turkish_has_its_own_rule_for_i():
    assert Spelling("tr")("IŞIK İyi") == "ışık iyi"
    assert DE("STRAßE ﬁ") == "straße ﬁ"


def test_a_lone_dictionary_is_split_by_its_words_and_not_their_order(tmp_path, bundled):
    lines, learned = [f"word{n} wort{n}" for n in range(1000)], []
    for order in (lines, lines[::-1]):
        (tmp_path / "en-de.txt").write_text("\n".join(order), encoding="utf-8")
        learned.append(set(Gold(tmp_path).for_learning(bundled("en", 9), bundled("de", 9))))
    assert learned[0] == learned[1]
    assert 700 < len(learned[0]) < 800


def test_the_awkward_cases(data):
    for name, expected in json.loads((data / "cases/expected.json").read_bytes()).items():
        if "exit" in expected:
            with pytest.raises(InputError, match=expected["message_names"][0]):
                umwe.inspect(data / "cases" / name)
        else:
            assert umwe.inspect(data / "cases" / name).items() >= expected.items(), name


def test_other_writers_files_read_as_gensim_reads_them(data):
    refused = {"pretrained": 1, "utf8-incomplete": 2, "OPUS_en_it_europarl_train_one2ten": 20}
    for path in (data / "formats").glob("*/*"):
        report = umwe.inspect(path, keep_case=True)
        if path.stem in refused:
            assert report["words"] == refused[path.stem]
            continue
        if report["format"] == "fastText model":
            theirs = load_facebook_vectors(path)
        else:
            options = {
                "binary": report["format"] != "text",
                "no_header": report["rows_in_header"] is None,
            }
            theirs = KeyedVectors.load_word2vec_format(path, **options)
        ours = read_vectors(path, Spelling("en", keep_case=True), 10**4)
        assert list(ours.words) == theirs.index_to_key
        rows = [
            row for row, word in enumerate(ours.words) if word != "</s>"
        ]  # fastText gives it no n-grams.
        np.testing.assert_allclose(ours.vectors[rows], theirs.vectors[rows], atol=1e-5)
