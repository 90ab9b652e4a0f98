"""The batched and closed-form paths, against plain readings of the paper."""

from itertools import combinations

import numpy as np
import pytest
import safetensors.torch
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.utils._python_dispatch import TorchDispatchMode

from umwe.core.config import configure
from umwe.core.linalg import identity, polar
from umwe.core.procrustes import mpsr_loss, solve
from umwe.core.verdict import connect
from umwe.training.adversarial.game import Game, orthogonalize
from umwe.training.matching import exact_matches, matches_from_all_cosines
from umwe.training.partners import draw_pairs
from umwe.training.refinement.gradient import Descent
from umwe.training.refinement.shortlists import best_candidates, draw_shortlists, score_shortlists
from umwe.training.runtime.graphs import captured, rehearse
from umwe.training.spaces import Spaces

LANGUAGES = ("en", "es", "pt")
SMALL = {"first_layer": 32, "second_layer": 16, "batch": 16, "game_dimensions": 12}
DEVICES = [
    "cpu",
    pytest.param(
        "cuda",
        marks=[pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")],
    ),
]


@pytest.fixture(scope="module")
def vocabularies(bundled):
    return {language: bundled(language, 1000) for language in LANGUAGES}


def make_game(vocabularies, preset="fast", method="mat-mpsr", device="cpu", seed=0):
    config = configure(SMALL | {"longest_step": 0}, preset=preset, method=method)
    spaces = Spaces(vocabularies, config.recipe, device)
    words = {language: spaces.for_game(language, 1000) for language in LANGUAGES}
    random = torch.Generator(device).manual_seed(seed)
    return Game(words, config.systems(LANGUAGES), config.joint, config.recipe, random)


def plain_discriminator(game, index):
    layers = []
    for weight, bias in zip(game.discriminators.weights, game.discriminators.biases):
        linear = nn.Linear(*weight.shape[1:])
        linear.weight.data, linear.bias.data = weight[index].T.clone(), bias[index, 0].clone()
        layers += [linear, nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers[:-1])


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("preset", "method"), [("fast", "mat-mpsr"), ("paper", "mat-mpsr"), ("fast", "direct")]
)
def test_the_batched_step_is_algorithm_1(vocabularies, preset, method, device):
    game, dealer = (make_game(vocabularies, preset, method, device) for _ in range(2))
    recipe, judges = game.recipe, game.judges.tolist()
    maps = [matrix.clone().requires_grad_() for matrix in game.maps]
    critics = [plain_discriminator(game, index) for index in range(len(judges))]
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
            real, (rivals, words) = dealer.draw_words(dealer.judges), dealer.draw_batch()
            for_real, for_converted = dealer.draw_dropout().chunk(2)
            for_critics.zero_grad()
            for slot, (i, j) in enumerate(zip(rivals.tolist(), judges)):
                converted = (words[slot] @ maps[i] @ maps[j].T).detach() * for_converted
                loss_of(critics[slot], real[slot] * for_real, converted, 0.9).backward()
            for_critics.step()
        rivals, words = dealer.draw_batch()
        for_maps.zero_grad()
        for slot, (i, j) in enumerate(zip(rivals.tolist(), judges)):
            loss_of(critics[slot], real[slot], words[slot] @ maps[i] @ maps[j].T, 0.1).backward()
        for_maps.step()
        with torch.no_grad():
            for m in maps:
                m.copy_((1 + recipe.beta) * m - recipe.beta * m @ m.T @ m)

    assert (game.maps - dealer.maps).abs().max() > 1e-3
    torch.testing.assert_close(game.maps, torch.stack(maps).detach(), atol=2e-5, rtol=0)
    first_layers = torch.stack([critic[0].weight.T for critic in critics]).detach()
    torch.testing.assert_close(game.discriminators.weights[0], first_layers, atol=1e-4, rtol=0)


def test_each_judge_sees_its_own_words_and_every_other_language(vocabularies):
    game = make_game(vocabularies)
    drawn = {pair for _ in range(30) for pair in enumerate(game.draw_batch().rivals.tolist())}
    assert drawn == {(j, i) for i in range(3) for j in range(3) if i != j}
    for own, sample in zip(game.words.chunk(3), game.draw_words(game.judges)):
        assert (sample[:, None] == own).all(2).any(1).all()


def test_a_saved_game_goes_on_as_the_unbroken_one(vocabularies):
    unbroken, restored = make_game(vocabularies), make_game(vocabularies, seed=1)
    for _ in range(5):
        unbroken.step()
    restored.restore(safetensors.torch.load(safetensors.torch.save(unbroken.state())))
    for _ in range(5):
        unbroken.step(), restored.step()
    assert torch.equal(unbroken.average, restored.average)


@pytest.mark.parametrize("device", DEVICES)
def test_a_rehearsed_and_captured_game_plays_as_a_plain_one(vocabularies, device):
    plain, game = (make_game(vocabularies, device=device) for _ in range(2))
    places = [tensor.data_ptr() for tensor in game.tensors()]
    rehearse(game.step, game.tensors(), game.random)
    step = captured(game.step, game.tensors(), game.random)
    for _ in range(5):
        torch.testing.assert_close(step().judged, plain.step().judged)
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


