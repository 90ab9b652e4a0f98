"""The phases of refinement: they take every system through an algorithm, and log its rounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from statistics import fmean

import torch
from torch import Tensor

from umwe.core.choices import pair_name
from umwe.core.progress import reported_to
from umwe.core.settings.methods import System
from umwe.core.vocabulary import FREQUENT_WORDS, find_pairs
from umwe.runs.review.entries import reviewed_pairs, stored_entries
from umwe.training.partners import with_opposites
from umwe.training.refinement import closed_form, contrastive, gradient
from umwe.training.refinement.shortlists import ByDirection
from umwe.training.refinement.solution import Refinement
from umwe.training.refinement.systems import complete, start_refinement
from umwe.training.runtime.graphs import captured
from umwe.training.runtime.threads import thread_dict, thread_map
from umwe.training.saving import name_finish
from umwe.training.state import Training

# Where the progress bar stands when these phases end.
ROUNDS_DONE, ALL_DONE = 0.85, 0.99

Algorithm = Callable[[System, Refinement], Iterator[Refinement]]


def start_aligned_languages(training: Training) -> Training:
    """Start refinement with the aligned languages only, so that a failed one cannot harm them."""

    def start(system: System) -> Refinement:
        grouping = training.groupings[system]
        return start_refinement(training.spaces, grouping, grouping.members(), training.base)

    training.journal.log("mpsr")
    return _begin(training, start)


def start_all_languages(training: Training) -> Training:
    """Start refinement as the paper does: with every language, from MAT's best checkpoint.

    If MAT worked on fewer dimensions, the fallback is on, or the run extends another, the maps
    start from the trials' lexica instead.
    """
    config = training.config
    from_checkpoint = not (config.recipe.game_dimensions or config.rescue or training.base)

    def start(system: System) -> Refinement:
        grouping = training.groupings[system]
        started = start_refinement(training.spaces, grouping, list(system), training.base)
        if from_checkpoint and system in training.adversarial:
            checkpoint = training.adversarial[system].maps
            return replace(started, solution=started.solution._replace(orthogonal=checkpoint))
        return started

    training.journal.log("mpsr")
    return _begin(training, start)


def refine_in_closed_form(training: Training) -> Training:
    """Run MPSR with its loss minimised exactly.

    A baseline's two maps for a pair find the same neighbours, so only the first searches for them.
    Each still scores them, and is fitted, by itself. Between distant languages the two maps differ
    too much for that, and both search.
    """
    searched: dict[System, ByDirection] = {}

    def rounds(system: System, state: Refinement) -> Iterator[Refinement]:
        random = training.random("mpsr", system)
        for size in closed_form.plan_rounds(training.config.recipe, state.distant):
            shortlists = None if state.distant else searched.pop(system[::-1], None)
            state = closed_form.refine_once(training.spaces, state, size, random, shortlists)
            if not (shortlists or state.distant):
                searched[system] = state.shortlists
            yield state

    return _run_rounds(training, rounds, range(1, training.config.recipe.rounds + 1), ROUNDS_DONE)


def refine_by_gradient(training: Training) -> Training:
    """Run MPSR by Adam, as the paper does."""

    def repeat(
        step: Callable[[], None], state: Sequence[Tensor], random: torch.Generator, times: int
    ) -> None:
        take_step = captured(step, state, random)
        for _ in range(times):
            training.journal.check_stop()
            take_step()

    def rounds(system: System, start: Refinement) -> Iterator[Refinement]:
        return gradient.refine(training.spaces, start, training.random("mpsr", system), repeat)

    return _run_rounds(training, rounds, range(1, training.config.recipe.rounds + 1), ALL_DONE)


def refine_contrastively(training: Training) -> Training:
    """Take the contrastive steps. They are logged as one more round."""

    def rounds(_: System, start: Refinement) -> Iterator[Refinement]:
        yield contrastive.refine(training.spaces, start)

    recipe = training.config.recipe
    numbers = [recipe.rounds + 1] if recipe.contrastive_steps else []
    return _run_rounds(training, rounds, numbers, ALL_DONE)


def _begin(training: Training, start: Callable[[System], Refinement]) -> Training:
    """Start every system's refinement. A retrained run's lexica must hold the reviewed pairs."""
    folder, record = training.journal.folder, training.journal.record
    # Only a run with this file has reviewed pairs. Asking any other would list all its seeds.
    entries = stored_entries(folder).entries if folder.entries_file.exists() else []
    held = {}
    for pair in permutations(record.inputs, 2):
        if words := reviewed_pairs(entries, pair):
            source, target = (folder.vocabulary(record, x, FREQUENT_WORDS) for x in pair)
            held[pair] = training.spaces.tensor(find_pairs(words, source, target))
    started = thread_dict(lambda system: replace(start(system), held=held), training.groupings)
    return _with_refinements(training, started)


def _run_rounds(
    training: Training, algorithm: Algorithm, numbers: Sequence[int], last_progress: float
) -> Training:
    """Take all systems through the rounds of these numbers together, and log each round."""
    journal, first_progress = training.journal, training.journal.progress
    running = {
        system: algorithm(system, start)
        for system, start in training.refinements.items()
        if start.moving and len(start.solution.orthogonal) > 1
    }

    def next_round(systems: list[System]) -> dict[System, Refinement]:
        journal.check_stop()
        with reported_to(lambda _: journal.check_stop()):  # Exact lexica can take minutes.
            return {system: next(running[system]) for system in systems}

    for done, number in enumerate(numbers if running else [], 1):
        parts = thread_map(next_round, with_opposites(running))
        refined = {system: state for part in parts for system, state in part.items()}
        training = _with_refinements(training, refined)
        sizes = {
            pair_name(*pair): size
            for refinement in refined.values()
            for pair, size in refinement.lexicon_sizes.items()
        }
        loss = fmean(refinement.loss for refinement in refined.values())
        maps = name_finish(training.config.finish, training.solutions, journal.record)
        journal.log(
            "mpsr",
            first_progress + (last_progress - first_progress) * done / len(numbers),
            step=number,
            values={"mpsr_loss": {"all": loss}, "lexicon": dict(sizes)},
            checkpoint=journal.checkpoint(maps),
        )
    return training


def _with_refinements(training: Training, refined: dict[System, Refinement]) -> Training:
    """Take some systems' new maps into the state, completed for all their languages."""
    solutions = thread_dict(
        lambda s: complete(training.spaces, training.groupings[s], refined[s].solution), refined
    )
    return replace(
        training,
        refinements=training.refinements | refined,
        solutions=training.solutions | solutions,
    )
