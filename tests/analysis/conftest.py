import pytest

import umwe
from umwe.analysis import cache


@pytest.fixture(scope="session")
def demo():
    return umwe.load_run("demo")


@pytest.fixture
def forget(tmp_path, monkeypatch):
    """Give a function that empties the cache in memory, and moves to a workspace of the test's."""

    def forget():
        monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))
        monkeypatch.setattr(cache, "_pools", [{}, {}])

    return forget
