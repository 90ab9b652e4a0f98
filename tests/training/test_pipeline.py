"""The phases that each kind of run goes through, and a whole run at its real size."""

import pytest

import umwe
from umwe.core.settings.config import configure
from umwe.training.pipeline import phases_for


@pytest.mark.parametrize(
    ("options", "has", "lacks"),
    [
        ({}, {"fall_back", "refine_in_closed_form"}, {"refine_by_gradient"}),
        ({"preset": "paper"}, {"refine_by_gradient"}, {"fall_back", "refine_contrastively"}),
        ({"preset": "paper", "rescue": True}, {"fall_back"}, set()),
        ({"method": "supervised"}, {"try_seeds"}, {"train_adversarially", "fall_back"}),
    ],
)
def test_presets_and_methods_differ_by_their_phases(options, has, lacks):
    names = {phase.__name__ for phase in phases_for(configure(**options))}
    assert has <= names
    assert not lacks & names


def test_six_languages_trained_afresh_on_two_threads_match_the_demo(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    run = umwe.train(device="cpu")
    assert run.status()["device"] == "CPU, 2 threads"
    assert all(verdict["aligned"] for verdict in run.status()["languages"].values())
    assert run.evaluate().mean_p1 > umwe.load_run("demo").evaluate().mean_p1 - 0.7
