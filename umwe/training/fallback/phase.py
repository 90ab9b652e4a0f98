"""The fallback phase: other ways to align the languages that adversarial training left behind."""

from collections.abc import Iterator
from itertools import cycle, islice

import torch

from umwe.core.choices import Pair, pair_name
from umwe.runs.journal import Journal
from umwe.training.fallback.self_learning import ATTEMPTS, self_learn
from umwe.training.runtime.threads import thread_map
from umwe.training.state import Training
from umwe.training.verdict.grouping import Grouping
from umwe.training.verdict.trials import CONVINCING, Trials

PARTNERS_PER_ATTEMPT = 3


def fall_back(training: Training) -> Training:
    """Try again for every system in which some language has no convincing link."""
    groupings, trials, journal = training.groupings, training.trials, training.journal
    behind = [system for system in training.adversarial if not groupings[system].complete]
    thread_map(
        lambda s: rescue(groupings[s], trials, journal, training.random("rescue", s)), behind
    )
    return training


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
