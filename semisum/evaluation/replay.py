"""A session's labels, given again in their order. No fit scores a sentence whose label it has."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.labels import no_answers
from semisum.evaluation.evidence import Evidence
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.summarizer import Settings, Summarizer

FOLDS = 5
MIN_FAMILIES = 3  # with labels in fewer, sentences are held out in turn, and not documents
NEVER = -1  # the fold of the rows that need nothing held out


class Scores(NamedTuple):
    with_cem: Array
    without_cem: Array


class Replay:
    """It scores the rows of the documents in a mask, which are its `part`."""

    def __init__(self, summarizer: Summarizer, evidence: Evidence, documents: Array) -> None:
        self._summarizer = summarizer
        self._evidence = evidence
        self.part = summarizer.corpus.bounds.part(np.flatnonzero(documents))
        self.labeled = evidence.labeled
        self._folds = _folds(summarizer, self.labeled)
        self._scored: dict[tuple[Settings, bytes], Scores] = {}

    def after(self, count: int) -> Scores:
        """So many labels."""
        return self._after(count, self._evidence.settings)

    def log_odds(self) -> Array:
        """With every label, by the default method: no other has any."""
        settings = replace(self._evidence.settings, method=DEFAULT_METHOD)
        return self._after(len(self.labeled), settings).with_cem

    def _after(self, count: int, settings: Settings) -> Scores:
        given = self.labeled[:count]
        folds = self._folds[self.part.rows]
        merged = np.zeros((len(Scores._fields), len(folds)))
        for fold in np.unique(folds):
            known = given[self._folds[given] != fold]
            scores = np.array(self._scores(known, settings))
            merged[:, folds == fold] = scores[:, folds == fold]
        return Scores(*merged)

    def _scores(self, known: Array, settings: Settings) -> Scores:
        """As log-odds where the method has them, so that the folds are on one scale."""
        key = settings, known.tobytes()
        if key not in self._scored:
            answers = no_answers(len(self._evidence.answers))
            answers[known] = self._evidence.answers[known]
            ranking = self._summarizer.rank(answers, settings)
            scores = [ranking.fit.score(self.part), ranking.fit.without_cem(self.part)]
            if ranking.scoped.calibration:
                scores = list(map(ranking.log_odds, scores))
            self._scored[key] = Scores(*scores)
        return self._scored[key]


def _folds(summarizer: Summarizer, labeled: Array) -> Array:
    """Each row's fold. The families that have labels are dealt out in turn."""
    corpus = summarizer.corpus
    units = corpus.families[corpus.bounds.document]
    if len(np.unique(units[labeled])) < MIN_FAMILIES:
        units = np.arange(corpus.bounds.total)
    taught = np.unique(units[labeled])
    return np.where(np.isin(units, taught), taught.searchsorted(units) % FOLDS, NEVER)
