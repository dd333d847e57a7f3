"""Other processes to give work to: on this machine's cores, or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

from semisum.core.errors import SemisumError

T = TypeVar("T")

QUEUED = 2  # parts of a job for each worker
CONNECT_SECONDS = 10

# It makes what is slow to make or to send, such as a model. A worker needs that only once.
Prepare = Callable[[], Any]
Futures = Iterator[tuple[T, Any]]  # each part of a job with its future, in order

_prepared: Any  # a local worker's own


class Workers(NamedTuple):
    """Both ways to submit give a future."""

    submit: Callable[[Callable[[], Any]], Any]
    submit_prepared: Callable[[Callable[[Any], Any]], Any]  # the work is given what was prepared
    size: Callable[[], int]  # how many there are; a cluster's can change

    def map(self, work: Callable[[T], Any], parts: Iterable[T]) -> Futures[T]:
        return self._in_order(lambda part: self.submit(partial(work, part)), parts)

    def map_prepared(self, work: Callable[[T, Any], Any], parts: Iterable[T]) -> Futures[T]:
        return self._in_order(lambda part: self.submit_prepared(partial(work, part)), parts)

    def _in_order(self, submit: Callable[[T], Any], parts: Iterable[T]) -> Futures[T]:
        """Few are under way at once, which bounds memory."""
        running: deque[tuple[T, Any]] = deque()
        for part in parts:
            running.append((part, submit(part)))
            while len(running) > QUEUED * self.size():
                yield running.popleft()
        while running:
            yield running.popleft()


def gathered(items: Iterable[T], size: Callable[[T], float], enough: float) -> Iterator[list[T]]:
    """The items in order, in parts that end as soon as their sizes add up to enough."""
    part = []
    total = 0.0
    for item in items:
        part.append(item)
        total += size(item)
        if total >= enough:
            yield part
            part = []
            total = 0
    if part:
        yield part


def result_of(future: Any, work: str) -> Any:
    try:
        return future.result()
    except SemisumError:
        raise
    except Exception as error:  # each back end has errors of its own for a lost worker
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise SemisumError(f"{work} failed. {cause}") from error


def _nothing() -> None:
    """For work that needs no preparing."""


@contextmanager
def on_cores(jobs: int, prepare: Prepare = _nothing) -> Iterator[Workers]:
    """So many processes, or with 0 one for each core."""
    import loky  # slow to import

    count = jobs if jobs > 0 else loky.cpu_count()
    pool = loky.ProcessPoolExecutor(count, initializer=_keep, initargs=(prepare,))
    try:
        yield Workers(pool.submit, partial(pool.submit, _with_prepared), lambda: count)
    finally:
        pool.shutdown(kill_workers=True)


def _keep(prepare: Prepare) -> None:
    global _prepared
    _prepared = prepare()


def _with_prepared(work: Callable[[Any], Any]) -> Any:
    return work(_prepared)


@contextmanager
def on_cluster(address: str, prepare: Prepare = _nothing) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError as error:
        raise SemisumError(
            'A cluster needs an extra. In semisum\'s folder, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SemisumError(f"No Dask scheduler answers at {address}.") from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        submit = partial(client.submit, pure=False)
        # A task, and not scattered data: the scheduler can run it again when a worker is lost.
        prepared = submit(prepare)
        yield Workers(
            submit,
            lambda work: submit(work, prepared),
            lambda: max(1, sum(client.nthreads().values())),
        )
