"""Threads: one for linear algebra while semisum works, and several for whole jobs."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from operator import call
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
CORES = os.cpu_count() or 1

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


@one_thread()
def side_by_side(jobs: Iterable[Callable[[], T]], threads: int = CORES) -> list[T]:
    """For jobs on large arrays, during which NumPy and SciPy let other threads run."""
    if threads == 1:
        return list(map(call, jobs))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(call, jobs))
