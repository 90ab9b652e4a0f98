"""The phases that put a proposed alignment on trial, and so decide which languages aligned."""

from itertools import combinations

from umwe.core.settings.methods import System
from umwe.training.adversarial.validation import in_game_space
from umwe.training.matching import best_matches, either_way
from umwe.training.runtime.threads import thread_map
from umwe.training.state import Training
from umwe.training.verdict.final import FinalVerdict

FAILED_TRIALS_PER_LANGUAGE = 3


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
            outsiders = set(pair) - set(grouping.aligned(convincingly=True))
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


def judge_saved_maps(training: Training) -> Training:
    """Reach the verdicts on the maps that were saved. The run is then finished."""
    journal = training.journal
    fitted = {
        system: list(done.solution.orthogonal) for system, done in training.refinements.items()
    }
    judged = FinalVerdict(journal, training.trials, training.groupings).reach(fitted)
    journal.log("finish", 1)
    journal.record = judged
    journal.update(state="finished", seconds=journal.seconds())
    return training
