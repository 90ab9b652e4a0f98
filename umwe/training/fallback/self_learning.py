"""Self-learning: improving a rough rotation by matching words and solving Procrustes in turn."""

import torch
from torch import Tensor

from umwe.training.matching import best_matches, either_way, rotation

# Each round sees this share of the words. Most words' translations are then absent, and the noise
# that this makes carries the search out of poor optima.
SAMPLED_SHARE = 0.25
FEWEST_SAMPLED = 400
ROUNDS_PER_CHECK = 30
FEWEST_CHECKS, MOST_CHECKS = 3, 10
SMALLEST_GAIN = 0.001


def self_learn(
    x: Tensor, y: Tensor, start: Tensor, random: torch.Generator, stop_early: bool
) -> Tensor:
    """Improve a rotation of x onto y. It may stop once the matches' mean cosine stops rising."""
    current, previous_score = start, -1.0
    for check in range(1, MOST_CHECKS + 1):
        cosines = []
        for _ in range(ROUNDS_PER_CHECK):
            some_x, some_y = _sample(x, random), _sample(y, random)
            rotated = some_x @ current
            lexicon = either_way(*best_matches(rotated, some_y))
            cosines.append(torch.linalg.vecdot(rotated[lexicon[0]], some_y[lexicon[1]]).mean())
            current = rotation(some_x, some_y, lexicon)
        score = torch.stack(cosines).mean().item()
        if stop_early and check >= FEWEST_CHECKS and score < previous_score + SMALLEST_GAIN:
            break
        previous_score = score
    return current


def _sample(words: Tensor, random: torch.Generator) -> Tensor:
    count = max(FEWEST_SAMPLED, int(len(words) * SAMPLED_SHARE))
    return words[torch.randperm(len(words), generator=random, device=words.device)[:count]]
