"""The evidence for a verdict: does a proposed lexicon generalise better than a random one?

A proposal is refined on the most frequent words. The matches that it then finds among the next
words, which it has not seen, are compared with those of a random start refined in the same way.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.choices import Pair
from umwe.core.verdict import Origin
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.training.matching import best_matches, either_way, mutual, rotation
from umwe.training.runtime.randomness import random_stream
from umwe.training.spaces import Spaces

FIT_WORDS = 2000
DIMENSIONS = 128
SMALL_ROUNDS, WIDE_ROUNDS = 3, 2
# A proposal between these margins is on its way somewhere, and is refined for as long as it gains.
PROMISING, CONVINCING = 0.025, 0.12
GAIN = 0.004


class Link(NamedTuple):
    pair: Pair
    lexicon: Tensor
    margin: float
    origin: Origin


class Trials:
    def __init__(self, spaces: Spaces, seed: int):
        self.spaces, self.seed = spaces, seed
        self._chance: dict[Pair, float] = {}
        self._views: dict[str, tuple[Tensor, Tensor]] = {}

    def fit_words(self, pair: Pair) -> int:
        return min(FIT_WORDS, self.spaces.count(*pair) // 2)

    def test(self, pair: Pair, proposal: Tensor, origin: Origin) -> Link:
        chance = self._by_chance((min(pair), max(pair)))
        gold = proposal if origin == "dictionary" else proposal[:, :0]
        lexicon, score = self._refine(pair, proposal, gold)
        while PROMISING < score - chance < CONVINCING:
            next_lexicon, next_score = self._refine(pair, lexicon, gold)
            if next_score < score + GAIN:
                break
            lexicon, score = next_lexicon, next_score
        return Link(pair, torch.cat([lexicon, gold], 1), score - chance, origin)

    def _by_chance(self, pair: Pair) -> float:
        if pair not in self._chance:
            words = self.fit_words(pair)
            random = random_stream(self.spaces.device, self.seed, "chance", pair)
            nonsense = torch.randint(words, (2, words), generator=random, device=random.device)
            self._chance[pair] = self._refine(pair, nonsense, nonsense[:, :0])[1]
        return self._chance[pair]

    def _refine(self, pair: Pair, lexicon: Tensor, gold: Tensor) -> tuple[Tensor, float]:
        fit = self.fit_words(pair)
        (small_x, x), (small_y, y) = map(self._view, pair)
        for _ in range(SMALL_ROUNDS):
            turn = rotation(small_x, small_y, torch.cat([lexicon, gold], 1))
            lexicon = either_way(*best_matches(small_x[:fit] @ turn, small_y[:fit]))
        for _ in range(WIDE_ROUNDS):
            lexicon = mutual(*best_matches(x[:fit] @ rotation(x, y, lexicon), y[:fit]))
        unseen_x, unseen_y = x[fit : 2 * fit] @ rotation(x, y, lexicon), y[fit : 2 * fit]
        rows, columns = mutual(*best_matches(unseen_x, unseen_y))
        return lexicon, torch.linalg.vecdot(unseen_x[rows], unseen_y[columns]).mean().item()

    def _view(self, language: str) -> tuple[Tensor, Tensor]:
        """The small space, and a wider one, half whitened so that its later axes count too."""
        if language not in self._views:
            wide = self.spaces.small(language, FREQUENT_WORDS, DIMENSIONS)
            wide = normalize(wide / wide[: 2 * FIT_WORDS].std(0).clamp_min(1e-6).sqrt())
            self._views[language] = self.spaces.small(language, FREQUENT_WORDS), wide
        return self._views[language]
