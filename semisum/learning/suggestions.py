"""What to ask next. Each strategy yields rows, a few at a time, until no sentence is left."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from scipy.special import expit

from semisum.core.arrays import EPSILON, Array, Bounds, Part
from semisum.core.labels import SKIPPED, UNLABELED
from semisum.learning.methods.fit import Fit

PER_DOCUMENT = 3
CANDIDATES = 20  # documents compared for each choice; more would favour the oddest ones
SHORTLIST = 8  # of each candidate's most uncertain sentences
CHOICES = 4  # made among one set of candidates

# The last argument holds the documents that may be asked about, in a random order.
Strategy = Callable[[Fit, Array, Bounds, Array], Iterator[Array]]


def suggested(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    """About three sentences a document. Every document has its turn before any has another."""
    answers = answers.copy()
    answered = np.bincount(bounds.document[answers != UNLABELED], minlength=len(bounds))

    while True:
        order = order[answered[order] < bounds.sizes[order]]
        if not len(order):
            return
        turns = np.ceil(answered[order] / PER_DOCUMENT)
        due = order[turns == turns.min()][:CANDIDATES].tolist()
        pool = _shortlist(fit, answers, bounds.part(due))
        places = {d: np.flatnonzero(bounds.document[pool.rows] == d) for d in due}
        for _ in range(min(CHOICES, len(due))):
            best = _most_useful(pool.gains(), places)
            count = PER_DOCUMENT - answered[best] % PER_DOCUMENT
            rows = pool.take(places.pop(best), count)
            yield rows
            answers[rows] = SKIPPED
            answered[best] += len(rows)


def _shortlist(fit: Fit, answers: Array, part: Part) -> "_Pool":
    is_open = answers[part.rows] == UNLABELED
    uncertainty = fit.uncertainty(fit.scores_of(part), part.bounds)
    uncertainty = np.where(is_open, uncertainty, -np.inf)
    listed = part.bounds.best(uncertainty, SHORTLIST) & is_open
    return _Pool(fit, np.asarray(part.rows)[listed], uncertainty[listed])


def _most_useful(gains: Array, places: dict[int, Array]) -> int:
    """The document whose best few sentences gain the most."""

    def gain(document: int) -> float:
        lowest_first = np.sort(gains[places[document]])
        return float(lowest_first[-PER_DOCUMENT:].mean())

    return max(places, key=gain)


def uncertain(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    """The same, by uncertainty alone: plain uncertainty sampling."""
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
    """Uncertain sentences, valued by how much an answer to one would settle about all of them.

    Uncertainty alone asks for the same kind of sentence again and again, and for odd ones out.
    """

    def __init__(self, fit: Fit, rows: Array, uncertainty: Array) -> None:
        self.rows = rows
        self._uncertainty = uncertainty
        self._covariance = None if fit.covariance is None else fit.covariance(rows)
        if self._covariance is not None:
            # MacKay's approximation of a sigmoid's mean under a Gaussian.
            moderation = np.sqrt(1 + np.pi / 8 * self._covariance.diagonal())
            probability = expit(self._uncertainty / moderation)
            self._precision = probability * (1 - probability) + EPSILON  # of an answer

    def gains(self) -> Array:
        if self._covariance is None:
            return np.asarray(self._uncertainty)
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
