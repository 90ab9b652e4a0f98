"""The trial of a proposed alignment: does it hold for words that it was not fitted on?

A proposal is refined on the most frequent words, and then matches the next ones. It passes if
those matches beat a random start's by a margin, and hold word for word (see `word_level.py`).
"""

from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.core.assessment.verdict import ALIGNED_MARGIN, Cause, Origin
from umwe.core.choices import Pair
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.training.matching import best_matches, either_way, mutual, rotation
from umwe.training.runtime.randomness import random_stream
from umwe.training.spaces import Spaces
from umwe.training.verdict.word_level import holds_word_for_word

FIT_WORDS = 2000
WIDE_DIMENSIONS = 128
SMALL_ROUNDS, WIDE_ROUNDS = 3, 2
# A proposal between these margins may be on its way, and is refined for as long as it gains.
PROMISING, CONVINCING = 0.025, 0.12
SMALLEST_GAIN = 0.004
# Below this margin, two languages need a longer and more careful refinement.
DISTANT = 0.16


class Link(NamedTuple):
    """The result of one trial."""

    pair: Pair
    origin: Origin
    margin: float
    cause: Cause | None
    """Why it failed, or None if it passed."""
    lexicon: Tensor
    """The (2, pairs) rows that refinement can start from."""
    held_out: Tensor
    """The (2, pairs) rows of the mutual neighbours among the held-out words."""

    @property
    def passed(self) -> bool:
        """Whether the link shows that its two languages align."""
        return self.cause is None

    @property
    def convincing(self) -> bool:
        """Whether it passed so clearly that no better link needs to be sought."""
        return self.passed and self.margin >= CONVINCING

    @property
    def distant(self) -> bool:
        """Whether it passed, but between spaces that are not much alike."""
        return self.passed and self.margin < DISTANT

    def turned_round(self) -> "Link":
        """Return the same evidence for the opposite direction. A trial treats both alike."""
        (source, target), lexicon, held_out = self.pair, self.lexicon.flip(0), self.held_out.flip(0)
        return Link((target, source), "opposite-map", self.margin, self.cause, lexicon, held_out)


class Fit(NamedTuple):
    """A lexicon of the frequent words, and the mutual neighbours that it finds among the next."""

    lexicon: Tensor
    held_out: Tensor
    mean_cosine: float


class Trials:
    """Puts proposals on trial, and remembers what several trials of one run have in common."""

    def __init__(self, spaces: Spaces, seed: int):
        self.spaces, self.seed = spaces, seed
        self._by_chance = cache(self._refine_random_start)
        self._reduced = cache(self._reduce)

    def fit_words(self, pair: Pair) -> int:
        """Return how many words a trial of this pair is fitted on. As many again are held out."""
        return min(FIT_WORDS, self.spaces.count(*pair) // 2)

    def test(self, pair: Pair, proposal: Tensor, origin: Origin) -> Link:
        """Put a (2, pairs) lexicon on trial. One from a dictionary is kept throughout."""
        chance = self._by_chance((min(pair), max(pair)))
        known = proposal if origin == "dictionary" else proposal[:, :0]
        fit = self._refine(pair, proposal, known)
        while PROMISING < fit.mean_cosine - chance < CONVINCING:
            further = self._refine(pair, fit.lexicon, known)
            if further.mean_cosine < fit.mean_cosine + SMALLEST_GAIN:
                break
            fit = further
        margin, lexicon = fit.mean_cosine - chance, torch.cat([fit.lexicon, known], 1)
        return Link(pair, origin, margin, self._cause(pair, fit, margin), lexicon, fit.held_out)

    def _cause(self, pair: Pair, fit: Fit, margin: float) -> Cause | None:
        if margin < ALIGNED_MARGIN:
            return "chance"
        count = 2 * self.fit_words(pair)
        x, y = (self._reduced(language)[1][:count] for language in pair)
        rotated = x @ rotation(x, y, fit.lexicon)
        return None if holds_word_for_word(rotated, y, fit.lexicon) else "clusters"

    def _refine_random_start(self, pair: Pair) -> float:
        words = self.fit_words(pair)
        random = random_stream(self.spaces.device, self.seed, "chance", pair)
        nonsense = torch.randint(words, (2, words), generator=random, device=random.device)
        return self._refine(pair, nonsense, nonsense[:, :0]).mean_cosine

    def _refine(self, pair: Pair, lexicon: Tensor, known: Tensor) -> Fit:
        count = self.fit_words(pair)
        (small_x, x), (small_y, y) = map(self._reduced, pair)
        for _ in range(SMALL_ROUNDS):
            rotated = small_x[:count] @ rotation(small_x, small_y, torch.cat([lexicon, known], 1))
            lexicon = either_way(*best_matches(rotated, small_y[:count]))
        for _ in range(WIDE_ROUNDS):
            lexicon = mutual(*best_matches(x[:count] @ rotation(x, y, lexicon), y[:count]))
        next_x, next_y = x[count : 2 * count] @ rotation(x, y, lexicon), y[count : 2 * count]
        matches = mutual(*best_matches(next_x, next_y))
        cosines = torch.linalg.vecdot(next_x[matches[0]], next_y[matches[1]])
        return Fit(lexicon, matches + count, cosines.mean().item())

    def _reduce(self, language: str) -> tuple[Tensor, Tensor]:
        """Return the words on a few principal axes, and on more axes that are half whitened."""
        wide = self.spaces.small(language, FREQUENT_WORDS, WIDE_DIMENSIONS)
        wide = normalize(wide / wide[: 2 * FIT_WORDS].std(0).clamp_min(1e-6).sqrt())
        return self.spaces.small(language, FREQUENT_WORDS), wide
