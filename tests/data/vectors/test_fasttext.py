import gzip

import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model

from umwe import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.vectors.reader import read_vectors

AS_WRITTEN = Spelling("en", keep_case=True)
SENTENCES = [["the", "naïve", "Straße", "a", "日本語", "😀", "собака", "internationalisation"]] * 3


def write_model(path, shortest=3, longest=6):
    model = FastText(
        SENTENCES, vector_size=8, min_count=1, min_n=shortest, max_n=longest, bucket=97, workers=1
    )
    save_facebook_model(model, str(path))
    return model.wv


@pytest.mark.parametrize(("shortest", "longest"), [(3, 6), (1, 2), (5, 5), (3, 0)])
def test_a_models_words_get_the_vectors_that_gensim_gives_them(tmp_path, shortest, longest):
    expected = write_model(tmp_path / "model.bin", shortest, longest)
    reading = read_vectors(tmp_path / "model.bin", AS_WRITTEN, 100)
    assert reading.details["format"] == "fastText model"
    assert list(reading.words) == expected.index_to_key
    np.testing.assert_allclose(reading.vectors, expected.vectors, atol=1e-6)


def test_a_compressed_model_gives_its_first_words_and_a_cut_one_is_refused(tmp_path, saved):
    expected = write_model(tmp_path / "model.bin")
    content = (tmp_path / "model.bin").read_bytes()
    reading = read_vectors(saved(gzip.compress(content)), AS_WRITTEN, 3)
    np.testing.assert_allclose(reading.vectors, expected.vectors[:3], atol=1e-6)
    with pytest.raises(InputError, match="cut short"):
        read_vectors(saved(content[:1000]), AS_WRITTEN, 100)
