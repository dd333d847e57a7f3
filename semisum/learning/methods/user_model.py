"""What the labels say about the user: a logistic model, averaged over a few hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit, softmax

from semisum.core.arrays import EPSILON, Array, thinning
from semisum.core.labels import is_label
from semisum.core.threads import one_thread
from semisum.learning.features import Features
from semisum.learning.features.block import Prior
from semisum.learning.methods import bayes


class Hypothesis(NamedTuple):
    """A kind of user."""

    deviation: Callable[[Prior], float]  # which of a prior's numbers is theirs
    odds: float  # before any label
    generic_weight: float  # what they are expected to make of the generic score
    description_weight: float = 0
    uses_text: bool = True  # so that the C- and M-steps can help


HYPOTHESES = [
    Hypothesis(lambda prior: prior.ordinary, odds=3, generic_weight=1),
    Hypothesis(lambda prior: prior.leaning, odds=3, generic_weight=0.7),
    Hypothesis(lambda prior: prior.particular, odds=3, generic_weight=0),
    Hypothesis(lambda prior: prior.wording, odds=3, generic_weight=0),
    Hypothesis(lambda prior: prior.position, odds=1, generic_weight=0, uses_text=False),
]
# A description adds users who mean it. The others stay, so that labels can overrule it.
DESCRIBED = [user._replace(odds=9, description_weight=4) for user in HYPOTHESES if user.uses_text]

# The first columns, which need no dense features: a bias, the generic score, the description.
GENERIC = 1
DESCRIPTION = 2
FIRST_PRIORS = [
    Prior(ordinary=1.5, leaning=1.5, particular=1.5, wording=1.5, position=1.5),
    Prior(ordinary=0.3, leaning=0.4, particular=0.4, wording=0.3, position=0.1),
    Prior(ordinary=1, leaning=1, particular=1, wording=1, position=1),
]
PHRASE_PRIOR = Prior(ordinary=1, leaning=2, particular=3, wording=4, position=0)
BASE_LOG_ODDS = -2  # the bias's expected weight

KERNEL_LABELS = 500  # above this, a sample weighs the hypotheses and a linear solver fits


class UserModel:
    def __init__(self, features: Features, description: str) -> None:
        self.features = features
        match = features.match(description)
        self._first_columns = np.column_stack([np.ones_like(match), features.generic_score, match])
        self.users = HYPOTHESES + DESCRIBED if match.any() else HYPOTHESES
        self._log_odds = np.log([user.odds for user in self.users])
        self._means = np.array(
            [(BASE_LOG_ODDS, user.generic_weight, user.description_weight) for user in self.users]
        )

    def before_labels(self) -> "Posterior":
        """It needs no dense features, which are slow to make."""
        belief = softmax(self._log_odds)
        return Posterior(self, belief, np.zeros(0, dtype=int), belief @ self._means, None)

    def fit(self, answers: Array) -> "Posterior":
        rows = np.flatnonzero(is_label(answers))
        if not len(rows):
            return self.before_labels()
        sample = rows[thinning(len(rows), KERNEL_LABELS + 1)]
        dense, phrases = self.columns(sample)
        duals, evidence = self._fit_each(sample, answers[sample], dense, phrases)
        belief = softmax(self._log_odds + evidence)
        mean = belief @ self._means
        if len(sample) == len(rows):
            weighted = belief[:, None] * duals
            weights = (weighted @ dense * self.dense_variances).sum(axis=0)
            phrase_weights = phrases.T @ (self.phrase_variances @ weighted)
        else:
            weights, phrase_weights = bayes.mode(
                *self.columns(rows),
                dense_variances=belief @ self.dense_variances,
                word_variance=belief @ self.phrase_variances,
                offset=self._first_columns[rows] @ mean,
                labels=answers[rows],
            )
        weights[: len(mean)] += mean
        return Posterior(self, belief, sample, weights, phrase_weights.astype(np.float32))

    def _fit_each(
        self, rows: Array, labels: Array, dense: Array, phrases: sparse.csr_array
    ) -> tuple[Array, Array]:
        """Under each hypothesis, the dual weights and the log evidence."""
        shared_phrases = (phrases @ phrases.T).toarray()
        duals = []
        evidence = []
        for number, mean in enumerate(self._means):
            kernel = (dense * self.dense_variances[number]) @ dense.T
            kernel += self.phrase_variances[number] * shared_phrases
            weights, log_evidence = bayes.laplace(kernel, self._first_columns[rows] @ mean, labels)
            duals.append(weights)
            evidence.append(log_evidence)
        return np.array(duals), np.array(evidence)

    def design(self, rows: Array | slice) -> "DesignMatrix":
        return DesignMatrix(self.features, self._first_columns[rows], rows)

    def columns(self, rows: Array) -> tuple[Array, sparse.csr_array]:
        """Of a few rows: the first and the dense columns as one matrix, and the phrases."""
        parts = [self._first_columns[rows], self.features.dense.matrix[rows]]
        return np.hstack(parts, dtype=float), self.features.phrases[rows]

    @cached_property
    def dense_variances(self) -> Array:
        """For each hypothesis, the prior variance of each weight but the phrases'."""
        priors = FIRST_PRIORS + [column.prior for column in self.features.dense.columns]
        return np.array([[user.deviation(prior) ** 2 for prior in priors] for user in self.users])

    @cached_property
    def phrase_variances(self) -> Array:
        return np.array([user.deviation(PHRASE_PRIOR) ** 2 for user in self.users], dtype=float)


