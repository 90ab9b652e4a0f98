import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import umwe
from umwe.core.settings.config import configure
from umwe.runs import finding as workspace
from umwe.runs.starting.plan import make_plan
from umwe.ui.train import launcher


def test_a_double_click_starts_one_run_and_further_runs_queue(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    monkeypatch.setattr(launcher, "full_rights", lambda: True)

    def click(seed):
        config = configure({"steps": 10**7, "early_stop": False}, max_vocab=1000, seed=seed)
        return umwe.Run(launcher.launch([make_plan(["es", "pt"], config)]))

    try:
        with ThreadPoolExecutor() as pool:
            first, again = pool.map(click, [0, 0])
        assert first.path == again.path
        assert click(1).status()["state"] == "queued"
        for change in (first.delete, first.resume, lambda: first.rename("other")):
            with pytest.raises(umwe.InputError, match=r"Stop it first|still training"):
                change()
    finally:
        for run in workspace.workspace_runs():
            run.request_stop()


def test_a_run_that_is_resumed_goes_to_the_back_and_the_queue_moves_on(kept, monkeypatch):
    def queue(seed):
        config = configure({"steps": 10**7, "early_stop": False, "game_dimensions": 8}, seed=seed)
        return launcher.launch([make_plan({"es": kept.folder, "pt": kept.folder}, config)])

    def wait_until(*states):
        deadline = time.monotonic() + 120
        while tuple(run.record().state for run in (first, second, third)) != states:
            assert time.monotonic() < deadline, states
            time.sleep(0.05)

    monkeypatch.setattr(launcher, "full_rights", lambda: True)
    try:
        first, second, third = queue(0), queue(1), queue(2)
        first.request_stop()
        wait_until("stopped", "running", "queued")
        launcher.resume(first)
        assert {run.name for run in launcher.waiting_for(first)} == {second.name, third.name}
        second.request_stop()
        wait_until("queued", "stopped", "running")
        third.request_stop()
        wait_until("running", "stopped", "stopped")
    finally:
        for run in workspace.workspace_runs():
            run.request_stop()
