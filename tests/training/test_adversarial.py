"""The batched Algorithm 1, against a plain reading of the paper under autograd."""

from itertools import combinations

import pytest
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.utils._python_dispatch import TorchDispatchMode

from umwe.core.settings.config import configure
from umwe.training.adversarial.algorithm import Game
from umwe.training.adversarial.batches import Batches
from umwe.training.adversarial.resuming import game_state, restore_game
from umwe.training.adversarial.validation import Validation
from umwe.training.runtime.graphs import captured, rehearse
from umwe.training.spaces import Spaces

LANGUAGES = ("en", "es", "pt")
SMALL = {"first_layer": 32, "second_layer": 16, "batch": 16, "game_dimensions": 12}


def make_game(vocabularies, preset="fast", method="mat-mpsr", device="cpu", seed=0):
    config = configure(SMALL | {"longest_step": 0}, preset=preset, method=method)
    spaces = Spaces(vocabularies, config.recipe, device)
    words = {language: spaces.for_game(language, 1000) for language in LANGUAGES}
    random = torch.Generator(device).manual_seed(seed)
    return Game(
        Batches(words, config.systems(LANGUAGES), config.joint, config.recipe, random),
        config.recipe,
    )


def plain_discriminator(game, index):
    layers = []
    for weight, bias in zip(game.discriminators.weights, game.discriminators.biases):
        linear = nn.Linear(*weight.shape[1:])
        linear.weight.data, linear.bias.data = weight[index].T.clone(), bias[index, 0].clone()
        layers += [linear, nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers[:-1])


@pytest.mark.parametrize(
    ("preset", "method"), [("fast", "mat-mpsr"), ("paper", "mat-mpsr"), ("fast", "direct")]
)
def test_the_batched_step_is_algorithm_1(vocabularies, preset, method, device):
    game, dealer = (make_game(vocabularies, preset, method, device) for _ in range(2))
    recipe, targets = game.recipe, game.batches.targets.tolist()
    maps = [matrix.clone().requires_grad_() for matrix in game.maps]
    critics = [plain_discriminator(game, index) for index in range(len(targets))]
    weights = [parameter for critic in critics for parameter in critic.parameters()]
    if recipe.discriminator_optimizer == "adam":
        for_critics = torch.optim.Adam(weights, recipe.discriminator_rate, betas=(0.5, 0.999))
    else:
        for_critics = torch.optim.SGD(weights, recipe.discriminator_rate)
    moving = maps[recipe.freeze_first :] if method == "mat-mpsr" else maps[::2]
    for_maps = torch.optim.SGD(moving, recipe.map_rate, momentum=recipe.momentum)

    def loss_of(critic, real, converted, truth):
        labels = torch.tensor([truth, 1 - truth], device=device).repeat_interleave(recipe.batch)
        return cross_entropy(critic(torch.cat([real, converted]))[:, 0], labels)

    for _ in range(4):
        game.step()
        for _ in range(recipe.discriminator_steps):
            real, (sources, words) = dealer.batches.draw_real(), dealer.batches.draw_foreign()
            for_real, for_converted = dealer.batches.draw_dropout().chunk(2)
            for_critics.zero_grad()
            for slot, (i, j) in enumerate(zip(sources.tolist(), targets)):
                converted = (words[slot] @ maps[i] @ maps[j].T).detach() * for_converted
                loss_of(critics[slot], real[slot] * for_real, converted, 0.9).backward()
            for_critics.step()
        sources, words = dealer.batches.draw_foreign()
        for_maps.zero_grad()
        for slot, (i, j) in enumerate(zip(sources.tolist(), targets)):
            loss_of(critics[slot], real[slot], words[slot] @ maps[i] @ maps[j].T, 0.1).backward()
        for_maps.step()
        with torch.no_grad():
            for m in maps:
                m.copy_((1 + recipe.beta) * m - recipe.beta * m @ m.T @ m)

    assert (game.maps - dealer.maps).abs().max() > 1e-3
    torch.testing.assert_close(game.maps, torch.stack(maps).detach(), atol=2e-5, rtol=0)
    first_layers = torch.stack([critic[0].weight.T for critic in critics]).detach()
    torch.testing.assert_close(game.discriminators.weights[0], first_layers, atol=1e-4, rtol=0)


def test_each_discriminator_sees_its_own_words_and_every_other_language(vocabularies):
    game = make_game(vocabularies)
    drawn = {
        pair for _ in range(30) for pair in enumerate(game.batches.draw_foreign().sources.tolist())
    }
    assert drawn == {(j, i) for i in range(3) for j in range(3) if i != j}
    for own, sample in zip(game.batches.words.chunk(3), game.batches.draw_real()):
        assert (sample[:, None] == own).all(2).any(1).all()


def test_a_saved_game_goes_on_as_the_unbroken_one(vocabularies):
    unbroken, restored = make_game(vocabularies), make_game(vocabularies, seed=1)
    for _ in range(5):
        unbroken.step()
    restore_game(restored, game_state(unbroken))
    for _ in range(5):
        unbroken.step(), restored.step()
    assert torch.equal(unbroken.average, restored.average)


def test_a_rehearsed_and_captured_game_plays_as_a_plain_one(vocabularies, device):
    plain, game = (make_game(vocabularies, device=device) for _ in range(2))
    places = [tensor.data_ptr() for tensor in game.tensors()]
    rehearse(game.step, game.tensors(), game.batches.random)
    step = captured(game.step, game.tensors(), game.batches.random)
    for _ in range(5):
        torch.testing.assert_close(step().discriminator_update, plain.step().discriminator_update)
    torch.testing.assert_close(game.average, plain.average)
    assert [tensor.data_ptr() for tensor in game.tensors()] == places  # A graph replays on these.


def test_a_step_never_reads_from_the_device(vocabularies):
    called = set()

    class Spy(TorchDispatchMode):
        def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
            called.add(operation.overloadpacket.__name__)
            return operation(*args, **(kwargs or {}))

    game = make_game(vocabularies)
    with Spy():
        game.step()
    assert "bmm" in called
    assert not called & {"_local_scalar_dense", "nonzero", "equal", "masked_select", "lift_fresh"}


def test_a_step_in_bfloat16_moves_the_maps_as_one_in_float32_does(vocabularies):
    exact, rough = make_game(vocabularies), make_game(vocabularies)
    rough.discriminators.dtype, start = torch.bfloat16, exact.maps.clone()
    for _ in range(3):
        exact.step(), rough.step()
    assert 0 < (rough.maps - exact.maps).norm() < 0.15 * (exact.maps - start).norm()


def test_languages_that_agree_from_the_start_converge_at_the_second_checkpoint():
    agreement = {("en", "es"): 0.6, ("en", "pt"): 0.6, ("es", "pt"): 0.2}
    validation = Validation(LANGUAGES, list(agreement))
    validation.consider({}, agreement, "0000")
    assert not validation.converged
    validation.consider({}, agreement, "0001")
    assert validation.converged


@pytest.mark.parametrize(("joined", "gives_up_after"), [("abc", None), ("abcd", 3)])
def test_only_a_large_group_stops_waiting_for_the_others(joined, gives_up_after):
    pairs = list(combinations("abcdef", 2))
    validation = Validation(tuple("abcdef"), pairs)
    validation.consider({}, dict.fromkeys(pairs, 0.4), "chance")
    patient = []
    for _ in range(5):
        validation.consider({}, {p: 0.6 if set(p) <= set(joined) else 0.4 for p in pairs}, "later")
        patient.append(not validation.out_of_patience)
    assert not validation.converged
    assert (None if all(patient) else patient.index(False) + 1) == gives_up_after
