"""Work that runs side by side."""

import threading

import pytest
from threadpoolctl import ThreadpoolController

from umwe.core import progress
from umwe.core.threads import parallel_map, parallel_steps, single_threaded_blas


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def test_jobs_keep_their_order_and_start_no_threads_of_their_own():
    def job(number):
        progress.report(1)
        inner = parallel_map(lambda _: threading.get_ident(), range(4))
        return number, set(inner) == {threading.get_ident()}

    reports = []
    with progress.reported_to(lambda share: reports.append((share, threading.get_ident()))):
        assert parallel_steps(job, range(4)) == [(number, True) for number in range(4)]
    assert reports == [(share, threading.get_ident()) for share in (0, 0.25, 0.5, 0.75)]


def test_blas_gets_its_threads_back_when_the_last_of_two_overlapping_searches_ends():
    blas = ThreadpoolController().select(threading_layer="pthreads")
    if not blas.info():
        pytest.skip("This BLAS has no threads of its own to limit.")
    first, second = single_threaded_blas(), single_threaded_blas()
    with blas.limit(limits=2):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert min(library["num_threads"] for library in blas.info()) == 1
        second.__exit__(None, None, None)
        assert {library["num_threads"] for library in blas.info()} == {2}


def test_a_job_that_fails_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        parallel_steps(lambda number: 1 / number, range(8))
