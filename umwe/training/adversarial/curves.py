"""Turning the discriminators' logits into the losses and accuracies that a run logs."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from umwe.core.choices import pair_name
from umwe.core.errors import TrainingError
from umwe.runs.record import Values
from umwe.training.adversarial.algorithm import Game, Logits


def read_curves(game: Game, steps: list[Logits], joint: bool) -> Values:
    """Average the curves over some steps. They come from the device in a single read."""
    of_discriminators, of_maps = (torch.stack(logits) for logits in zip(*steps))
    labels = game.labels.expand_as(of_discriminators)
    as_real = torch.full_like(of_maps, 1 - game.recipe.smoothing)
    identity = torch.eye(game.maps.shape[1], device=game.maps.device)
    totals = [
        game.maps.isfinite().all().float(),
        cross_entropy(of_discriminators, labels),
        cross_entropy(of_maps, as_real),
        (game.maps @ game.maps.mT - identity).norm(dim=(1, 2)).mean(),
    ]
    right = ((of_discriminators > 0) == (labels > 0.5)).float().mean((0, 2, 3))
    numbers = torch.cat([torch.stack(totals), right]).tolist()
    finite, discriminator_loss, map_loss, orthogonality, *accuracies = numbers
    if not finite:
        raise TrainingError("The maps diverged to NaN. Lower map_rate or discriminator_rate.")

    owners = game.batches.owners
    names = [x for _, x in owners] if joint else [pair_name(*system) for system, _ in owners[1::2]]
    return {
        "discriminator_loss": {"all": discriminator_loss},
        "map_loss": {"all": map_loss},
        "discriminator_accuracy": {name: round(value, 4) for name, value in zip(names, accuracies)},
        "orthogonality": {"all": orthogonality},
    }
