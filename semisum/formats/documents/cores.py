"""Reading PDF files on every core, ahead of their turn."""

import io
import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from typing import Any

from semisum.core.errors import SemisumError
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item

WORTHWHILE = 3_000_000  # bytes; less is read before another process has started
_SMALLEST = 50_000  # bytes that any file counts as
_QUEUED = 3  # files for each helper
_AHEAD = 50  # files that are read and wait for their turn, at most

Read = Callable[[File], Iterable[Item]]


def read_each(files: Sequence[File], read: Read) -> Iterator[Iterable[Item]]:
    """The items of each file, in order."""
    slow = [number for number, file in enumerate(files) if file.name.lower().endswith(".pdf")]
    helpers = _helpers_for([files[number] for number in slow])
    if helpers < 1:
        yield from map(read, files)
        return
    import loky

    pool = loky.ProcessPoolExecutor(helpers)
    try:
        ahead = _Ahead(pool, _QUEUED * helpers, {number: files[number] for number in slow}, read)
        for number, file in enumerate(files):
            yield ahead.take(number) if number in ahead else read(file)
    finally:
        pool.shutdown(wait=False, kill_workers=True)


def _helpers_for(files: list[File]) -> int:
    work = sum(file.size + _SMALLEST for file in files)
    if work < WORTHWHILE or multiprocessing.current_process().daemon:  # which may start no other
        return 0
    import loky  # slow to import

    return int(min(loky.cpu_count(), len(files))) - 1


class _Ahead:
    """Helpers take the next files. Rather than wait for one, this process reads a later file."""

    def __init__(self, pool: Any, queued: int, files: dict[int, File], read: Read) -> None:
        self._pool = pool
        self._queued = queued
        self._files = files
        self._read = read
        self._waiting = deque(files)
        self._sent: dict[int, Future[list[Item]]] = {}
        self._done: dict[int, list[Item]] = {}

    def __contains__(self, number: int) -> bool:
        return number in self._files

    def take(self, number: int) -> Iterable[Item]:
        self._send()
        while number in self._sent and not self._sent[number].done() and self._has_room():
            later = self._waiting.popleft()
            self._done[later] = list(self._read(self._files[later]))
            self._send()
        if number in self._done:
            return self._done.pop(number)
        with suppress(KeyError, BrokenExecutor):
            return self._sent.pop(number).result()
        return self._read(self._files[number])

    def _has_room(self) -> bool:
        return bool(self._waiting) and len(self._done) < _AHEAD

    def _send(self) -> None:
        while self._waiting and sum(not job.done() for job in self._sent.values()) < self._queued:
            if len(self._sent) >= _AHEAD + self._queued:
                return
            number = self._waiting.popleft()
            # What cannot be sent is read here in its turn, which also tells the cause.
            with suppress(SemisumError, OSError, BrokenExecutor):
                file = self._files[number]
                copy = File(file.name, partial(io.BytesIO, file.data()), file.size)
                self._sent[number] = self._pool.submit(_listed, self._read, copy)


def _listed(read: Read, file: File) -> list[Item]:
    return list(read(file))