@pytest.mark.parametrize("device", DEVICES)
def test_the_batched_refinement_step_is_algorithm_2(vocabularies, device):
    spaces = Spaces(vocabularies, configure(preset="paper").recipe, device)
    start = dict.fromkeys(LANGUAGES, identity(300))
    descent = Descent(spaces, start, LANGUAGES[1:], torch.Generator(device))
    maps = [torch.eye(300, device=device, requires_grad=True) for _ in LANGUAGES]
    optimiser, words = torch.optim.Adam(maps[1:]), descent.words
    for step, partners in enumerate([[1, 2, 1], [2, 0, 0], [1, 0, 1]]):
        x, y = words[:, 32 * step :][:, :32], words[partners, 500 + 32 * step :][:, :32]
        descent.update(x, y, torch.tensor(partners, device=device))
        optimiser.zero_grad()
        for i, j in enumerate(partners):
            nn.functional.mse_loss(x[i] @ maps[i], y[i] @ maps[j]).backward()
        optimiser.step()
        with torch.no_grad():
            for m in maps:
                m.copy_(1.001 * m - 0.001 * m @ m.T @ m)
    # Adam's first steps are the gradient's sign, which rounding decides where it is near zero.
    assert (descent.maps - torch.stack(maps)).abs().quantile(0.999) < 1e-5
    assert (descent.maps[1] - torch.eye(300, device=device)).abs().median() > 5e-4


def test_the_closed_form_reaches_the_minimum_that_gradient_descent_finds(vocabularies):
    spaces = Spaces(vocabularies, configure().recipe, "cpu")
    words = {x: spaces.small(x, 1000, 8) for x in LANGUAGES}
    pairs = list(combinations(LANGUAGES, 2))
    lexica = {(a, b): words[b][(words[a] @ words[b].T).argmax(1)] for a, b in pairs}
    crosses = {(a, b): (words[a].T @ y / len(y)).numpy() for (a, b), y in lexica.items()}
    start = dict.fromkeys(LANGUAGES, identity(8))
    solved = solve(crosses, start, LANGUAGES, sweeps=30)

    stacked = torch.eye(8).repeat(3, 1, 1).requires_grad_()
    for _ in range(1500):
        maps = dict(zip(LANGUAGES, stacked))
        gaps = [words[a] @ maps[a] - y @ maps[b] for (a, b), y in lexica.items()]
        loss = torch.cat(gaps).square().sum(1).mean()
        (gradient,) = torch.autograd.grad(loss, stacked)
        with torch.no_grad():
            stacked -= gradient - stacked @ gradient.mT @ stacked  # The part that is a rotation.
            orthogonalize(stacked, 0.5)
    found = dict(zip(LANGUAGES, polar(stacked.detach().numpy())))

    assert mpsr_loss(crosses, solved) == pytest.approx(loss.item(), abs=1e-5)
    assert mpsr_loss(crosses, solved) < mpsr_loss(crosses, start) - 1e-4
    for a, b in pairs:
        np.testing.assert_allclose(solved[a] @ solved[b].T, found[a] @ found[b].T, atol=1e-3)


def test_shortlists_find_nearly_all_of_the_exact_mutual_neighbours(small_run):
    retriever = small_run.view().retriever("es", "pt")
    x, y = torch.tensor(retriever.source), torch.tensor(retriever.target)
    cosines = x @ y.T
    exact = 2 * cosines - cosines.topk(10).values.mean(1, True) - cosines.topk(10, 0).values.mean(0)
    is_mutual = exact.argmax(0)[exact.argmax(1)] == torch.arange(len(x))
    shared = {"es": x, "pt": y}
    shortlists = draw_shortlists(shared, [("es", "pt")], 64, torch.Generator().manual_seed(0))
    best = best_candidates(shortlists, score_shortlists(shared, shortlists))["es", "pt"]
    assert (best == exact.argmax(1))[is_mutual].float().mean() > 0.97


@pytest.mark.parametrize("device", DEVICES)
def test_a_gpus_way_to_the_exact_matches_finds_those_of_the_cpus(small_run, device):
    retriever = small_run.view().retriever("es", "pt")
    x, y = torch.tensor(retriever.source), torch.tensor(retriever.target)
    found = matches_from_all_cosines(x.to(device), y.to(device), 1000).cpu()
    assert (found != exact_matches(x, y, 1000)).sum() <= 1  # A tie may fall either way.


@given(st.integers(2, 64), st.integers(2, 7), st.integers(0, 1000))
def test_partners_connect_all_languages_at_linear_cost(count, partners, seed):
    names = [str(number) for number in range(count)]
    pairs = draw_pairs(names, names, partners, torch.Generator().manual_seed(seed))
    assert len(connect(names, pairs)["0"]) == count
    assert len(set(map(frozenset, pairs))) == len(pairs) <= count * partners / 2
