import numpy as np
import pytest
from gensim.models import KeyedVectors

from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.vectors.reader import read_vectors

EN = Spelling("en")


def test_arrays_and_gensim_objects_read_like_files():
    words, vectors = ["The", "the", "Dog"], np.float32([[1, 2], [3, 4], [5, 6]])
    keyed = KeyedVectors(2)
    keyed.add_vectors(words, vectors)
    for source in ((words, vectors), dict(zip(words, vectors)), keyed):
        reading = read_vectors(source, EN, 9)
        assert (reading.words, reading.vectors.tolist()) == (("the", "dog"), [[1, 2], [5, 6]])
    with pytest.raises(InputError, match="shape"):
        read_vectors((words, vectors[:2]), EN, 9)


def test_counts_put_a_file_in_frequency_order(saved):
    path = saved("Ape 1 1\nape 2 2\ncat 3 3\ndog 4 4\nthe 5 5")
    reading = read_vectors(path, EN, 3, {"the": 1200, "Ape": 3, "ape": 40, "cat": 50})
    assert (reading.words, reading.vectors[:, 0].tolist()) == (("the", "cat", "ape"), [5, 3, 2])
    assert reading.skipped == {"no count": 1, "repeated word": 1}


def test_turkish_has_its_own_rule_for_i():
    assert Spelling("tr")("IŞIK İyi") == "ışık iyi"
    assert Spelling("de")("STRAßE ﬁ") == "straße ﬁ"
