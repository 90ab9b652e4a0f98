"""Limits the app's threads, since it shares cores with a browser, a trainer and other visitors.

The threads of one product spin while they wait for each other. When one of them has no core, that
makes everyone several times slower than a single thread would be.
"""

from contextlib import AbstractContextManager, ExitStack
from functools import cache

from threadpoolctl import ThreadpoolController

from umwe.core.threads import single_threaded_blas


@cache
def share_cores() -> ExitStack:
    """Give NumPy's products one thread each, for good. Long searches start threads of their own."""
    never_closed = ExitStack()  # The cache holds on to it.
    never_closed.enter_context(single_threaded_blas())
    return never_closed


def sparing_the_trainer() -> AbstractContextManager[object]:
    """Give faiss one thread within a block, for the calling thread only."""
    return ThreadpoolController().select(user_api="openmp").limit(limits=1)
