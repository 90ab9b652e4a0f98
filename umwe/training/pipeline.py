"""A whole run: seeds or the game, the verdict, the rescue, refinement. One path for all methods."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from statistics import fmean

import numpy as np

from umwe.core.choices import Stage, pair_name
from umwe.core.methods import System
from umwe.core.procrustes import Maps
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.data.files.atomic import write_atomically
from umwe.data.files.tensors import pack, read_tensors
from umwe.runs.journal import Journal
from umwe.runs.maps import name_maps, under
from umwe.runs.record import Record
from umwe.training.adversarial.schedule import play
from umwe.training.refinement.closed_form import Round, Solution
from umwe.training.refinement.systems import judge_maps, refine_system
from umwe.training.runtime.threads import each, stream
from umwe.training.spaces import Spaces
from umwe.training.verdict.grouping import Grouping, run_verdicts
from umwe.training.verdict.proposals import rescue, try_game
from umwe.training.verdict.trials import Trials


def train(journal: Journal, device: str) -> None:
    record, folder = journal.record, journal.folder
    config, recipe = record.config, record.config.recipe
    journal.rewind(device)
    spaces = _load_spaces(journal, device)
    trials = Trials(spaces, config.seed)
    random = partial(stream, spaces.device, config.seed)

    # A run that extends another starts with that one's verdicts, and keeps its maps.
    kept = read_tensors(folder.base_file) if record.extends else {}
    base = _base(kept, record, spaces)
    groupings = _groupings(record, base)

    _try_seeds(groupings, trials, journal)
    unfinished = [s for s, grouping in groupings.items() if len(grouping.members()) < len(s)]
    played: dict[System, Maps] = {}
    if unfinished and config.method != "supervised":
        outcomes = play(spaces, unfinished, journal, random("game"))
        played = {system: outcome.maps for system, outcome in outcomes.items()}
        journal.log("verdict")
        each(lambda s: try_game(groupings[s], outcomes[s], trials, journal), unfinished)
        stragglers = [s for s in unfinished if config.rescue and not groupings[s].complete]
        each(lambda s: rescue(groupings[s], trials, journal, random("rescue", s)), stragglers)

    whole = {} if recipe.game_dimensions else played
    refinements = {
        system: refine_system(
            spaces, grouping, base, whole.get(system), journal, random("mpsr", system)
        )
        for system, grouping in groupings.items()
    }
    solutions = _follow(refinements, journal)
    if recipe.refinement == "gradient":
        for system, grouping in groupings.items():
            origins = {link.pair: link.origin for link in reversed(grouping.best_first())}
            grouping.links = judge_maps(origins, solutions[system].orthogonal, trials)

    named = _name_finish("orthogonal", solutions, record)
    named |= _name_finish("shared-metric", solutions, record)
    if len(played) == len(groupings) and not record.extends:
        named |= name_maps("mat", played, record, spaces.game_axes())
    if record.extends:
        named = _widened(kept, named) | named
    write_atomically(folder.maps_file, pack(named))
    journal.log("finish", 1)
    journal.update(state="finished", seconds=journal.seconds(), **run_verdicts(groupings, record))


def _load_spaces(journal: Journal, device: str) -> Spaces:
    record, recipe = journal.record, journal.record.config.recipe
    rows = max(FREQUENT_WORDS, recipe.game_words, recipe.lexicon_words, recipe.validation_words)
    limit = None if recipe.refinement == "gradient" else rows
    vocabularies = {x: journal.folder.vocabulary(record, x, limit) for x in record.inputs}
    return Spaces(vocabularies, recipe, device)


def _base(kept: Maps, record: Record, spaces: Spaces) -> Solution | None:
    if not kept or not record.config.joint:
        return None

    def square(stage: Stage) -> Maps:
        maps = {x: m for x, m in under(stage, kept).items() if record.languages[x].aligned}
        return {
            x: np.pad(m, [(0, spaces.dimensions - n) for n in m.shape]) for x, m in maps.items()
        }

    return Solution(square("orthogonal"), square("shared-metric"))


def _groupings(record: Record, base: Solution | None) -> dict[System, Grouping]:
    if base:
        system = tuple(x for x in record.inputs if x in base.metric or x not in record.languages)
        return {system: Grouping(system, [x for x in system if x in base.metric])}
    systems = record.config.systems(list(record.inputs))
    return {s: Grouping(s) for s in systems if not set(s) <= set(record.languages)}


def _widened(kept: Maps, named: Maps) -> Maps:
    """A newcomer with more dimensions widens the shared space; the old maps get zeros there."""
    finished = {name: m for name, m in kept.items() if not name.startswith(("mat/", "axes/"))}
    if any("-" in name.partition("/")[2] for name in named):
        return finished
    width = next(iter(named.values())).shape[1]
    return {name: np.pad(m, [(0, 0), (0, width - m.shape[1])]) for name, m in finished.items()}


def _try_seeds(groupings: Mapping[System, Grouping], trials: Trials, journal: Journal) -> None:
    config = journal.record.config
    if config.start == "adversarial":
        return
    seeds = journal.folder.seeds()

    def try_seeds(system: System) -> None:
        own = [pair for pair in combinations(system, 2) if pair in seeds]
        for pair in sorted(own, key=lambda pair: -seeds[pair].shape[1]):
            if groupings[system].apart(pair):
                journal.check_stop()
                lexicon = trials.spaces.tensor(seeds[pair])
                groupings[system].links.append(trials.test(pair, lexicon, config.start))

    journal.log("verdict")
    each(try_seeds, groupings)


def _follow(
    refinements: Mapping[System, Iterator[Round]], journal: Journal
) -> dict[System, Solution]:
    """Take all systems through their rounds together, logging each round."""
    record, recipe = journal.record, journal.record.config.recipe
    share, total = journal.progress, recipe.rounds + bool(recipe.contrastive_steps)
    solutions: dict[System, Solution] = {}
    journal.log("mpsr")
    for number in range(1, total + 1):
        rounds = each(lambda refinement: next(refinement, None), refinements.values())
        solutions |= {system: done.solution for system, done in zip(refinements, rounds) if done}
        if refined := [done for done in rounds if done and done.lexicon_sizes]:
            sizes = {pair_name(*p): n for done in refined for p, n in done.lexicon_sizes.items()}
            journal.log(
                "mpsr",
                share
                + (0.99 - share) * (number / total) ** (1.5 if recipe.induce_in_metric else 1),
                step=number,
                values={"mpsr_loss": {"all": fmean(d.loss for d in refined)}, "lexicon": sizes},
                checkpoint=journal.checkpoint(
                    _name_finish(record.config.finish, solutions, record)
                ),
            )
    return solutions


def _name_finish(stage: Stage, solutions: Mapping[System, Solution], record: Record) -> Maps:
    maps = {s: x.orthogonal if stage == "orthogonal" else x.metric for s, x in solutions.items()}
    return name_maps(stage, maps, record, {})
