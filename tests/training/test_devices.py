"""The trainer's GPU code, checked with no GPU."""

import json
import os
import signal
import sys
from pathlib import Path

import psutil
import pytest
import torch
import torchgen
import yaml
from waiting import wait_until

import umwe
from umwe.runs.starting import launch
from umwe.training.runtime import devices, graphs

SHORT = {"steps": 100, "check_every": 50, "rounds": 2, "contrastive_steps": 1}
PAPER = {"steps": 4, "check_every": 2, "rounds": 1, "mpsr_steps": 20}
PAPER |= {"first_layer": 32, "second_layer": 32}
SMALL = {"max_vocab": 1000, "rescue": False}
# Trials, validation and SVDs read from the device. A read in every step would be past this.
MOST_WAITS = 150

pytestmark = pytest.mark.filterwarnings("ignore:Did not align", "ignore:On a CPU")


@pytest.fixture(scope="module")
def backends():
    """For an operator, the backends that torch's own table gives it a kernel for."""
    table = Path(torchgen.__file__).parent / "packaged/ATen/native/native_functions.yaml"
    entries = yaml.load(table.read_bytes(), yaml.CSafeLoader)
    by_name = {entry["func"].partition("(")[0]: entry for entry in entries}

    def of(name):
        entry = by_name[name]
        found = {key for keys in entry.get("dispatch", ()) for key in keys.split(", ")}
        found |= {"CUDA"} if "ufunc_inner_loop" in entry else set()
        if "structured_delegate" in entry:
            return found | of(entry["structured_delegate"])
        composite = not found or any(key.startswith("Composite") for key in found)
        return found | {"CUDA", "MPS"} if composite else found

    return of


@pytest.fixture
def pretend_gpu(monkeypatch, tmp_path, backends):
    """Trainers run on a pretend GPU. Call it after each, to check its kernels and count waits."""
    spawn, path = launch.spawn, tmp_path / "report.json"
    monkeypatch.setenv("PRETEND_REPORT", str(path))
    monkeypatch.setattr(launch, "spawn", lambda _: spawn("tests.training.pretend_trainer"))

    def waits():
        wait_until(lambda: path.exists() and path.stat().st_size)
        report = json.loads(path.read_bytes())
        path.unlink()
        assert "mm" in report["operators"]
        assert [x for x in report["operators"] if not {"CUDA", "MPS"} <= backends(x)] == []
        return report["waits"]

    return waits


def test_the_table_of_kernels_tells_a_missing_one(backends):
    assert "MPS" not in backends("sparse_sampled_addmm")


@pytest.mark.parametrize(
    "options",
    [
        {"start": "identical", "settings": SHORT},
        {"method": "pivot", "settings": SHORT},
        {"method": "direct", "start": "identical", "settings": SHORT},
        {"method": "supervised", "settings": SHORT},
        {"preset": "paper", "settings": PAPER},
    ],
    ids=["joint", "pivot", "direct", "supervised", "paper"],
)
def test_every_method_and_preset_trains_on_a_pretend_gpu(pretend_gpu, options):
    run = umwe.train(["es", "pt"], **SMALL, **options)
    assert pretend_gpu() <= MOST_WAITS
    if "start" in options or options.get("method") == "supervised":
        assert run.evaluate().mean_p1 > 60


def test_a_run_resumes_on_a_pretend_gpu_and_its_steps_never_wait_for_the_host(pretend_gpu):
    settings = SHORT | {"steps": 400, "check_every": 400}
    run = umwe.train(["es", "pt"], **SMALL, settings=settings, wait=False)
    wait_until(run.folder.state_file.exists)
    run.stop()
    pretend_gpu()
    first_event = run.folder.events()[0]
    assert run.status()["state"] == "stopped"
    run.resume()
    assert pretend_gpu() < 300  # Fewer than its steps, with the trials and the verdict.
    assert run.folder.events()[0] == first_event


def test_the_fallback_runs_on_a_pretend_gpu(pretend_gpu):
    run = umwe.train(["en", "fr"], max_vocab=4000, settings=SHORT | {"steps": 1})
    pretend_gpu()
    assert run.status()["languages"]["fr"]["rescued"]


def test_auto_takes_the_cpu_and_says_why_if_the_gpus_first_kernel_fails(monkeypatch):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nFor debugging...")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_kernel)
    device, notice = devices.choose_device("auto")
    assert device == "cpu"
    assert "(CUDA error: no kernel image is available)" in notice
    with pytest.raises(umwe.InputError, match="no kernel image"):
        devices.choose_device("cuda")


@pytest.mark.skipif(torch.cuda.is_available() or os.name == "nt", reason="needs POSIX and no GPU")
def test_a_card_that_torch_cannot_use_gets_the_command_that_fixes_it(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.warns(UserWarning, match="Training on the CPU.* NVIDIA card.* pip install"):
        run = umwe.train(["es", "pt"], **SMALL, settings={"steps": 10**6}, wait=False)
    run.stop()


def test_a_failed_capture_leaves_plain_steps_that_start_where_they_should(monkeypatch):
    class OnCuda(torch.Generator):
        device = torch.device("cuda")

        def graphsafe_set_state(self, other):
            pass

    def broken_capture(step, state, random):
        step()
        raise RuntimeError("operation not permitted when stream is capturing")

    monkeypatch.setattr(graphs, "_capture", broken_capture)
    total, random = torch.zeros(1), OnCuda().manual_seed(0)
    graphs.captured(lambda: total.add_(torch.rand(1, generator=random)), [total], random)()
    assert total == torch.rand(1, generator=torch.Generator().manual_seed(0))


@pytest.mark.skipif(sys.platform == "win32", reason="no signals")
def test_a_native_crash_reaches_the_trainers_log():
    before = set(psutil.Process().children())
    settings = {"steps": 10**6, "early_stop": False}
    run = umwe.train(["es", "pt"], **SMALL, settings=settings, wait=False)
    wait_until(run.folder.events)
    (trainer,) = set(psutil.Process().children()) - before
    trainer.send_signal(signal.SIGSEGV)
    wait_until(lambda: run.status()["state"] == "stopped")
    assert "Segmentation fault" in run.folder.log_file.read_text(encoding="utf-8")
