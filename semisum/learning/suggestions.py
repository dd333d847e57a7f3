"""What to ask next. Each strategy yields rows, a few at a time, until no sentence is left."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import expit

from semisum.core.arrays import EPSILON, Array, Bounds, highest
from semisum.core.labels import IN, SKIPPED, UNLABELED
from semisum.learning.methods.fit import Belief, Fit

PER_DOCUMENT = 3
AHEAD = 1  # a document may be so many turns ahead, and still have another
DOUBTFUL = 100  # the sentences in a pool that the model is least sure of
DRAWN = 150  # and others by lot, so that the pool is not all of one kind
LOTTERY = 20_000  # sentences that take part in that draw
VISITS = 8  # to documents, chosen from one pool
STAY = 0.7  # of the best gain elsewhere, which is enough to ask on in the same document
SCARCE = 3  # with fewer "yes" answers, a described user is also asked best guesses
GUESS_EVERY = 3  # questions; more often would dig on where a description misleads
FRAGMENT_PENALTY = 1.5  # log-odds, for each deviation that a sentence is shorter than usual

# The last argument holds the documents that may be asked about, in a random order.
Strategy = Callable[[Fit, Array, Bounds, Array], Iterator[Array]]


def suggested(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    """The sentences of all these documents that would teach most, up to three to a document."""
    if fit.belief is None:
        yield from uncertain(fit, answers, bounds, order)
        return
    turns = _Turns(answers, bounds, order)
    yeses = int(np.count_nonzero(answers == IN))
    guesses = fit.belief.is_described and yeses < SCARCE
    while len(due := turns.due()):
        part = bounds.part(due)
        is_open = turns.answers[part.rows] == UNLABELED
        rows = np.asarray(part.rows)[is_open]
        scores = fit.belief.guide.scores_of(part)[is_open]
        if not yeses:
            # "No" after "no" points away from prose, to greetings and signatures.
            scores = scores + FRAGMENT_PENALTY * np.minimum(0, fit.belief.length[rows])
        lots = np.random.default_rng([turns.asked, int(order[0])])
        listed = _shortlist(-np.abs(scores - fit.belief.ask_at), lots)
        if guesses:
            listed = np.union1d(listed, highest(scores, VISITS))
        pool = _Pool(fit.belief, rows[listed], scores[listed], bounds, guesses)
        for _ in range(min(VISITS, len(set(pool.documents)))):
            yield turns.ask(pool.visit(turns))


def _shortlist(uncertainty: Array, lots: np.random.Generator) -> Array:
    doubtful = highest(uncertainty, DOUBTFUL)
    entrants = lots.choice(len(uncertainty), min(LOTTERY, len(uncertainty)), replace=False)
    entrants = entrants[~np.isin(entrants, doubtful)]
    # With Gumbel's noise, the highest are a draw in proportion to exp(uncertainty).
    tickets = uncertainty[entrants] + lots.gumbel(size=len(entrants))
    return np.concatenate([doubtful, entrants[highest(tickets, DRAWN)]])


def uncertain(fit: Fit, answers: Array, bounds: Bounds, order: Array) -> Iterator[Array]:
    """Plain uncertainty sampling: the document of the most doubtful sentence, and three of it."""
    turns = _Turns(answers, bounds, order)
    while len(due := turns.due()):
        part = bounds.part(due)
        is_open = turns.answers[part.rows] == UNLABELED
        uncertainty = np.where(is_open, fit.uncertainty(fit.scores_of(part), part.bounds), -np.inf)
        for number in np.argsort(-part.bounds.maximum(uncertainty), kind="stable"):
            own = part.bounds.rows(number)
            best = np.argsort(-uncertainty[own], kind="stable")[: turns.room(due[number])]
            yield turns.ask(bounds.starts[due[number]] + best[is_open[own][best]])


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


class _Turns:
    """A document's turn is three questions, and none gets far ahead of the others."""

    def __init__(self, answers: Array, bounds: Bounds, order: Array) -> None:
        self.answers = answers.copy()
        self._bounds = bounds
        self._order = order
        self._answered = bounds.count(np.flatnonzero(answers != UNLABELED))
        self.asked = int(self._answered.sum())

    def due(self) -> Array:
        unfinished = self._order[self._answered[self._order] < self._bounds.sizes[self._order]]
        turns = self._answered[unfinished] // PER_DOCUMENT
        return np.asarray(unfinished[turns <= turns.min() + AHEAD] if len(turns) else unfinished)

    def room(self, document: int) -> int:
        """The questions that are left of its turn."""
        return int(PER_DOCUMENT - self._answered[document] % PER_DOCUMENT)

    def ask(self, rows: Array) -> Array:
        """Of one document."""
        self.answers[rows] = SKIPPED
        self._answered[self._bounds.document[rows[0]]] += len(rows)
        self.asked += len(rows)
        return rows


class _Pool:
    """Uncertain sentences, valued by how much an answer to one would settle about all of them.

    Uncertainty alone asks for the same kind of sentence again and again, and for odd ones out.
    """

    def __init__(
        self, belief: Belief, rows: Array, scores: Array, bounds: Bounds, guesses: bool
    ) -> None:
        self.documents = bounds.document[rows]
        self._rows = rows
        self._scores = scores
        self._guesses = guesses
        self._is_free = np.ones(len(rows), dtype=bool)
        self._covariance = belief.covariance(rows)
        # MacKay's approximation of a sigmoid's mean under a Gaussian.
        moderation = np.sqrt(1 + np.pi / 8 * self._covariance.diagonal())
        self._hope = expit((scores - belief.ask_at) / moderation)  # for a "yes"
        self._precision = self._hope * (1 - self._hope) + EPSILON  # of an answer

    def visit(self, turns: _Turns) -> Array:
        """The most useful sentence, and those of its document that are nearly as useful."""
        taken = [int(self._worth(turns.asked).argmax())]
        document = self.documents[taken[0]]
        is_here = self.documents == document
        self._take(taken[0])
        while len(taken) < turns.room(document) and self._is_free[is_here].any():
            worth = self._worth(turns.asked + len(taken))
            best = int(np.where(is_here, worth, -1).argmax())
            if worth[best] < STAY * worth.max():
                break
            taken.append(best)
            self._take(best)
        self._is_free[is_here] = False
        return self._rows[taken]

    def _worth(self, question: int) -> Array:
        """From 0 up, of each free sentence as the question with this number."""
        if self._guesses and question % GUESS_EVERY == 0:
            worth = np.exp(self._scores - self._scores.max())
        else:
            worth = self._gains()
        return np.where(self._is_free, worth, -1)

    def _gains(self) -> Array:
        # What would move every score alike changes no ranking.
        common = np.average(self._covariance, axis=1, weights=self._precision)
        settled = (self._covariance - common[:, None]) ** 2 @ self._precision
        variance = 1 / self._precision + self._covariance.diagonal()  # of an answer
        return np.asarray(self._hope * settled / variance)

    def _take(self, place: int) -> None:
        """From here on, as if it had been answered."""
        self._is_free[place] = False
        column = self._covariance[place]
        total = column[place] + 1 / self._precision[place]
        self._covariance = self._covariance - np.outer(column, column) / total
