"""Drawing batches of word pairs from all the lexica at once, for refinement by gradient."""

from collections.abc import Sequence

import torch
from torch import Tensor

from umwe.training.refinement.solution import Lexica
from umwe.training.spaces import Spaces


class LexiconBatches:
    """The frequent words and the lexica as padded tables, so that one look-up fills all batches."""

    def __init__(self, spaces: Spaces, languages: Sequence[str], random: torch.Generator):
        self.languages, self.random, self.batch = list(languages), random, spaces.recipe.batch
        frequent = [spaces.given[x][: spaces.recipe.lexicon_words] for x in languages]
        self.words = torch.nn.utils.rnn.pad_sequence(frequent, batch_first=True)
        self.indices = torch.arange(len(languages), device=spaces.device)

    def use(self, lexica: Lexica) -> None:
        """Draw from these lexica from now on, in both directions."""
        count, longest = len(self.languages), max(lexicon.shape[1] for lexicon in lexica.values())
        self._lexica = self.indices.new_zeros(count, count, longest, 2)
        self._sizes = self.indices.new_zeros(count, count)
        for pair, lexicon in lexica.items():
            (i, j), size = map(self.languages.index, pair), lexicon.shape[1]
            self._lexica[i, j, :size], self._lexica[j, i, :size] = lexicon.T, lexicon.flip(0).T
            self._sizes[i, j] = self._sizes[j, i] = size

    def draw(self) -> tuple[Tensor, Tensor, Tensor]:
        """Draw a partner for each language. Returns its words, the partner's, and the partners."""
        count, own = len(self.languages), self.indices[:, None]
        shape = (count, 1 + self.batch)
        draws = torch.randint(2**31, shape, generator=self.random, device=self.random.device)
        partners = draws[:, :1] % count
        sizes = self._sizes[own, partners]
        rows = self._lexica[own, partners, draws[:, 1:] % sizes.clamp_min(1)]
        # With no lexicon, as when a language draws itself, the batch is zeros and teaches nothing.
        has_lexicon = (sizes > 0)[..., None]
        own_words = self.words[own, rows[..., 0]] * has_lexicon
        return own_words, self.words[partners, rows[..., 1]] * has_lexicon, partners[:, 0]
