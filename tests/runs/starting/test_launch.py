import random
import subprocess
import sys

import pytest
import torch
from kills import history, kill_and_resume

import umwe
from umwe.training.process import _explain

SMALL = {"languages": ["es", "pt"], "max_vocab": 4000}


def test_a_killed_trainer_leaves_a_run_that_resumes_to_the_same_result(small_run, tmp_path):
    run, phases = kill_and_resume(
        tmp_path, 4, 0.7 * small_run.status()["seconds"], random.Random(1), **SMALL
    )
    assert phases
    assert history(run) == history(small_run)


@pytest.mark.skipif(sys.platform == "win32", reason="no limit on the size of files")
def test_a_full_disk_is_named_and_the_run_resumes_once_there_is_room(small_run, cli, tmp_path):
    limited = (
        "import resource as r, umwe.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (2**19, 2**19)); c.main()"
    )
    run = umwe.train(out=tmp_path, wait=False, **SMALL)
    run.stop()
    with pytest.raises(umwe.TrainingError, match="stopped"):
        run.wait()
    done = subprocess.run(
        [sys.executable, "-c", limited, "resume", tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, "disk is full" in done.stderr) == (1, True)
    assert "disk is full" in run.status()["error"]
    cli("resume", tmp_path)
    assert history(run) == history(small_run)


def test_running_out_of_memory_is_named():
    with pytest.raises(RuntimeError) as raised:
        torch.empty(2**60, dtype=torch.uint8)
    assert "out of memory" in _explain(raised.value)
