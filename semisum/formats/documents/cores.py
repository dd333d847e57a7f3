"""Reading files in other processes, ahead of their turn."""

import io
import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from itertools import groupby
from typing import Any

from semisum.core.errors import SemisumError
from semisum.core.workers import Workers, gathered, on_cores, result_of
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item

# Work is counted in bytes of PDF.
WORTHWHILE = 3_000_000  # less is read before another process has started
_PARCEL = 100_000  # which is sent at once; for less, sending takes as long as reading
_ANY_PDF = 50_000  # what even the smallest takes
_OTHER_BYTE = 0.5
_QUEUED = 3  # parcels for each worker
# No more is read ahead once either is reached.
_AHEAD = 50  # parcels, besides those that are queued
_AHEAD_BYTES = 100_000_000

Read = Callable[[File], Iterable[Item]]
Parcel = list[File]


def read_each(
    files: Sequence[File], read: Read, endings: tuple[str, ...], workers: Workers | None = None
) -> Iterator[Iterable[Item]]:
    """The items of each file, in order. Workers read those with these endings.

    Given no workers, it starts some if that is worthwhile.
    """

    def is_whole(file: File) -> bool:
        return file.name.lower().endswith(endings)

    parcels = list(_parcels(files, is_whole))
    whole = {number: parcel for number, parcel in enumerate(parcels) if is_whole(parcel[0])}
    with nullcontext(workers) if workers else _helpers(list(whole.values())) as helpers:
        ahead = _Ahead(helpers, whole, read) if helpers else None
        for number, parcel in enumerate(parcels):
            yield from ahead.take(number) if ahead and number in whole else map(read, parcel)


def _parcels(files: Sequence[File], kind_of: Callable[[File], bool]) -> Iterator[Parcel]:
    for _, alike in groupby(files, kind_of):
        yield from gathered(alike, _work, _PARCEL)


def _work(file: File) -> float:
    return file.size + _ANY_PDF if file.name.lower().endswith(".pdf") else file.size * _OTHER_BYTE


def _helpers(parcels: list[Parcel]) -> AbstractContextManager[Workers | None]:
    count = _helpers_for(parcels)
    return on_cores(count) if count > 0 else nullcontext()


def _helpers_for(parcels: list[Parcel]) -> int:
    work = sum(_work(file) for parcel in parcels for file in parcel)
    if work < WORTHWHILE or multiprocessing.current_process().daemon:  # which may start no other
        return 0
    import loky  # slow to import

    return int(min(loky.cpu_count(), len(parcels))) - 1


class _Ahead:
    """Workers take the next parcels. Rather than wait for one, this process reads a later one."""

    def __init__(self, workers: Workers, parcels: dict[int, Parcel], read: Read) -> None:
        self._workers = workers
        self._parcels = parcels
        self._read = read
        self._queued = _QUEUED * workers.size()
        self._sizes = {n: sum(file.size for file in parcel) for n, parcel in parcels.items()}
        self._waiting = deque(parcels)
        self._sent: dict[int, Any] = {}  # futures
        self._done: dict[int, list[list[Item]]] = {}

    def take(self, number: int) -> Iterable[Iterable[Item]]:
        self._send()
        while number in self._sent and not self._sent[number].done() and self._has_room():
            later = self._waiting.popleft()
            self._done[later] = _listed(self._read, self._parcels[later])
            self._send()
        if number in self._done:
            return self._done.pop(number)
        if number in self._sent:
            with suppress(SemisumError):
                return list(result_of(self._sent.pop(number), "Reading"))
        # What was not sent, or lost its worker, is read here, which also tells any cause.
        return map(self._read, self._parcels[number])

    def _has_room(self) -> bool:
        held = [self._sizes[number] for number in (*self._sent, *self._done)]
        is_full = len(held) >= _AHEAD + self._queued or sum(held) >= _AHEAD_BYTES
        return bool(self._waiting) and not is_full

    def _send(self) -> None:
        while self._has_room() and self._under_way() < self._queued:
            number = self._waiting.popleft()
            with suppress(SemisumError, OSError, BrokenExecutor):  # a bad file, or a lost worker
                copies = list(map(_in_memory, self._parcels[number]))
                self._sent[number] = self._workers.submit(partial(_listed, self._read, copies))

    def _under_way(self) -> int:
        return sum(not job.done() for job in self._sent.values())


def _in_memory(file: File) -> File:
    """A worker may be on another machine."""
    return File(file.name, partial(io.BytesIO, file.data()), file.size)


def _listed(read: Read, parcel: Parcel) -> list[list[Item]]:
    return [list(read(file)) for file in parcel]
