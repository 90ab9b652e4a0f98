"""Algorithm 2 and the steps after it, against plain readings of them under autograd."""

from itertools import combinations

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn.functional import normalize

from umwe.core.linalg import identity, polar
from umwe.core.procrustes import mpsr_loss, solve
from umwe.core.settings.config import configure
from umwe.training.adversarial.algorithm import orthogonalize
from umwe.training.matching import nearest
from umwe.training.refinement.contrastive import TEMPERATURE, mean_force, softmax_pulls
from umwe.training.refinement.gradient import Descent
from umwe.training.refinement.shortlists import best_candidates, draw_shortlists, score_shortlists
from umwe.training.spaces import Spaces

LANGUAGES = ("en", "es", "pt")


def test_the_batched_refinement_step_is_algorithm_2(vocabularies, device):
    spaces = Spaces(vocabularies, configure(preset="paper").recipe, device)
    start = dict.fromkeys(LANGUAGES, identity(300))
    descent = Descent(spaces, start, LANGUAGES[1:], torch.Generator(device))
    maps = [torch.eye(300, device=device, requires_grad=True) for _ in LANGUAGES]
    optimiser, words = torch.optim.Adam(maps[1:]), descent.batches.words
    for step, partners in enumerate([[1, 2, 1], [2, 0, 0], [1, 0, 1]]):
        x, y = words[:, 32 * step :][:, :32], words[partners, 500 + 32 * step :][:, :32]
        descent.update_maps(x, y, torch.tensor(partners, device=device))
        orthogonalize(descent.maps, 0.001)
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
    solved = start
    for _ in range(30):
        solved = solve(crosses, solved, LANGUAGES)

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
    x, y = torch.tensor(retriever.source[:]), torch.tensor(retriever.target[:])
    cosines = x @ y.T
    exact = 2 * cosines - cosines.topk(10).values.mean(1, True) - cosines.topk(10, 0).values.mean(0)
    is_mutual = exact.argmax(0)[exact.argmax(1)] == torch.arange(len(x))
    shared = {"es": x, "pt": y}
    shortlists = draw_shortlists(shared, [("es", "pt")], 62, torch.Generator().manual_seed(0))
    best = best_candidates(shortlists, score_shortlists(shared, shortlists))["es", "pt"]
    assert (best == exact.argmax(1))[is_mutual].float().mean() > 0.97


def test_the_contrastive_force_is_the_gradient_that_autograd_finds(vocabularies):
    spaces = Spaces(vocabularies, configure().recipe, "cpu")
    raw = {x: spaces.small(x, 300, 16).requires_grad_() for x in ("es", "pt")}
    shared = {x: normalize(vectors) for x, vectors in raw.items()}
    random, pulls, losses = torch.Generator().manual_seed(0), {}, []
    for a, b in [("es", "pt"), ("pt", "es")]:
        candidates = nearest(shared[a], shared[b], 10)
        scores = torch.linalg.vecdot(shared[a][:, None], shared[b][candidates])
        winners = torch.randint(10, (300,), generator=random)
        votes = 5 * nn.functional.one_hot(winners, 10)
        votes[::3] = 0  # These words have no translation, and must pull on nothing.
        pulls[a, b] = softmax_pulls(candidates, scores.detach(), votes)
        loss = nn.functional.cross_entropy(scores / TEMPERATURE, winners, reduction="none")
        losses.append(loss[votes.any(1)])
    (TEMPERATURE * torch.cat(losses).mean()).backward()

    with torch.no_grad():
        for language, vectors in raw.items():
            force = mean_force(language, shared, pulls)
            assert force.abs().max() > 1e-3
            torch.testing.assert_close(force, -vectors.grad, atol=1e-6, rtol=1e-4)
