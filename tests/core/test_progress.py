"""Progress that nested parts of some work report."""

import threading

import pytest

from umwe.core import progress


def test_nested_parts_share_one_bar():
    shares = []
    with progress.reported_to(shares.append):
        for _ in progress.steps("ab"):
            with progress.part(0.5, 1):
                progress.report(0.5)
        progress.report(1)
    assert shares == [0, 0.375, 0.5, 0.875, 1]


def test_a_listener_hears_nothing_from_other_threads_or_after_a_failure():
    shares = []
    with pytest.raises(KeyError), progress.reported_to(shares.append):
        other = threading.Thread(target=progress.report, args=[0.9])
        other.start()
        other.join()
        for _ in progress.steps("ab"):
            raise KeyError
    progress.report(0.7)
    assert shares == [0]
