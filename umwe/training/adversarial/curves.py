"""The game's losses and accuracies, for the log."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from umwe.core.choices import pair_name
from umwe.core.errors import TrainingError
from umwe.runs.record import Values
from umwe.training.adversarial.game import Game, Step


def read_curves(game: Game, window: list[Step], joint: bool) -> Values:
    """Checkpoints aside, only here does the loop read from the device."""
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
