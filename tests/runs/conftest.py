import shutil
from pathlib import Path

import pytest

import umwe

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def old_workspace(tmp_path, monkeypatch):
    """A copy of a workspace that release 0.1.0 made, as the current one."""
    path = shutil.copytree(FIXTURES / "format-1", tmp_path / "home")
    monkeypatch.setenv("UMWE_HOME", str(path))
    return path


@pytest.fixture
def kept(old_workspace):
    """That workspace's finished run: es and pt, 1,000 words of 32 dimensions."""
    return umwe.load_run("kept")


@pytest.fixture
def stopped(kept):
    """A run on the same vectors, which release 0.1.0 stopped during adversarial training."""
    path = shutil.copytree(FIXTURES / "format-1-stopped", kept.path.with_name("stopped"))
    shutil.copytree(kept.folder.vectors, path / "vectors")
    return umwe.load_run("stopped")


@pytest.fixture
def kept_zip(kept, tmp_path):
    return kept.export(tmp_path / "backup", "zip", labels=True)[0]