class DesignMatrix:
    """The features of some rows, gathered once."""

    def __init__(self, features: Features, first_columns: Array, rows: Array | slice) -> None:
        self._features = features
        self._first_columns = first_columns
        self._rows = rows
        # Even a slice of everything would copy a sparse matrix.
        self.phrases = features.phrases if isinstance(rows, slice) else features.phrases[rows]

    def log_odds(self, weights: Array, phrase_weights: Array | None = None) -> Array:
        first_weights, dense_weights = np.split(weights, [len(FIRST_PRIORS)])
        log_odds = self._first_columns @ first_weights
        if len(dense_weights):
            log_odds += self._dense @ dense_weights.astype(np.float32)
        if phrase_weights is not None:
            log_odds += self.phrases @ phrase_weights
        return np.asarray(log_odds)

    @cached_property
    def _dense(self) -> Array:
        return self._features.dense.matrix[self._rows]


@dataclass(frozen=True, eq=False)
class Posterior:
    model: UserModel
    belief: Array  # in each hypothesis
    labeled: Array  # the rows that it was weighed on
    weights: Array  # of the first and the dense columns; with no labels, only of the first
    phrase_weights: Array | None

    @property
    def uses_text(self) -> float:
        """The belief that this user goes by the text, and not by position alone."""
        return float(self.belief[[user.uses_text for user in self.model.users]].sum())

    @one_thread()
    def covariance(self, rows: Array) -> Array:
        """Of these rows' log-odds, in Laplace's approximation."""
        model = self.model
        dense, phrases = model.columns(np.concatenate([self.labeled, rows]))
        kernel = (dense * (self.belief @ model.dense_variances)) @ dense.T
        kernel += (self.belief @ model.phrase_variances) * (phrases @ phrases.T).toarray()
        probability = expit(model.design(self.labeled).log_odds(self.weights, self.phrase_weights))
        noise = np.diag(1 / (probability * (1 - probability) + EPSILON))
        known = slice(len(self.labeled))
        asked = slice(len(self.labeled), None)
        factor = linalg.cholesky(kernel[known, known] + noise, lower=True)
        explained = linalg.solve_triangular(factor, kernel[known, asked], lower=True)
        return np.asarray(kernel[asked, asked] - explained.T @ explained)
