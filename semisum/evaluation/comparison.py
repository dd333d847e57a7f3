"""Many trials, run side by side, and their means with intervals over seeds."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any

import loky
import numpy as np

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.evaluation.experiment import TRAINING_SHARE, Experiment, Result, Trial
from semisum.evaluation.intervals import margin
from semisum.learning.summarizer import NO_CACHES, Caches, Settings

Row = dict[str, Any]
Progress = Callable[[int, int], object]  # is told how many trials are done, of how many

LABELED = (0.05, 0.1, 0.2, 0.5, 1)
SEEDS = 5
CONFIDENCE = 0.95
WORTH_PROCESSES = 1_500_000  # sentences times fits; less is done before a process has started
MAX_WORKERS = 8  # each holds the corpus
IDLE_SECONDS = 120  # after which a worker ends
NICENESS = 10

_experiment: Experiment  # a worker's own


class Workers:
    """Low-priority processes, each with the corpus and its features."""

    def __init__(
        self, documents: Sequence[Document], jobs: int | None = None, caches: Caches = NO_CACHES
    ) -> None:
        one_thread = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        self._pool = loky.ProcessPoolExecutor(
            jobs or min(MAX_WORKERS, loky.cpu_count()),
            timeout=IDLE_SECONDS,
            initializer=_prepare,
            initargs=(documents, caches),
            env=one_thread,
        )

    def submit(self, trial: Trial) -> Future[list[Result]]:
        future: Future[list[Result]] = self._pool.submit(_run, trial)
        return future

    def close(self) -> None:
        self._pool.shutdown(wait=False, kill_workers=True)


def compare(
    documents: Sequence[Document],
    methods: Iterable[str],
    labeled: Iterable[float] = LABELED,
    seeds: int = SEEDS,
    *,
    train: float = TRAINING_SHARE,
    ratio: float | None = None,
    description: str = "",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Row]:
    """A row for each method and labeled ratio."""
    if seeds < 1:
        raise SemisumError(f"The number of seeds must be 1 or more, not {seeds!r}.")
    shares = tuple(dict.fromkeys(labeled))
    trials = [
        Trial(Settings(method, description), seed, shares, train, (ratio,))
        for method in dict.fromkeys(methods)
        for seed in range(seeds)
    ]
    return means(run(documents, trials, jobs, progress))


def run(
    documents: Sequence[Document],
    trials: Sequence[Trial],
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    require_references(documents)
    work = sum(map(len, documents)) * sum(len(trial.labeled) for trial in trials)
    with contextlib.ExitStack() as stack:
        if jobs == 1 or (not jobs and work < WORTH_PROCESSES):
            outcomes: Iterable[list[Result]] = map(Experiment(documents).run, trials)
        else:
            workers = stack.enter_context(contextlib.closing(Workers(documents, jobs)))
            outcomes = (future.result() for future in list(map(workers.submit, trials)))
        for done, results in enumerate(outcomes, 1):
            yield from results
            if progress:
                progress(done, len(trials))


def means(results: Iterable[Result]) -> list[Row]:
    """Each measure's mean over the seeds, and as NAME_margin half the width of its interval."""
    groups = defaultdict(list)
    for trial, labeled, length, measures, *_ in results:
        groups[trial.settings.method, labeled, length, trial.strategy].append(measures)
    rows = []
    for (method, labeled, length, strategy), each in groups.items():
        row: Row = {"method": method, "labeled": labeled, "seeds": len(each)}
        row |= {name: value for name, value in (("ratio", length), ("strategy", strategy)) if value}
        for name in each[0]:
            values = [measures[name] for measures in each]
            row[name] = float(np.mean(values))
            if name not in ("documents", "labels", "labeled_ratio"):
                row[f"{name}_margin"] = margin(values, CONFIDENCE)
        rows.append(row)
    return rows


def require_references(documents: Sequence[Document]) -> None:
    referenced = [document for document in documents if document.reference or document.summaries]
    if len(referenced) < 2:
        raise SemisumError(
            "A comparison needs several documents with reference extracts or abstracts. "
            f"Of these {len(documents):,}, {'one has' if referenced else 'none has'} any."
        )
    if len({document.group or document.id for document in referenced}) < 2:
        raise SemisumError(
            "A comparison trains on some groups of documents and measures on others, "
            "and all documents with references are in one group."
        )


def lower_priority() -> None:
    """Lower this process's priority, so that it never holds up a label."""
    with contextlib.suppress(AttributeError):  # Windows has no nice()
        os.nice(NICENESS)


def _prepare(documents: Sequence[Document], caches: Caches) -> None:
    global _experiment
    lower_priority()
    _experiment = Experiment(documents, caches)


def _run(trial: Trial) -> list[Result]:
    return _experiment.run(trial)
