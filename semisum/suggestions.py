"""What to ask next. Each strategy yields rows, a few at a time, until no sentence is left."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from scipy.special import expit

from semisum.arrays import SKIPPED, UNLABELED, Array, Bounds
from semisum.methods.fit import Fit

PER_DOCUMENT = 3
CANDIDATES = 20  # documents compared for each choice; more would favour the oddest ones
SHORTLIST = 8  # of each candidate's most doubtful sentences
CHOICES = 4  # made among one set of candidates

# The last argument holds the documents that may be asked about, in a random order.
Strategy = Callable[[Fit, Array, Bounds, Array], Iterator[Array]]


def suggested(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    """About three sentences a document. Every document has its turn before any has another."""
    answers = answers.copy()
    answered = np.bincount(bounds.document[answers != UNLABELED], minlength=len(bounds))

    while len(order := order[answered[order] < bounds.sizes[order]]):
        turns = np.ceil(answered[order] / PER_DOCUMENT)
        due = order[turns == turns.min()][:CANDIDATES].tolist()
        part = bounds.part(due)
        doubt = fit.doubt(fit.scores_of(part), part.bounds)
        doubt = np.where(answers[part.rows] == UNLABELED, doubt, -np.inf)
        shortlist = part.bounds.best(doubt, SHORTLIST) & (doubt > -np.inf)
        pool = _Pool(fit, np.asarray(part.rows)[shortlist], doubt[shortlist])
        places = {d: np.flatnonzero(bounds.document[pool.rows] == d) for d in due}
        for _ in range(min(CHOICES, len(due))):
            gains = pool.gains()
            best = max(places, key=lambda d: np.sort(gains[places[d]])[-PER_DOCUMENT:].mean())
            rows = pool.take(places.pop(best), PER_DOCUMENT - answered[best] % PER_DOCUMENT)
            yield rows
            answers[rows] = SKIPPED
            answered[best] += len(rows)


def uncertain(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    """The same, by doubt alone: plain uncertainty sampling."""
    return suggested(replace(fit, covariance=None), answers, bounds, order)


def random_sentences(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    rows = np.flatnonzero(np.isin(bounds.document, order) & (answers == UNLABELED))
    return iter(np.random.default_rng(order).permutation(rows)[:, None])


def whole_documents(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    for rows in map(bounds.rows, order):
        yield rows.start + np.flatnonzero(answers[rows] == UNLABELED)


STRATEGIES: dict[str, Strategy] = {
    "suggested": suggested,
    "uncertain": uncertain,
    "random": random_sentences,
    "documents": whole_documents,
}


class _Pool:
    """Doubtful sentences, valued by how much an answer to one would settle about all of them.

    Doubt alone asks for the same kind of sentence again and again, and for odd ones out.
    """

    def __init__(self, fit: Fit, rows: Array, doubt: Array) -> None:
        self.rows, self._doubt = rows, doubt
        self._covariance = None if fit.covariance is None else fit.covariance(rows)
        if self._covariance is not None:
            probability = expit(self._doubt / np.sqrt(1 + np.pi / 8 * self._covariance.diagonal()))
            self._precision = probability * (1 - probability) + 1e-9  # of an answer

    def gains(self) -> Array:
        if self._covariance is None:
            return np.asarray(self._doubt)
        # What would move every score alike changes no ranking.
        common = np.average(self._covariance, axis=1, weights=self._precision)
        settled = (self._covariance - common[:, None]) ** 2 @ self._precision
        return np.asarray(settled / (1 / self._precision + self._covariance.diagonal()))

    def take(self, places: Array, count: int) -> Array:
        """Choose one at a time, each as if the ones before it had been answered."""
        taken: list[int] = []
        while len(places) and len(taken) < count:
            best = places[self.gains()[places].argmax()]
            taken.append(best)
            places = places[places != best]
            if self._covariance is not None:
                column = self._covariance[best]
                total = column[best] + 1 / self._precision[best]
                self._covariance = self._covariance - np.outer(column, column) / total
        return self.rows[taken]
