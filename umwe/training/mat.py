"""Playing the adversarial game: its log, its checkpoints, when to stop, and which state to keep."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from umwe.core.choices import Pair, pair_name
from umwe.core.config import System
from umwe.core.errors import TrainingError
from umwe.core.linalg import polar
from umwe.core.procrustes import Maps
from umwe.core.recipe import Recipe
from umwe.core.verdict import connect
from umwe.runs.journal import Journal
from umwe.runs.maps import name_maps
from umwe.runs.record import Values
from umwe.training.game import Game, Step
from umwe.training.graphs import captured
from umwe.training.matching import best_matches, exact_matches, mutual
from umwe.training.parallel import by_key
from umwe.training.partners import draw_pairs
from umwe.training.spaces import Spaces

LOG_EVERY = 50
# Agreement drifts up by about 0.03 while the languages are still apart, and then jumps.
SNAP = 0.06
STILL_RISING = 0.02


@dataclass
class Outcome:
    """One game's best checkpoint so far, and the evidence about it."""

    system: System
    pairs: list[Pair]
    maps: Maps = field(default_factory=dict)
    agreement: dict[Pair, float] = field(default_factory=dict)
    checkpoint: str = ""
    history: list[float] = field(default_factory=list)
    chance: float = 0
    drops: int = 0

    def consider(self, maps: Maps, agreement: dict[Pair, float], checkpoint: str) -> None:
        mean = fmean(agreement.values())
        if not self.history:
            self.chance = mean
        if mean > max(self.history, default=-1):
            self.maps, self.agreement, self.checkpoint = maps, agreement, checkpoint
        else:
            self.drops += 1
        self.history.append(mean)

    @property
    def settled(self) -> bool:
        snapped = [pair for pair, value in self.agreement.items() if value > self.chance + SNAP]
        together = len(connect(self.system, snapped)[self.system[0]]) == len(self.system)
        return together and self.history[-1] < max(self.history[:-1]) + STILL_RISING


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
        values, window, checkpoint = _curves(game, window, joint), [], None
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


def _curves(game: Game, window: list[Step], joint: bool) -> Values:
    """The only place, with `_check`, where the loop reads from the device."""
    judged, fooled = (torch.stack(logits) for logits in zip(*window))
    if not game.maps.isfinite().all():
        raise TrainingError("The maps diverged to NaN. Lower map_rate or discriminator_rate.")
    labels = game.labels.expand_as(judged)
    right = ((judged > 0) == (labels > 0.5)).float().mean((0, 2, 3)).tolist()
    players = [game.players[judge] for judge in game.judges.tolist()]
    names = [language if joint else pair_name(*system) for system, language in players]
    error = game.maps @ game.maps.mT - torch.eye(game.maps.shape[1], device=game.maps.device)
    as_real = torch.full_like(fooled, 1 - game.recipe.smoothing)
    return {
        "discriminator_loss": {"all": binary_cross_entropy_with_logits(judged, labels).item()},
        "map_loss": {"all": binary_cross_entropy_with_logits(fooled, as_real).item()},
        "discriminator_accuracy": {name: round(value, 4) for name, value in zip(names, right)},
        "orthogonality": {"all": error.norm(dim=(1, 2)).mean().item()},
    }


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
        agreement = by_key(partial(_agreement, spaces, current[system]), outcome.pairs)
        outcome.consider(current[system], agreement, checkpoint)
        logged |= {pair_name(*pair): round(value, 4) for pair, value in agreement.items()}
    return checkpoint, logged


def in_game_space(spaces: Spaces, maps: Maps, pair: Pair, words: int) -> tuple[Tensor, Tensor]:
    x, y = (normalize(spaces.for_game(name, words) @ spaces.tensor(maps[name])) for name in pair)
    return x, y


def _agreement(spaces: Spaces, maps: Maps, pair: Pair) -> float:
    words = spaces.recipe.validation_words
    if spaces.recipe.validation == "mutual":
        x, y = in_game_space(spaces, maps, pair, words)
        return mutual(*best_matches(x, y)).shape[1] / min(len(x), len(y))
    return mean_match_cosine(*in_game_space(spaces, maps, pair, words), words)


def mean_match_cosine(x: Tensor, y: Tensor, words: int) -> float:
    """The paper's validation."""
    return torch.linalg.vecdot(x[:words], y[exact_matches(x, y, words)]).mean().item()
