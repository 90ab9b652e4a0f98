"""Limits the app's threads, since it shares cores with a browser, a trainer and other visitors.

The threads of one product spin while they wait for each other. When one of them has no core, that
makes everyone several times slower than a single thread would be.
"""

from contextlib import AbstractContextManager
from functools import cache

import numpy  # noqa: F401 (only a library that is loaded can be limited)
from threadpoolctl import ThreadpoolController


@cache
def share_cores() -> None:
    """Give NumPy's products one thread each. Long searches start threads of their own."""
    ThreadpoolController().select(threading_layer="pthreads").limit(limits=1)


def sparing_the_trainer() -> AbstractContextManager[object]:
    """Give faiss one thread within a block, for the calling thread only."""
    return ThreadpoolController().select(user_api="openmp").limit(limits=1)
