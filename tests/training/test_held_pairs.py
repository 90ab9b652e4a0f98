"""A retraining keeps the user's pairs in the lexica that it refines on."""

import torch

from umwe.training.refinement.solution import Refinement, Solution


def test_held_pairs_replace_the_induced_pairs_of_either_of_their_words():
    induced = torch.tensor([[0, 1, 2], [10, 11, 12]])
    system = Refinement(Solution({}, {}), [], held={("es", "pt"): torch.tensor([[0], [11]])})
    lexica = system.holding({("es", "pt"): induced, ("es", "it"): induced})
    assert lexica["es", "pt"].tolist() == [[0, 2], [11, 12]]
    assert lexica["es", "it"].tolist() == induced.tolist()
