"""Keeps linear algebra on one thread while semisum works, and gives the threads back after."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_thread_pools = cache(ThreadpoolController)


class _Limit:
    """The limit holds for the whole process, so the first caller sets it and the last lifts it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._callers = 0
        self._applied = ExitStack()

    def enter(self) -> None:
        with self._lock:
            if self._callers == 0:
                self._applied.enter_context(_thread_pools().limit(limits=1, user_api="blas"))
            self._callers += 1

    def leave(self) -> None:
        with self._lock:
            self._callers -= 1
            if self._callers == 0:
                self._applied.close()


_limit = _Limit()


@contextmanager
def one_thread() -> Iterator[None]:
    """On matrices this small, NumPy's and SciPy's threads fight, and take five times as long."""
    _limit.enter()
    try:
        yield
    finally:
        _limit.leave()
