"""The Compare page's trials: run in the background, and kept by corpus and settings."""

import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future
from typing import NamedTuple

import loky

from semisum.core.documents import Document
from semisum.evaluation.comparison import Workers, require_references
from semisum.evaluation.experiment import Result, Trial
from semisum.learning.summarizer import Caches


class Status(NamedTuple):
    results: list[Result]
    done: int
    problem: str | None


class TrialRunner:
    def __init__(self, title: str, documents: Sequence[Document], caches: Caches) -> None:
        require_references(documents)
        self.title = title  # of the corpus
        self._caches = caches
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
            problem = self._problem()
        finished = [job for job in done if not job.exception()]
        return Status(
            [result for job in finished for result in job.result()], len(finished), problem
        )

    def stop(self) -> None:
        """Finished trials are kept, and failed ones can be tried again."""
        with self._lock:
            workers = self._workers
            self._workers = None
            self._waiting = []
            self._jobs = {t: j for t, j in self._jobs.items() if j.done() and not j.exception()}
        if workers:
            workers.close()

    def _problem(self) -> str | None:
        errors = (job.exception() for job in self._jobs.values() if job.done())
        return next((str(error) or type(error).__name__ for error in errors if error), None)

    def _feed(self, _finished: object = None) -> None:
        """Only a few are handed over at a time, so that a change of view takes effect at once."""
        with self._lock:
            while self._waiting and not self._problem():
                running = [job for job in self._jobs.values() if not job.done()]
                if len(running) > loky.cpu_count():
                    return
                if self._workers is None:
                    self._workers = Workers(list(self.documents.values()), caches=self._caches)
                trial = self._waiting.pop(0)
                try:
                    job = self._workers.submit(trial)
                except BrokenExecutor as error:  # a worker was killed, say for want of memory
                    job = Future()
                    job.set_exception(error)
                self._jobs[trial] = job
                job.add_done_callback(self._feed)
