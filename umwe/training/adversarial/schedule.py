"""Playing the adversarial game, with its log, its checkpoints and its saved state."""

from collections.abc import Sequence
from functools import partial

import torch

from umwe.core.choices import pair_name
from umwe.core.linalg import polar
from umwe.core.methods import System
from umwe.core.procrustes import Maps
from umwe.core.recipe import Recipe
from umwe.runs.journal import Journal
from umwe.runs.maps import name_maps
from umwe.training.adversarial.curves import read_curves
from umwe.training.adversarial.game import Game, Step
from umwe.training.adversarial.validation import Outcome, measure_agreement
from umwe.training.partners import draw_pairs
from umwe.training.runtime.graphs import captured
from umwe.training.runtime.threads import by_key
from umwe.training.spaces import Spaces

LOG_EVERY = 50


def play(
    spaces: Spaces, systems: Sequence[System], journal: Journal, random: torch.Generator
) -> dict[System, Outcome]:
    recipe, joint = spaces.recipe, journal.record.config.joint
    words = {language: spaces.for_game(language, recipe.game_words) for language in spaces.unit}
    game = Game(words, systems, joint, recipe, random)
    outcomes = {s: Outcome(s, draw_pairs(s, s, recipe.partners, random)) for s in systems}
    window: list[Step] = []
    done = _restore(game, outcomes, journal)
    advance = captured(game.step, game.tensors(), random)
    for step in range(done + 1, recipe.steps + 1):
        window.append(Step(*map(torch.clone, advance())))
        journal.check_stop()
        checking = step == 1 or step % recipe.check_every == 0 or step == recipe.steps
        if not checking and step % LOG_EVERY:
            continue
        values, window, checkpoint = read_curves(game, window, joint), [], None
        if checking:
            drops = sum(outcome.drops for outcome in outcomes.values())
            checkpoint, values["agreement"] = _check(game, spaces, outcomes, journal)
            if step > 1 and recipe.rate_decay < 1:
                now = sum(outcome.drops for outcome in outcomes.values())
                fell_again = now - drops > len(outcomes) / 2 and now > len(outcomes)
                game.rate *= recipe.rate_decay * (0.5 if fell_again else 1)
        journal.log("mat", _progress(step, recipe), step=step, values=values, checkpoint=checkpoint)
        settled = checking and recipe.early_stop and all(o.settled for o in outcomes.values())
        if (over := settled or step == recipe.steps) or journal.save_is_due():
            _save(game, outcomes, recipe.steps if over else step, journal)
        if over:
            break
    journal.log("mat", mat_share(recipe), chosen=[o.checkpoint for o in outcomes.values()])
    return outcomes


def _save(game: Game, outcomes: dict[System, Outcome], done: int, journal: Journal) -> None:
    """Later phases are short, and depend on nothing else, so a resumed run repeats them."""
    arrays, evidence = {name: tensor.cpu().numpy() for name, tensor in game.state().items()}, []
    for number, outcome in enumerate(outcomes.values()):
        arrays |= {f"best{number}/{language}": m for language, m in outcome.maps.items()}
        agreement = list(outcome.agreement.values())
        evidence.append(
            [agreement, outcome.checkpoint, outcome.history, outcome.chance, outcome.drops]
        )
    journal.save_state(
        arrays, {"device": game.random.device.type, "done": done, "evidence": evidence}
    )


def _restore(game: Game, outcomes: dict[System, Outcome], journal: Journal) -> int:
    """Returns the number of steps that were already played."""
    if not (saved := journal.rewind(game.random.device.type)):
        return 0
    arrays, notes = saved
    game.restore({name: torch.from_numpy(array) for name, array in arrays.items()})
    for number, (outcome, evidence) in enumerate(zip(outcomes.values(), notes["evidence"])):
        agreement, outcome.checkpoint, outcome.history, outcome.chance, outcome.drops = evidence
        outcome.agreement = dict(zip(outcome.pairs, agreement))
        outcome.maps = {x: arrays[f"best{number}/{x}"] for x in outcome.system}
    return notes["done"]


def mat_share(recipe: Recipe) -> float:
    """Roughly how much of a run's time the game takes."""
    return 0.45 if recipe.early_stop else 0.9


def _progress(step: int, recipe: Recipe) -> float:
    done = step / recipe.steps
    # A game that stops early usually does so about halfway.
    return mat_share(recipe) * (min(1.7 * done, 0.85 + 0.15 * done) if recipe.early_stop else done)


def _check(
    game: Game, spaces: Spaces, outcomes: dict[System, Outcome], journal: Journal
) -> tuple[str, dict[str, float]]:
    current: dict[System, Maps] = {system: {} for system in outcomes}
    for (system, language), matrix in zip(game.players, game.average.cpu().numpy()):
        # An average of rotations is no rotation.
        current[system][language] = polar(matrix) if game.recipe.averaging else matrix.copy()
    checkpoint = journal.checkpoint(name_maps("mat", current, journal.record, spaces.game_axes()))
    logged: dict[str, float] = {}
    for system, outcome in outcomes.items():
        agreement = by_key(partial(measure_agreement, spaces, current[system]), outcome.pairs)
        outcome.consider(current[system], agreement, checkpoint)
        logged |= {pair_name(*pair): round(value, 4) for pair, value in agreement.items()}
    return checkpoint, logged
