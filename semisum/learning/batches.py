"""Apply a model to any number of documents: here, on every core, or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from semisum.core.documents import Document, Summary
from semisum.core.errors import SemisumError
from semisum.learning.model import Model
from semisum.learning.selection import Length

BATCH = 15_000  # sentences. Batches are the same however they are run, and so are the results.
QUEUED = 2  # batches for each worker
CONNECT_SECONDS = 10

Submit = Callable[[list[Document], Length], Any]  # gives a future of the summaries
Backend = tuple[Submit, Callable[[], int]]  # and how many workers it has now

_model: Model  # a local worker's own


def summarize(
    model: Model,
    documents: Iterable[Document],
    length: Length,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[tuple[Document, Summary]]:
    """In order. Only a few batches are under way at once, so the memory is bounded."""
    length = model.length(length)
    if jobs == 1 and not scheduler:
        for batch in _batches(documents):
            yield from zip(batch, _summarize(model, batch, length), strict=True)
        return
    backend = _cluster(model, scheduler) if scheduler else _cores(model, jobs)
    with backend as (submit, workers):
        running: deque[tuple[list[Document], Any]] = deque()
        for batch in _batches(documents):
            running.append((batch, submit(batch, length)))
            while len(running) > QUEUED * workers():
                yield from _finished(*running.popleft())
        while running:
            yield from _finished(*running.popleft())


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document)
        if size >= BATCH:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


def _summarize(model: Model, batch: list[Document], length: Length) -> list[Summary]:
    return model.rank(batch).summaries(length)


def _finished(batch: list[Document], future: Any) -> Iterator[tuple[Document, Summary]]:
    try:
        return zip(batch, future.result(), strict=True)
    except SemisumError:
        raise
    except Exception as error:  # each back end has errors of its own for a lost worker
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise SemisumError(f"The batch from {batch[0].id!r} on failed. {cause}") from error


@contextmanager
def _cores(model: Model, jobs: int) -> Iterator[Backend]:
    import loky

    count = jobs if jobs > 0 else loky.cpu_count()
    pool = loky.ProcessPoolExecutor(count, initializer=_keep, initargs=(model,))
    try:
        yield partial(pool.submit, _summarize_here), lambda: count
    finally:
        pool.shutdown(kill_workers=True)


def _keep(model: Model) -> None:
    global _model
    _model = model


def _summarize_here(batch: list[Document], length: Length) -> list[Summary]:
    return _summarize(_model, batch, length)


@contextmanager
def _cluster(model: Model, address: str) -> Iterator[Backend]:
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
        # A task, and not scattered data: the scheduler can run it again when a worker is lost.
        shared = client.submit(Model.from_bytes, model.to_bytes())

        def submit(batch: list[Document], length: Length) -> Any:
            work = partial(_summarize, batch=batch, length=length)
            return client.submit(work, shared, pure=False)

        yield submit, lambda: max(1, sum(client.nthreads().values()))
