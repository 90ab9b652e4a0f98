"""The bundled vectors and dictionaries are what the docs say they are."""

import numpy as np
import pytest

from umwe.core.linalg import unit
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.files.tensors import shape_of
from umwe.data.vectors.stored import load_vocabulary, write_vocabulary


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
