"""The fallback phase: further attempts for the languages that adversarial training left behind.

An attempt is a rough start, self-learning from it, and the same trial that MAT's matches face.
"""

from itertools import cycle, islice
from typing import Any, NamedTuple

from umwe.core.assessment.verdict import Origin
from umwe.core.choices import Pair, pair_name
from umwe.core.independent_axes.matching import Weighting
from umwe.training.fallback.self_learning import self_learn
from umwe.training.fallback.starts import AxisStart, ProfileStart, Starts
from umwe.training.matching import best_matches, either_way
from umwe.training.partners import with_opposites
from umwe.training.runtime.threads import thread_map
from umwe.training.state import Training
from umwe.training.verdict.grouping import Grouping
from umwe.training.verdict.trials import Link


class Attempt(NamedTuple):
    """A start, and the words and dimensions on which self-learning goes on from it."""

    start: AxisStart | ProfileStart
    words: int = 4000
    dimensions: int = 64


def _axis_attempt(fits: range, words: int = 4000, **weighting: Any) -> Attempt:
    return Attempt(AxisStart(Weighting(**weighting), fits), words)


FIRST_START = AxisStart(Weighting(), fits=range(4))
# A language that fails tends to fall into the same wrong optimum with every seed. So attempts
# differ in what they pay attention to, and in what self-learning then sees. Profiles come last:
# they succeed less often, but owe nothing to the axes.
ATTEMPTS = [
    Attempt(FIRST_START),
    _axis_attempt(fits=range(4), relations=(1, 1, 0.6), traits=0.7, compression=1, lean=0.8),
    _axis_attempt(fits=range(1, 5), words=2400, relations=(0.8, 0, 1.2), compression=0.1, votes=1),
    _axis_attempt(fits=range(2, 6), traits=1, compression=0.1, lean=1.2),
    _axis_attempt(fits=range(3, 7), words=3000, relations=(0.5, 1.4, 0), traits=0.3, votes=2),
    _axis_attempt(fits=range(7), words=5000, relations=(1, 0.8, 0.8), votes=2),
    Attempt(ProfileStart(whitening=0.75), words=2000, dimensions=48),
    Attempt(ProfileStart(whitening=0.5), words=2000, dimensions=32),
    Attempt(ProfileStart(whitening=0.75), words=3200, dimensions=48),
]
PARTNERS_PER_ATTEMPT = 2
# A link that passes narrowly may be only partly right, so a second one is sought to choose from.
NARROW_PASSES = 2


def fall_back(training: Training) -> Training:
    """Make attempts for as long as a language needs them.

    A joint run is one system of languages. A baseline has a system for each map, which first takes
    what was found for the opposite direction.
    """
    starts = Starts(training.spaces, training.config.seed)
    together = [
        # Of two opposite maps, one that needs no attempt goes first.
        sorted((training.groupings[system] for system in systems), key=lambda g: len(_in_need(g)))
        for systems in with_opposites(training.adversarial)
    ]

    def rescue(groupings: list[Grouping]) -> None:
        first, *opposites = groupings
        _make_attempts(training, starts, first)
        found = [link for link in first.links if link.passed and link.origin != "dictionary"]
        for opposite in filter(_in_need, opposites):
            opposite.links += [link.turned_round() for link in found]
            _make_attempts(training, starts, opposite)

    # Systems share languages, so their threads would otherwise all fit the same axes at once.
    pairs = [_pairs_to_try(first, x, 0)[0] for first, *_ in together for x in _in_need(first)]
    if pairs:
        training.journal.log("rescue")
        starts.fit_axes(pairs, FIRST_START)
    thread_map(rescue, together)
    return training


def _make_attempts(training: Training, starts: Starts, grouping: Grouping) -> None:
    for number in range(len(ATTEMPTS)):
        tried: set[Pair] = set()
        for language in grouping.system:
            for pair in _pairs_to_try(grouping, language, number):
                if pair not in tried and _needs_attempts(grouping, language):
                    tried.add(pair)
                    grouping.links.append(_make_attempt(training, starts, pair, number))


def _make_attempt(training: Training, starts: Starts, pair: Pair, number: int) -> Link:
    """Try to align a pair by one of the `ATTEMPTS`, and put the result on trial."""
    start, words, dimensions = ATTEMPTS[number]
    by_axes = isinstance(start, AxisStart)
    origin: Origin = "axis-matching" if by_axes else "self-learning"
    training.journal.log("rescue", note=f"{origin} for {pair_name(*pair)}, attempt {number + 1}")
    x, y = (starts.words(language, words, dimensions) for language in pair)
    rough = starts.rotation(pair, start, dimensions)
    random = training.random("fallback", pair, number)
    # From profiles, the search may wander for long before it gains anything.
    rotation = self_learn(x, y, rough, random, stop_early=by_axes)
    fit = training.trials.fit_words(pair)
    matches = either_way(*best_matches(x[:fit] @ rotation, y[:fit]))
    return training.trials.test(pair, matches, origin)


def _in_need(grouping: Grouping) -> list[str]:
    return [language for language in grouping.system if _needs_attempts(grouping, language)]


def _needs_attempts(grouping: Grouping, language: str) -> bool:
    if language in grouping.settled or language in grouping.aligned(convincingly=True):
        return False
    passes = sum(link.passed and language in link.pair for link in grouping.links)
    return language not in grouping.aligned() or passes < NARROW_PASSES


def _pairs_to_try(grouping: Grouping, language: str, number: int) -> list[Pair]:
    """Pair a language with the aligned ones in turn. Until two agree, any other will do."""
    group = grouping.aligned(convincingly=True) or grouping.aligned() or grouping.system
    others = [other for other in group if other != language]
    count = min(PARTNERS_PER_ATTEMPT, len(others))
    partners = islice(cycle(others), number * count, (number + 1) * count)
    position = grouping.system.index
    return [(x, language) if position(x) < position(language) else (language, x) for x in partners]
