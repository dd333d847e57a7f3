"""An open project whose slow work runs in the background, so that it never holds up a label."""

import functools
import gc
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import loky

from semisum.arrays import Array
from semisum.evaluation.comparison import give_way
from semisum.evaluation.quality import Quality, measure
from semisum.evaluation.session import Curves, session_curves
from semisum.project import Project
from semisum.summarizer import Ranking, Settings, Summarizer
from semisum.ui.claims import Claims

T = TypeVar("T")

PATIENCE = 0.08  # seconds that a reply waits for new scores before it goes with the old ones
IN_MEMORY = 4  # projects that keep their features although nobody uses them
IDLE_SECONDS = 3  # the Label and Quality pages use their project every second


class Result(NamedTuple, Generic[T]):
    value: T  # from the latest job that finished
    fresh: bool  # no newer value is on its way
    problem: str | None


class Newest(Generic[T]):
    """Runs one job at a time, and each new job is for the newest version of the project."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._job: Future[T] | None = None
        self._started: object = None
        self._value: T | None = None
        self._problem: str | None = None

    def get(
        self, version: object, start: Callable[[], Future[T]], patience: float | None
    ) -> Result[T | None]:
        with self._lock:
            self._collect()
            if self._job is None and self._started != version:
                self._job, self._started = start(), version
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


class Measured(NamedTuple):
    curves: Curves | None
    quality: Quality
    of: object  # all that it depends on, but for the labels


_last_used = WeakKeyDictionary["Live", float]()  # of the projects that are in memory
_last_used_lock = threading.Lock()


class Live:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.project, self.claims = Project(path, create=create), Claims()
        self.refusals: dict[str, str] = {}  # why each refused event from a browser was refused
        self._thread = ThreadPoolExecutor(1, "semisum-fit")
        self._rankings, self._measures = Newest[Ranking](), Newest[Measured | None]()

    def close(self) -> None:
        self._thread.shutdown(wait=False)
        self.project.close()
        with _last_used_lock:
            _last_used.pop(self, None)
        self._free_memory()

    def use(self) -> None:
        """Note that someone is using it, and free the memory of projects that nobody is."""
        with _last_used_lock:
            _last_used[self] = now = time.monotonic()
            latest_first = sorted(_last_used, key=_last_used.__getitem__, reverse=True)
            others = latest_first[IN_MEMORY:]
            idle = [live for live in others if now - _last_used[live] > IDLE_SECONDS]
            for live in idle:
                del _last_used[live]
        for live in idle:
            live._free_memory()

    def _free_memory(self) -> None:
        self.project.free_memory()
        self._rankings = Newest[Ranking]()
        gc.collect()  # the app collects seldom, for speed, and large arrays do not prompt it

    def ranking(self) -> Result[Ranking]:
        """The newest answers, with the newest scores that are ready."""
        start = functools.partial(self._thread.submit, self.project.ranking)
        patience: float | None = PATIENCE
        while True:
            version, summarizer, answers = self.project.state()
            ranking, fresh, problem = self._rankings.get((version, summarizer), start, patience)
            if ranking and ranking.corpus is summarizer.corpus:
                return Result(replace(ranking, answers=answers), fresh, problem)
            if fresh and problem:  # any order of questions is better than none
                return Result(summarizer.unranked(answers), fresh, problem)
            patience = None  # there are no older scores for these documents

    def measured(self) -> Result[Measured | None]:
        """Figures may lag a few labels behind, but are never those of another method or corpus."""
        project, sentences = self.project, self.project.summary_sentences

        def start() -> Future[Measured | None]:
            (version, _, answers), order, checks = project.evidence()
            source = project.path, project.id, version.documents
            arguments = version.settings, answers, order, checks, sentences
            return _worker().submit(_measure, source, *arguments)

        version = project.state().version
        result = self._measures.get((version, sentences), start, patience=0)
        if result.value and result.value.of != (version.documents, version.settings, sentences):
            return result._replace(value=None)
        return result


def _worker() -> Executor:
    """A process of its own: a thread would compete with labels for the interpreter."""
    worker: Executor = loky.get_reusable_executor(max_workers=1, timeout=600, initializer=give_way)
    return worker


def _measure(
    source: tuple[Path, str, tuple[int, str]],
    settings: Settings,
    answers: Array,
    order: list[int],
    checks: Array,
    sentences: int,
) -> Measured | None:
    path, project, documents = source
    if not (summarizer := _summarizer(path, project, documents)):
        return None
    quality = measure(summarizer.rank(answers, settings), settings, order, checks, sentences)
    curves = session_curves(summarizer, settings, answers, order, checks)
    return Measured(curves, quality, (documents, settings, sentences))


@functools.lru_cache(maxsize=1)
def _summarizer(path: Path, project: str, documents: tuple[int, str]) -> Summarizer | None:
    """Keeps the features between jobs. None if the documents have changed again since."""
    with Project(path, create=False) as opened:
        version, summarizer, _ = opened.state()
        return summarizer if (opened.id, version.documents) == (project, documents) else None
