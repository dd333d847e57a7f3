"""One low-priority process for all of the app's measuring. A thread would hold up labels."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from typing import TypeVar

import loky

from semisum.evaluation.comparison import lower_priority

T = TypeVar("T")

IDLE_SECONDS = 600  # after which the process ends, until it is needed again


class Worker:
    """loky's own reusable executor belongs to one thread, and each run of a page has a new one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: Executor | None = None

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        with self._lock:
            if self._pool is not None:
                with suppress(BrokenExecutor):  # its process was killed, say for want of memory
                    return self._pool.submit(work, *arguments)
            pool: Executor = loky.ProcessPoolExecutor(
                1, timeout=IDLE_SECONDS, initializer=lower_priority
            )
            self._pool = pool
            return pool.submit(work, *arguments)
