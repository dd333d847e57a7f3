"""A simulated user, who labels what is suggested and answers what is drawn."""

import numpy as np

from semisum.core.arrays import Array
from semisum.core.labels import UNLABELED, is_label, no_answers
from semisum.evaluation import lots
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.simulation import ask_up_to, split
from semisum.learning.summarizer import Settings, Summarizer

BUDGETS = [*range(0, 50, 5), *range(50, 801, 25)]


class Session:
    def __init__(self, summarizer: Summarizer, settings: Settings, seed: int) -> None:
        self.summarizer = summarizer
        self.corpus = summarizer.corpus
        self.truth = self.corpus.references()
        self.rng = np.random.default_rng(seed)
        self._settings = settings
        self._askable, self._evaluator = split(self.corpus, seed)
        steps = ask_up_to(summarizer, settings, "suggested", BUDGETS, self._askable, seed)
        self.rankings = dict(zip(BUDGETS, steps, strict=True))
        rows = (np.flatnonzero(is_label(each.answers)) for each in self.rankings.values())
        self._order = list(dict.fromkeys(np.concatenate(list(rows)).tolist()))

    def average_precision(self, labels: int, has_cem: bool = True) -> float:
        """The truth: on the third of the documents that is never asked about."""
        fit = self.rankings[labels].fit
        scores = fit.scores if has_cem else fit.supervised
        return self._evaluator.average_precision(scores[self._evaluator.rows])

    def evidence(self, labels: int) -> Evidence:
        none = no_answers(len(self.truth))
        return Evidence(self._settings, self.rankings[labels].answers, self._order, *[none] * 3)

    def draw_anew(self) -> None:
        """As if the documents had other ids. A real project's lots never change."""
        self.corpus.lots = self.rng.random(len(self.truth))

    def spots(self, labels: int, count: int) -> Array:
        spots = no_answers(len(self.truth))
        rows = lots.next_rows(self.rankings[labels], 0, spots, spots, count)
        spots[rows] = self.truth[rows]
        return spots

    def checks(self, count: int) -> Array:
        documents = self.rng.permutation(np.flatnonzero(~self._askable))[:count]
        return np.where(np.isin(self.corpus.bounds.document, documents), self.truth, UNLABELED)
