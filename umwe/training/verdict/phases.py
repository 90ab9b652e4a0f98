"""The phases that put a proposed alignment on trial, and so decide which languages aligned."""

from collections.abc import Mapping
from itertools import combinations

from umwe.core.choices import Pair
from umwe.core.methods import System
from umwe.core.procrustes import Maps
from umwe.core.verdict import Origin
from umwe.training.adversarial.validation import in_game_space
from umwe.training.matching import best_matches, either_way
from umwe.training.runtime.threads import thread_map
from umwe.training.state import Training
from umwe.training.verdict.trials import CONVINCING, Link, Trials

FAILED_TRIALS_PER_LANGUAGE = 3
# The share of a trial's lexicon that the final maps must find by themselves.
REPRODUCED = 0.3


def try_seeds(training: Training) -> Training:
    """Put the word pairs that the run was given on trial, the longest lists first."""
    journal, start = training.journal, training.config.start
    if start == "adversarial":
        return training
    seeds = journal.folder.seeds()

    def try_system(system: System) -> None:
        grouping = training.groupings[system]
        seeded = [pair for pair in combinations(system, 2) if pair in seeds]
        for pair in sorted(seeded, key=lambda pair: -seeds[pair].shape[1]):
            if grouping.apart(pair):
                journal.check_stop()
                lexicon = training.spaces.tensor(seeds[pair])
                grouping.links.append(training.trials.test(pair, lexicon, start))

    journal.log("verdict")
    thread_map(try_system, training.groupings)
    return training


def try_adversarial_maps(training: Training) -> Training:
    """Put MAT's matches on trial. The most promising pairs go first, so N - 1 trials may do."""
    trials = training.trials

    def try_system(system: System) -> None:
        grouping, best = training.groupings[system], training.adversarial[system]
        for pair in sorted(best.pairs, key=lambda pair: -best.agreement[pair]):
            members = grouping.members(CONVINCING)
            outsiders = set(pair) - set(members if len(members) > 1 else ())
            given_up = all(grouping.failures(x) >= FAILED_TRIALS_PER_LANGUAGE for x in outsiders)
            if grouping.apart(pair) and not given_up:
                training.journal.check_stop()
                x, y = in_game_space(training.spaces, best.maps, pair, trials.fit_words(pair))
                matches = either_way(*best_matches(x, y))
                grouping.links.append(trials.test(pair, matches, "adversarial"))

    if training.adversarial:
        training.journal.log("verdict")
        thread_map(try_system, training.adversarial)
    return training


def judge_final_maps(training: Training) -> Training:
    """Replace the evidence about the proposals by evidence about the maps that will be saved."""
    for system, grouping in training.groupings.items():
        origins = {link.pair: link.origin for link in reversed(grouping.best_first())}
        grouping.links = judge_maps(origins, training.solutions[system].orthogonal, training.trials)
    return training


def judge_maps(origins: Mapping[Pair, Origin], maps: Maps, trials: Trials) -> list[Link]:
    """The evidence about maps that did not come from the trials' lexica.

    A trial refines what it is given, and may succeed from maps that are themselves useless. So a
    link counts only if the maps already make most of its matches.
    """
    links = []
    for pair, origin in origins.items():
        shared = trials.spaces.mapped({x: maps[x] for x in pair}, trials.fit_words(pair))
        forward, backward = best_matches(shared[pair[0]], shared[pair[1]])
        link = trials.test(pair, either_way(forward, backward), "adversarial")
        reproduced = (forward[link.lexicon[0]] == link.lexicon[1]).float().mean() >= REPRODUCED
        links.append(link._replace(margin=link.margin if reproduced else 0, origin=origin))
    return links
