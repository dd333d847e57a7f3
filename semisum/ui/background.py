"""Slow work whose newest result a page shows, without waiting for the next."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Result(NamedTuple, Generic[T]):
    value: T  # from the latest job that finished
    fresh: bool  # no newer value is on its way
    problem: str | None


class BackgroundJob(Generic[T]):
    """Runs one job at a time, and each new job is for the newest version of the project."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._job: Future[T] | None = None
        self._started: object = None
        self._value: T | None = None
        self._problem: str | None = None

    @property
    def has_value(self) -> bool:
        return self._value is not None

    def get(
        self, version: object, start: Callable[[], Future[T]], patience: float | None
    ) -> Result[T | None]:
        with self._lock:
            self._collect()
            if self._job is None and self._started != version:
                self._job = start()
                self._started = version
            job = self._job
        if job:
            wait([job], patience)
        with self._lock:
            self._collect()
            fresh = self._job is None and self._started == version
            return Result(self._value, fresh, self._problem)

    def _collect(self) -> None:
        if self._job and self._job.done():
            error = self._job.exception()
            self._problem = f"{type(error).__name__}: {error}" if error else None
            if not error:
                self._value = self._job.result()
            self._job = None
