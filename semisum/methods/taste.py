"""What the labels say about the user: a logistic model, averaged over a few hypotheses."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit, softmax

from semisum.arrays import Array, one_thread
from semisum.features import Features
from semisum.methods import bayes

BASE_LOG_ODDS = -2


class Hypothesis(NamedTuple):
    """A kind of user. From `prior` on, each number is the prior deviation of a block's weights."""

    odds: float  # before any label
    reads: float  # 1 if the text matters to them, so that the C- and M-steps can help
    trust: float  # the prior score's expected weight
    prior: float
    structure: float
    layout: float
    place: float
    echo: float
    topic: float
    phrase: float
    bias: float = 1.5
    description: float = 1
    described: float = 0  # the description's expected weight


HYPOTHESES = [
    Hypothesis(3, 1, 1.0, 0.3, 0.06, 0.16, 0, 0.1, 0.5, 1),  # wants an ordinary summary
    Hypothesis(3, 1, 0.7, 0.4, 0.15, 0.30, 0, 0.2, 1.0, 2),  # ... with leanings of their own
    Hypothesis(3, 1, 0.0, 0.4, 0.10, 0.50, 0, 0.3, 2.0, 3),  # is after something particular
    Hypothesis(3, 1, 0.0, 0.3, 0.03, 0.25, 0, 0.2, 3.0, 4),  # ... that only its wording shows
    Hypothesis(1, 0, 0.0, 0.1, 0.00, 1.00, 4, 0.0, 0.0, 0),  # goes by position alone
]
# A description adds users who mean it. The others stay, so that labels can overrule it.
DESCRIBED = [user._replace(odds=9, described=4) for user in HYPOTHESES if user.reads]

KERNEL_LABELS = 500  # above this, a sample weighs the hypotheses and a linear solver fits


class Taste:
    """The dense columns are a bias, the prior score, the description's match, and then `wide`."""

    def __init__(self, features: Features, description: str) -> None:
        self.features = features
        match = features.match(description)
        self.own = np.column_stack([np.ones_like(match), features.prior, match])
        self.users = HYPOTHESES + (DESCRIBED if match.any() else [])
        self._means = np.array([(BASE_LOG_ODDS, u.trust, u.described) for u in self.users])

    def fit(self, answers: Array) -> "Posterior":
        rows = np.flatnonzero(answers >= 0)
        odds = np.log([user.odds for user in self.users])
        if not len(rows):  # the wide features are slow to make, and not needed yet
            belief = softmax(odds)
            return Posterior(self, belief, rows, belief @ self._means, None)

        sample = rows[:: len(rows) // (KERNEL_LABELS + 1) + 1]
        dense, phrases = self.rows(sample)
        overlap = (phrases @ phrases.T).toarray()
        duals, evidence = zip(
            *(
                bayes.laplace(
                    (dense * variance[:-1]) @ dense.T + variance[-1] * overlap,
                    self.own[sample] @ mean,
                    answers[sample],
                )
                for variance, mean in zip(self.variances, self._means, strict=True)
            ),
            strict=True,
        )
        belief = softmax(odds + evidence)
        mean = belief @ self._means
        if len(sample) == len(rows):
            weighted = belief[:, None] * np.array(duals)
            dense_weights = (weighted @ dense * self.variances[:, :-1]).sum(axis=0)
            phrase_weights = phrases.T @ (self.variances[:, -1] @ weighted)
        else:
            offset, variance = self.own[rows] @ mean, belief @ self.variances
            dense_weights, phrase_weights = bayes.mode(
                *self.rows(rows), variance, offset, answers[rows]
            )
        dense_weights[: len(mean)] += mean
        return Posterior(self, belief, sample, dense_weights, phrase_weights.astype(np.float32))

    def table(self, rows: Array | slice) -> "Table":
        return Table(self.features, self.own[rows], rows)

    def rows(self, rows: Array) -> tuple[Array, sparse.csr_array]:
        dense = np.hstack([self.own[rows], self.features.wide.matrix[rows]], dtype=float)
        return dense, self.features.phrases[rows]

    @cached_property
    def variances(self) -> Array:
        """For each hypothesis, the prior variance of each dense weight, and last of a phrase's."""
        blocks = ["bias", "prior", "description", *self.features.wide.blocks, "phrase"]
        return np.array([[getattr(user, block) ** 2 for block in blocks] for user in self.users])


class Table:
    """The features of some rows, gathered once."""

    def __init__(self, features: Features, own: Array, rows: Array | slice) -> None:
        self._features, self._own, self._rows = features, own, rows
        # Even a slice of everything would copy a sparse matrix.
        self.phrases = features.phrases if isinstance(rows, slice) else features.phrases[rows]

    def log_odds(self, weights: Array, phrase_weights: Array | None = None) -> Array:
        own, wide = np.split(weights, [self._own.shape[1]])
        log_odds = self._own @ own
        if len(wide):
            log_odds += self._wide @ wide.astype(np.float32)
        if phrase_weights is not None:
            log_odds += self.phrases @ phrase_weights
        return np.asarray(log_odds)

    @cached_property
    def _wide(self) -> Array:
        return self._features.wide.matrix[self._rows]


@dataclass(frozen=True, eq=False)
class Posterior:
    taste: Taste
    belief: Array  # in each hypothesis
    labeled: Array  # the rows that it was weighed on
    weights: Array  # of the dense columns; with no labels, only of the first three
    phrase_weights: Array | None

    @property
    def reads(self) -> float:
        """The belief that this user goes by the text, and not by position alone."""
        return float(self.belief @ [user.reads for user in self.taste.users])

    @one_thread()
    def covariance(self, rows: Array) -> Array:
        """Of these rows' log-odds, in Laplace's approximation."""
        variance, known = self.belief @ self.taste.variances, len(self.labeled)
        dense, phrases = self.taste.rows(np.r_[self.labeled, rows])
        kernel = (dense * variance[:-1]) @ dense.T + variance[-1] * (phrases @ phrases.T).toarray()
        probability = expit(
            self.taste.table(self.labeled).log_odds(self.weights, self.phrase_weights)
        )
        noise = np.diag(1 / (probability * (1 - probability) + 1e-9))
        factor = linalg.cholesky(kernel[:known, :known] + noise, lower=True)
        explained = linalg.solve_triangular(factor, kernel[:known, known:], lower=True)
        return np.asarray(kernel[known:, known:] - explained.T @ explained)
