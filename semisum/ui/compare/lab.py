"""The Compare page's trials: run in the background, and kept by corpus and settings."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

import loky

from semisum.documents import Document
from semisum.evaluation.comparison import Workers, require_references
from semisum.evaluation.experiment import Result, Trial


class Status(NamedTuple):
    results: list[Result]
    done: int
    problem: str | None


class Lab:
    def __init__(self, documents: Sequence[Document]) -> None:
        require_references(documents)
        self.documents = {document.id: document for document in documents}
        self._lock = threading.RLock()
        self._workers: Workers | None = None
        self._jobs: dict[Trial, Future[list[Result]]] = {}
        self._waiting: list[Trial] = []

    def start(self, trials: Sequence[Trial]) -> None:
        """These go next. What was waiting for another view is dropped."""
        with self._lock:
            self._waiting = [trial for trial in trials if trial not in self._jobs]
            self._feed()

    def status(self, trials: Sequence[Trial]) -> Status:
        with self._lock:
            done = [job for job in map(self._jobs.get, trials) if job and job.done()]
        errors = [error for job in done if (error := job.exception())]
        results = [result for job in done if not job.exception() for result in job.result()]
        return Status(results, len(done), str(errors[0]) if errors else None)

    def stop(self) -> None:
        """Finished trials are kept, and failed ones can be tried again."""
        with self._lock:
            workers, self._workers, self._waiting = self._workers, None, []
            self._jobs = {t: j for t, j in self._jobs.items() if j.done() and not j.exception()}
        if workers:
            workers.close()

    def _feed(self, _finished: object = None) -> None:
        """Only a few are handed over at a time, so that a change of view takes effect at once."""
        with self._lock:
            while self._waiting and sum(not j.done() for j in self._jobs.values()) < _AHEAD:
                self._workers = self._workers or Workers(list(self.documents.values()))
                trial = self._waiting.pop(0)
                self._jobs[trial] = job = self._workers.submit(trial)
                job.add_done_callback(self._feed)


_AHEAD = loky.cpu_count() + 1
