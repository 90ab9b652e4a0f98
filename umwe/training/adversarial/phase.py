"""The adversarial phase: repeating Algorithm 1's step, with logging, checkpoints and stopping."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import torch

from umwe.core.choices import pair_name
from umwe.core.linalg import polar
from umwe.core.procrustes import Maps
from umwe.core.settings.config import Config
from umwe.core.settings.methods import System
from umwe.core.settings.recipe import Recipe
from umwe.runs.maps import name_maps
from umwe.training.adversarial import resuming
from umwe.training.adversarial.algorithm import Game, Logits
from umwe.training.adversarial.batches import Batches
from umwe.training.adversarial.curves import read_curves
from umwe.training.adversarial.validation import Validation, measure_agreement
from umwe.training.partners import draw_pairs
from umwe.training.runtime.graphs import captured
from umwe.training.runtime.threads import thread_dict
from umwe.training.state import Training

LOG_EVERY = 50


def train_adversarially(training: Training) -> Training:
    """Run MAT on every system that is not aligned yet, and keep each one's best checkpoint."""
    systems = [s for s, grouping in training.groupings.items() if len(grouping.members()) < len(s)]
    if not systems:
        return training
    spaces, recipe, random = training.spaces, training.config.recipe, training.random("game")
    words = {language: spaces.for_game(language, recipe.game_words) for language in spaces.unit}
    batches = Batches(words, systems, training.config.joint, recipe, random)
    game = Game(batches, recipe, spaces.rough)
    validations = [Validation(s, draw_pairs(s, s, recipe.partners, random)) for s in systems]

    _play(training, game, validations)
    chosen = [validation.checkpoint for validation in validations]
    training.journal.log("mat", _share_of_run(recipe), chosen=chosen)
    return replace(training, adversarial=dict(zip(systems, validations)))


def _play(training: Training, game: Game, validations: Sequence[Validation]) -> None:
    """Take steps until the last one, or until every system has converged.

    A language that has not aligned keeps training; resetting its map made it less likely to align.
    """
    journal, recipe = training.journal, game.recipe
    steps_done = resuming.resume(game, validations, journal)
    take_step = captured(game.step, game.tensors(), game.batches.random)
    unlogged: list[Logits] = []
    for step in range(steps_done + 1, recipe.steps + 1):
        unlogged.append(Logits(*map(torch.clone, take_step())))
        journal.check_stop()
        validating = step in (1, recipe.steps) or step % recipe.check_every == 0
        if not validating and step % LOG_EVERY:
            continue

        values, checkpoint = read_curves(game, unlogged, training.config.joint), None
        unlogged.clear()
        if validating:
            checkpoint, values["agreement"] = _validate(training, game, validations)
            if step > 1 and recipe.rate_decay < 1:
                _decay_rate(game, validations)
        journal.log("mat", _progress(step, recipe), step=step, values=values, checkpoint=checkpoint)

        if step == recipe.steps or (validating and _may_end(training.config, validations)):
            resuming.save(game, validations, recipe.steps, journal)
            return
        if journal.save_is_due():
            resuming.save(game, validations, step, journal)


def _may_end(config: Config, validations: Sequence[Validation]) -> bool:
    """Say whether to stop early. Stragglers are left behind only if a fallback can take them."""
    ready = (v.converged or (config.rescue and v.out_of_patience) for v in validations)
    return config.recipe.early_stop and all(ready)


def _validate(
    training: Training, game: Game, validations: Sequence[Validation]
) -> tuple[str, dict[str, float]]:
    """Write a checkpoint and measure it. Returns its name, and each pair's agreement."""
    spaces, journal = training.spaces, training.journal
    maps: dict[System, Maps] = {validation.system: {} for validation in validations}
    for (system, language), matrix in zip(game.batches.owners, game.average.cpu().numpy()):
        # An average of rotations is no rotation.
        maps[system][language] = polar(matrix) if game.recipe.averaging else matrix.copy()
    checkpoint = journal.checkpoint(name_maps("mat", maps, journal.record, spaces.game_axes()))

    logged: dict[str, float] = {}
    for validation in validations:
        own = maps[validation.system]
        agreement = thread_dict(partial(measure_agreement, spaces, own), validation.pairs)
        validation.consider(own, agreement, checkpoint)
        logged |= {pair_name(*pair): round(value, 4) for pair, value in agreement.items()}
    return checkpoint, logged


def _decay_rate(game: Game, validations: Sequence[Validation]) -> None:
    """Follow the authors' schedule: decay the rate, and halve it from the second drop on."""
    dropped_now = sum(v.history[-1] <= max(v.history[:-1]) for v in validations)
    dropped_before = sum(v.drops for v in validations) > len(validations)
    halve = dropped_now > len(validations) / 2 and dropped_before
    game.rate *= game.recipe.rate_decay * (0.5 if halve else 1)


def _share_of_run(recipe: Recipe) -> float:
    """Estimate how much of a run's time this phase takes, for the progress bar."""
    return 0.45 if recipe.early_stop else 0.9


def _progress(step: int, recipe: Recipe) -> float:
    done = step / recipe.steps
    if recipe.early_stop:  # It usually stops about halfway.
        done = min(1.7 * done, 0.85 + 0.15 * done)
    return _share_of_run(recipe) * done
