"""Algorithm 2 as the paper runs it: exact lexica, and Adam on batches of their pairs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

import torch
from torch import Tensor

from umwe.core.choices import Pair
from umwe.core.procrustes import Maps
from umwe.training.adversarial.game import orthogonalize
from umwe.training.adversarial.validation import mean_match_cosine
from umwe.training.matching import exact_matches
from umwe.training.partners import draw_pairs
from umwe.training.refinement.closed_form import (
    Round,
    Solution,
    cross_covariances,
    finish,
    summarise,
)
from umwe.training.runtime.adam import Adam
from umwe.training.runtime.graphs import captured
from umwe.training.spaces import Spaces


class Descent:
    """As in the game, nothing is read back from the device."""

    def __init__(self, spaces: Spaces, maps: Maps, moving: Sequence[str], random: torch.Generator):
        self.recipe, self.random, self.languages = spaces.recipe, random, list(maps)
        self.maps = torch.stack([spaces.tensor(matrix) for matrix in maps.values()])
        self.moving = torch.tensor([x in moving for x in maps], device=spaces.device)[:, None, None]
        self.adam = Adam([self.maps], rate=1e-3, beta1=0.9)
        tops = [spaces.given[language][: self.recipe.lexicon_words] for language in maps]
        self.words = torch.nn.utils.rnn.pad_sequence(tops, batch_first=True)
        self.everyone = torch.arange(len(maps), device=spaces.device)

    def use(self, lexica: Mapping[Pair, Tensor]) -> None:
        count, longest = len(self.languages), max(lexicon.shape[1] for lexicon in lexica.values())
        self.lexica = self.everyone.new_zeros(count, count, longest, 2)
        self.sizes = self.everyone.new_zeros(count, count)
        for pair, lexicon in lexica.items():
            (i, j), size = map(self.languages.index, pair), lexicon.shape[1]
            self.lexica[i, j, :size], self.lexica[j, i, :size] = lexicon.T, lexicon.flip(0).T
            self.sizes[i, j] = self.sizes[j, i] = size

    def step(self) -> None:
        count, mine = len(self.everyone), self.everyone[:, None]
        shape = (count, 1 + self.recipe.batch)
        draws = torch.randint(2**31, shape, generator=self.random, device=self.random.device)
        partners = draws[:, :1] % count
        sizes = self.sizes[mine, partners]
        rows = self.lexica[mine, partners, draws[:, 1:] % sizes.clamp_min(1)]
        # With no lexicon, as when a language draws itself, there is nothing to learn.
        x = self.words[mine, rows[..., 0]] * (sizes > 0)[..., None]
        y = self.words[partners, rows[..., 1]] * (sizes > 0)[..., None]
        self.update(x, y, partners[:, 0])

    def update(self, x: Tensor, y: Tensor, partners: Tensor) -> None:
        """One step on the mean squared distance between x[i] M[i] and y[i] M[partners[i]]."""
        gaps = 2 * (x @ self.maps - y @ self.maps[partners]) / x[0].numel()
        # A one-hot product, since index_add_ sums repeated indices in no fixed order on a GPU.
        drew = (self.everyone[:, None] == partners).float()
        gradient = x.mT @ gaps - torch.einsum("ji,iab->jab", drew, y.mT @ gaps)
        self.adam.step([gradient * self.moving])
        orthogonalize(self.maps, self.recipe.beta)

    def result(self) -> Maps:
        return dict(zip(self.languages, self.maps.cpu().numpy().copy()))


def refine_by_gradient(
    spaces: Spaces,
    start: Solution,
    moving: Sequence[str],
    random: torch.Generator,
    check_stop: Callable[[], None],
) -> Iterator[Round]:
    """Yields the best round so far, by the paper's validation, after each round."""
    recipe, maps = spaces.recipe, start.orthogonal
    fixed = list(maps)[: recipe.freeze_first]
    descent = Descent(spaces, maps, [x for x in moving if x not in fixed], random)
    best, best_score = start, -1.0
    for _ in range(recipe.rounds):
        pairs = draw_pairs(list(maps), moving, recipe.partners, random)
        shared, lexica = spaces.mapped(maps, None), {}
        for a, b in pairs:
            check_stop()
            lexica[a, b] = _exact_lexicon(shared[a], shared[b], recipe.lexicon_words)
        descent.use(lexica)
        step = captured(descent.step, [descent.maps, *descent.adam.tensors()], random)
        for _ in range(recipe.mpsr_steps):
            check_stop()
            step()
        maps, crosses = descent.result(), cross_covariances(spaces, lexica)
        solution = Solution(maps, finish(spaces, crosses, Solution(maps, start.metric), moving))
        top = spaces.mapped(maps, recipe.validation_words)
        score = fmean(mean_match_cosine(top[a], top[b], len(top[a])) for a, b in pairs)
        if score > best_score:
            best, best_score = solution, score
        yield summarise(solution, crosses, lexica)._replace(solution=best)


def _exact_lexicon(x: Tensor, y: Tensor, words: int) -> Tensor:
    """Mutual neighbours over the whole vocabularies, among the first `words` of each."""
    forward, backward = exact_matches(x, y, words), exact_matches(y, x, words)
    rows = torch.nonzero(forward < len(backward))[:, 0]
    rows = rows[backward[forward[rows]] == rows]
    return torch.stack([rows, forward[rows]])
