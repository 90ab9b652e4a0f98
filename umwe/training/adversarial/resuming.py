"""Saving adversarial training as it goes, so that a stopped run goes on exactly where it was.

The later phases are short and depend on nothing else, so a resumed run simply repeats them.
"""

from collections.abc import Mapping, Sequence

import torch

from umwe.core.linalg import Arrays
from umwe.runs.journal import Journal
from umwe.training.adversarial.algorithm import Game
from umwe.training.adversarial.validation import Validation


def game_state(game: Game) -> Arrays:
    """Copy all that the next step depends on, the random generator included."""
    arrays = {str(index): t.cpu().numpy().copy() for index, t in enumerate(game.tensors())}
    return arrays | {"random": game.batches.random.get_state().numpy()}


def restore_game(game: Game, state: Mapping[str, object]) -> None:
    """Put a game back into a state that `game_state` copied."""
    for index, tensor in enumerate(game.tensors()):
        tensor.copy_(torch.as_tensor(state[str(index)]))
    game.batches.random.set_state(torch.as_tensor(state["random"]))


def save(game: Game, validations: Sequence[Validation], steps: int, journal: Journal) -> None:
    """Write the game, its best checkpoints and the number of steps done into the run's folder."""
    arrays, evidence = game_state(game), []
    for number, best in enumerate(validations):
        arrays |= {f"best{number}/{language}": matrix for language, matrix in best.maps.items()}
        agreement = list(best.agreement.values())
        evidence.append([agreement, best.checkpoint, best.history, best.chance, best.drops])
    notes = {"device": game.batches.random.device.type, "done": steps, "evidence": evidence}
    journal.save_state(arrays, notes | {"waits": [best.waits for best in validations]})


def resume(game: Game, validations: Sequence[Validation], journal: Journal) -> int:
    """Restore what `save` wrote, if there is any, and return the number of steps done."""
    saved = journal.rewind(game.batches.random.device.type)
    if not saved:
        return 0
    arrays, notes = saved
    restore_game(game, arrays)
    for number, (best, evidence) in enumerate(zip(validations, notes["evidence"])):
        agreement, best.checkpoint, best.history, best.chance, best.drops = evidence
        best.agreement = dict(zip(best.pairs, agreement))
        best.maps = {language: arrays[f"best{number}/{language}"] for language in best.system}
    for best, waits in zip(validations, notes.get("waits", ())):  # Format 1 has none.
        best.waits = waits
    return notes["done"]
