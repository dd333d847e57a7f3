"""Apply a model to any number of documents: here, on every core, or on a Dask cluster."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from semisum.core.documents import Document, Summary
from semisum.core.workers import Workers, gathered, on_cluster, on_cores, result_of
from semisum.learning.model import Model
from semisum.learning.selection import Length

BATCH = 15_000  # sentences. Batches are the same however they are run, and so are the results.


def workers_with(
    model: Model, jobs: int, scheduler: str | None
) -> AbstractContextManager[Workers | None]:
    """None stands for this process alone."""
    if jobs == 1 and not scheduler:
        return nullcontext()
    prepare = partial(Model.from_bytes, model.to_bytes())
    return on_cluster(scheduler, prepare) if scheduler else on_cores(jobs, prepare)


def summarize(
    model: Model, documents: Iterable[Document], length: Length, workers: Workers | None = None
) -> Iterator[tuple[Document, Summary]]:
    """In order. The workers are from `workers_with` this model."""
    work = partial(_summarize, model.length(length))
    batches = gathered(documents, len, BATCH)
    if workers is None:
        for batch in batches:
            yield from zip(batch, work(batch, model), strict=True)
        return
    for batch, future in workers.map_prepared(work, batches):
        summaries = result_of(future, f"The batch from {batch[0].id!r} on")
        yield from zip(batch, summaries, strict=True)


def _summarize(length: Length, batch: list[Document], model: Model) -> list[Summary]:
    return model.rank(batch).summaries(length)
