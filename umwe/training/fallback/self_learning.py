"""The rescue: self-learning after Artetxe, Labaka and Agirre (2018), in the small space."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from umwe.training.matching import best_matches, either_way, hubness, rotation
from umwe.training.spaces import Spaces

PROFILE_LENGTH = 256
TEAMS = 16
FEWEST_KEPT = 0.04
ROUGH_SHARE = 0.6


class Attempt(NamedTuple):
    words: int
    dimensions: int
    whitening: float  # How far the space is whitened before words are described: 0 to 1.
    rounds: int


ATTEMPTS = [
    Attempt(2000, 48, 0.75, 80),
    Attempt(2000, 32, 0.5, 300),
    Attempt(3200, 48, 0.75, 300),
    Attempt(2000, 64, 0.5, 600),
    Attempt(1200, 40, 0.6, 600),
    Attempt(3200, 32, 1.0, 400),
]


def self_learn(
    spaces: Spaces, source: str, target: str, attempt: Attempt, random: torch.Generator
) -> Tensor:
    """A lexicon found from the shapes of the two spaces alone."""
    words = min(attempt.words, spaces.count(source, target)) // TEAMS * TEAMS
    x, y = (spaces.small(language, words, attempt.dimensions) for language in (source, target))
    profiles = (_profiles(spaces, name, words, attempt.whitening) for name in (source, target))
    turn = rotation(x, y, either_way(*best_matches(*profiles)))
    for done in range(attempt.rounds):
        # Few candidates at first keep the search out of poor optima; by the end all compete.
        kept = FEWEST_KEPT ** min(1, (1 - done / attempt.rounds) / (1 - ROUGH_SHARE))
        turned = x @ turn
        if done % 10 == 0:
            of_x, of_y = hubness(turned @ y.T)
        forward = _rough_matches(turned, y, of_y, kept, random)
        backward = _rough_matches(y, turned, of_x, kept, random)
        turn = rotation(x, y, either_way(forward, backward))
    return either_way(*best_matches(x @ turn, y))


def _profiles(spaces: Spaces, language: str, words: int, whitening: float) -> Tensor:
    """Each word's sorted similarities within its own language, which no rotation changes."""
    along = spaces.small(language, words, spaces.dimensions)
    spread = along.std(0)
    along = normalize(along * (spread > 1e-3 * spread.max()) / spread.clamp_min(1e-9) ** whitening)
    similarities = (along @ along.T).sort(1).values[:, :: max(1, words // PROFILE_LENGTH)]
    profiles = normalize(similarities)
    return normalize(profiles - profiles.mean(0))


def _rough_matches(
    queries: Tensor, targets: Tensor, hubs: Tensor, kept: float, random: torch.Generator
) -> Tensor:
    """Each query's best match among a random share of the targets, drawn for a team at a time."""
    count, device = len(queries), queries.device
    order = torch.randperm(count, generator=random, device=device)
    drawn = torch.randint(count, (TEAMS, int(count * kept)), generator=random, device=device)
    teams = queries[order].unflatten(0, (TEAMS, -1))
    merits = torch.baddbmm(hubs[drawn][:, None] / -2, teams, targets[drawn].mT)
    return torch.empty_like(order).scatter_(
        0, order, drawn.gather(1, merits.max(2).indices).flatten()
    )
