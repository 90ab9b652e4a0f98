"""Word pairs as arrays of rows."""

import numpy as np

from umwe.core.retrieval.lexicon import in_lexicon, mutual_neighbours


def test_mutual_neighbours_leave_out_one_sided_and_unanswered_matches():
    found = mutual_neighbours(np.array([1, 0, 0, 5]), np.array([2, 0, 3]))
    assert found.tolist() == [[0, 2], [1, 0]]


def test_a_lexicon_holds_its_pairs_in_one_direction_only():
    lexicon = np.array([[0, 3], [0, 1]])
    assert in_lexicon(np.array([0, 3, 1]), np.array([0, 1, 3]), lexicon).tolist() == [1, 1, 0]
    assert not in_lexicon(np.array([0]), np.array([0]), lexicon[:, :0]).any()
