"""An open project whose slow work runs in the background, so that it never holds up a label."""

import gc
import threading
import time
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from semisum.core.corpus import Corpus
from semisum.evaluation.curves import Curves, replay_curves
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.quality import Quality, measure
from semisum.formats.import_report import Report
from semisum.learning.summarizer import Ranking, Summarizer
from semisum.project import Project
from semisum.project.measuring import evidence_of
from semisum.project.snapshot import CorpusVersion, Snapshot
from semisum.ui.background import BackgroundJob, Result
from semisum.ui.claims import Claims
from semisum.ui.reading import Reading
from semisum.ui.worker import Worker

PATIENCE = 0.08  # seconds that a reply waits for new scores before it goes with the old ones
IN_MEMORY = 4  # projects that keep their features although nobody uses them
IDLE_SECONDS = 3  # the Label and Quality pages use their project every second


class Measured(NamedTuple):
    curves: Curves | None
    quality: Quality
    of: object  # all that it depends on, but for the labels


_NO_READING = Reading(frozenset(), None)
_worker = Worker()
_last_used = WeakKeyDictionary["OpenProject", float]()  # of the projects that are in memory
_last_used_lock = threading.Lock()


class OpenProject:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.project = Project(path, create=create)
        self.file = self.project.file
        self.claims = defaultdict[str, Claims](Claims)  # by question, as the next two are
        self._measures = defaultdict[str, BackgroundJob[Measured | None]](BackgroundJob)
        # Scores for other sentences would be of no use, so each corpus has jobs of its own.
        self._fits: dict[tuple[str, Corpus], BackgroundJob[Ranking]] = {}
        self.refusals: dict[str, str] = {}  # why each refused event from a browser was refused
        self.report: Report | None = None  # of the last import, until it is dismissed
        self._thread = ThreadPoolExecutor(1, "semisum-fit")
        self.reading = _NO_READING
        self._reading_lock = threading.Lock()

    def close(self) -> None:
        self._thread.shutdown(wait=False)
        self.project.close()
        with _last_used_lock:
            _last_used.pop(self, None)
        self._free_memory()

    def use(self) -> None:
        """Note that someone is using it, and free the memory of projects that nobody is."""
        with _last_used_lock:
            now = time.monotonic()
            _last_used[self] = now
            latest_first = sorted(_last_used, key=_last_used.__getitem__, reverse=True)
            others = latest_first[IN_MEMORY:]
            idle = [other for other in others if now - _last_used[other] > IDLE_SECONDS]
            for other in idle:
                del _last_used[other]
        for other in idle:
            other._free_memory()

    def _free_memory(self) -> None:
        self.file.free_memory()
        self._fits = {}
        self.reading.stop()
        self.reading = _NO_READING
        gc.collect()  # the app collects seldom, for speed, and large arrays do not prompt it

    def snapshot(self, question: str | None = None) -> Snapshot:
        """One that goes by words until the encoder has read everything, and so never waits."""
        with self._reading_lock:
            snapshot = self.file.snapshot(question)
            summarizers = frozenset(snapshot.summarizers.values())
            encoder = snapshot.encoder if snapshot.corpus.documents else None
            if not self.reading.serves(summarizers, encoder):
                self.reading.stop()
                self.reading = Reading(summarizers, encoder)
            return replace(snapshot, waits_for_encoder=self.reading.has_meaning)

    def ranking(self, snapshot: Snapshot) -> Result[Ranking]:
        """The snapshot's answers, with the newest scores that are ready."""
        slots = [(question, snapshot.corpus) for question in snapshot.questions]
        jobs = {slot: self._fits.get(slot) or BackgroundJob[Ranking]() for slot in slots}
        self._fits = jobs
        fits = jobs[snapshot.question, snapshot.corpus]
        start = partial(self._thread.submit, _scored, snapshot)
        patience = PATIENCE if fits.has_value else None
        ranking, fresh, problem = fits.get(snapshot.fit_version, start, patience)
        answers = snapshot.answers.training
        if ranking is None:  # the fit failed, and any order of suggestions is better than none
            return Result(snapshot.summarizer.unranked(answers), fresh, problem)
        return Result(replace(ranking, answers=answers), fresh, problem)

    def measured(self, snapshot: Snapshot) -> Result[Measured | None]:
        """Figures may lag a few labels behind, but are never those of another method or corpus."""
        of = snapshot.corpus_version, snapshot.fit_settings, snapshot.length()

        def start() -> Future[Measured | None]:
            source = snapshot.path, snapshot.corpus_version
            return _worker.submit(_measure, *source, evidence_of(snapshot), of)

        job = self._measures[snapshot.question]
        result = job.get((snapshot.fit_version, of), start, patience=0)
        if result.value and result.value.of != of:
            return result._replace(value=None)
        return result


def _scored(snapshot: Snapshot) -> Ranking:
    """Suggestions need every score, which a page should not have to work out."""
    ranking = snapshot.ranking()
    belief = ranking.scoped.belief
    _ = (belief.guide if belief else ranking.scoped).scores
    return ranking


def _measure(path: Path, version: CorpusVersion, evidence: Evidence, of: object) -> Measured | None:
    summarizer = _summarizer(path, version)
    if summarizer is None:
        return None
    return Measured(replay_curves(summarizer, evidence), measure(summarizer, evidence), of)


@lru_cache(maxsize=1)
def _summarizer(path: Path, version: CorpusVersion) -> Summarizer | None:
    """Keeps the features between jobs. None if the documents have changed again since."""
    with Project(path, create=False) as project:
        snapshots = project.file.snapshot().of_each()
    return next((each.summarizer for each in snapshots if each.corpus_version == version), None)
