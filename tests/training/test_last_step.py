import numpy as np
import torch

from umwe.core.linalg import unit
from umwe.core.settings.config import configure
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.training.refinement import last_step
from umwe.training.spaces import Spaces


def test_wide_vectors_learn_fewer_of_a_lexicons_mistakes_by_heart(monkeypatch):
    """Two noisy copies of 320-dimensional vectors, and a lexicon with 100 wrong pairs."""
    random, words, dimensions = np.random.default_rng(0), 1000, 320
    scales = np.arange(1, dimensions + 1) ** -0.5
    shared = random.normal(size=(words, dimensions)) * scales
    noisy = {x: (shared + random.normal(0, 0.1, shared.shape)).astype(np.float32) for x in "ab"}
    names = list(map(str, range(words)))
    vocabularies = {x: Vocabulary.build(Spelling(x), names, noisy[x]) for x in "ab"}
    spaces = Spaces(vocabularies, configure().recipe, "cpu")
    targets = np.concatenate([np.roll(np.arange(100), 1), np.arange(100, words)])
    crosses = spaces.crosses({("a", "b"): torch.tensor(np.stack([np.arange(words), targets]))})
    start = dict.fromkeys("ab", np.eye(dimensions, dtype=np.float32))

    def mistakes_mended():
        maps = last_step.weight_directions(spaces, crosses, start, start, ["a", "b"])
        a, b = (unit(spaces.unit[x].numpy() @ maps[x]) for x in "ab")
        return np.sum((a[:100] @ b.T).argmax(1) == np.arange(100))

    held_back = mistakes_mended()
    monkeypatch.setattr(last_step, "USUAL_DIMENSIONS", dimensions)
    assert held_back > mistakes_mended() + 10
