import gzip
import json
import pickle
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from hypothesis import given, settings
from hypothesis import strategies as st

import umwe
from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.formats import kind_of
from umwe.data.vectors.reader import read_vectors

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_awkward_cases(name):
    if "exit" in EXPECTED[name]:
        with pytest.raises(InputError, match=EXPECTED[name]["message_names"][0]):
            umwe.inspect(CASES / name)
    else:
        assert umwe.inspect(CASES / name).items() >= EXPECTED[name].items()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("the,0.12,-0.25\ndog,1,2\ncat,3.5,4", "vectors"),
        ("new york " + "0.1 " * 20, "vectors"),
        ("cat auto 1,5\ndog hund 4,0", "similarity"),
        ("source,target,score\ncat,auto,1\ndog,hund,4", "similarity"),
        ("1,dog,hund\n2,cat,katze", "dictionaries"),
        ("source,target,frequency\ndog,hund,57\ncat,katze,12", "dictionaries"),
        ("word,translation,score\ndog,hund,0.9\ncat,katze,0.8", "dictionaries"),
    ],
)
def test_a_files_kind_is_told_from_its_content(saved, text, kind):
    assert kind_of(saved(text)) == kind


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n\n", "empty"),
        (pickle.dumps({}), "save_word2vec_format"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xlsx"),
        ("dog hund".encode("utf-16-le"), "UTF-8"),
        ('{"text": "A corpus with one document on each line."}\n' * 9, "JSON"),
        ("the 1200\ndog 40\ncat 3", "word counts"),
        ("dog\ncat\nhouse", "2 columns"),
    ],
)
def test_what_cannot_be_used_says_why(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        umwe.inspect(saved(content))


BINARY = b"2 2\nthe " + np.float32([1, 2]).tobytes() + b"\ndog " + np.float32([3, 4]).tobytes()
MODEL_HEADER = [793712314, 12, 2, 5, 5, 5, 5, 1, 1, 1, 3, 2, 3, 1, 0, 0, 1, 1, 0, 9, 0, -1, -1]
MODEL = np.int32(MODEL_HEADER).tobytes() + b"dog\0" + bytes(10) + np.int64([4, 2]).tobytes()
SOUND = {
    "text": "3 2\nthe 0.5 -1\ncafé 2 3e-1\nnull 1 1\n".encode(),
    "table": b',word,0,1\n0,the,0.5,-1\n1,",",2,0.3\n2,dog,1,1\n',
    "binary": BINARY,
    "model": MODEL + np.ones(8, np.float32).tobytes(),
    "gzip": gzip.compress(BINARY, mtime=0),
    "tar": (CASES / "packed.tar.gz").read_bytes(),
    "pairs": b'en;de;notes\ndog;hund;\ncat;"katze, kater";checked',
    "scores": b"a b score\ndog hund 4\ncat auto 0,5",
}


@pytest.mark.parametrize("sound", SOUND.values(), ids=SOUND)
@settings(max_examples=60)
@given(
    junk=st.binary(max_size=8) | st.text(' \t\r\n,;:"#=1.a', max_size=4).map(str.encode),
    place=st.floats(0, 1),
    cut=st.integers(0, 30),
)
def test_any_damage_gives_a_sound_result_or_a_clear_error(saved, sound, junk, place, cut):
    assert umwe.inspect(saved(sound))["words"] > 0
    at = int(place * len(sound))
    damaged = sound[:at] + junk + sound[at + cut :]
    with suppress(InputError):
        assert np.isfinite(read_vectors(saved(damaged), Spelling("en"), 100).vectors).all()
    for path in (saved(damaged), saved(damaged, "words.xlsx")):
        with suppress(InputError):
            assert umwe.inspect(path)["words"] > 0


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
        # fastText gives </s> no n-grams, and gensim does.
        rows = [row for row, word in enumerate(ours.words) if word != "</s>"]
        np.testing.assert_allclose(ours.vectors[rows], theirs.vectors[rows], atol=1e-5)
