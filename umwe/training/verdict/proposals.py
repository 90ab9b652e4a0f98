"""Putting the game's result on trial, and rescuing the languages that it left behind."""

from collections.abc import Iterator
from itertools import cycle, islice

import torch

from umwe.core.choices import Pair, pair_name
from umwe.runs.journal import Journal
from umwe.training.adversarial.validation import Outcome, in_game_space
from umwe.training.fallback.self_learning import ATTEMPTS, self_learn
from umwe.training.matching import best_matches, either_way
from umwe.training.verdict.grouping import Grouping
from umwe.training.verdict.trials import CONVINCING, Trials

FAILED_TRIALS_PER_LANGUAGE = 3
PARTNERS_PER_ATTEMPT = 3


def try_game(grouping: Grouping, outcome: Outcome, trials: Trials, journal: Journal) -> None:
    """The most promising pairs go first, so a good game needs only N - 1 trials."""
    for pair in sorted(outcome.pairs, key=lambda pair: -outcome.agreement[pair]):
        members = grouping.members(CONVINCING)
        outsiders = set(pair) - set(members if len(members) > 1 else ())
        tried_out = all(grouping.failures(x) >= FAILED_TRIALS_PER_LANGUAGE for x in outsiders)
        if grouping.apart(pair) and not tried_out:
            journal.check_stop()
            x, y = in_game_space(trials.spaces, outcome.maps, pair, trials.fit_words(pair))
            grouping.links.append(trials.test(pair, either_way(*best_matches(x, y)), "adversarial"))


def rescue(grouping: Grouping, trials: Trials, journal: Journal, random: torch.Generator) -> None:
    """Ever longer attempts at self-learning, with the aligned languages as partners in turn."""
    for number, attempt in enumerate(ATTEMPTS):
        for pair in _rescue_pairs(grouping, number):
            if grouping.apart(pair):
                journal.log("rescue", note=f"self-learning for {pair_name(*pair)}")
                lexicon = self_learn(trials.spaces, *pair, attempt, random)
                grouping.links.append(trials.test(pair, lexicon, "self-learning"))


def _rescue_pairs(grouping: Grouping, attempt: int) -> Iterator[Pair]:
    for language in grouping.system:
        members = grouping.members(CONVINCING)
        if language in members:
            continue
        # Until two languages agree, any of them may be the one that cannot be aligned.
        partners = members if len(members) > 1 else [x for x in grouping.system if x != language]
        count = min(PARTNERS_PER_ATTEMPT, len(partners))
        for partner in islice(cycle(partners), attempt * count, (attempt + 1) * count):
            a, b = sorted((language, partner), key=grouping.system.index)
            yield a, b
