"""Preparing a language's vectors."""

import numpy as np

from umwe.core.linalg import unit


def test_preparing_on_coordinates_is_unit_length_and_centring_in_turn(bundled):
    vocabulary = bundled("de", 1500)
    plain = unit(vocabulary.vectors)
    for mean in vocabulary.preparation.means:
        plain = unit(plain - mean)
    np.testing.assert_allclose(vocabulary.preparation(vocabulary.vectors), plain, atol=1e-6)
