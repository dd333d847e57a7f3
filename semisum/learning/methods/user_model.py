"""What the labels say about the user: a logistic model, averaged over a few hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit, softmax

from semisum.core.arrays import EPSILON, Array, thinning
from semisum.core.labels import is_label
from semisum.core.threads import one_thread
from semisum.learning.methods import bayes
from semisum.learning.methods.design import PHRASES, Design, Group, Rows, Weights
from semisum.learning.methods.hypotheses import Hypothesis

KERNEL_LABELS = 500  # above this, a sample weighs the hypotheses and a linear solver fits
# No hypothesis is quite right, so a few labels must not rule one out. Many may.
LABELS = [50, 150]
EVIDENCE_COUNTS = [0.3, 1]


def fit(design: Design, answers: Array) -> "Posterior":
    log_odds = np.log([user.odds for user in design.users])
    rows = np.flatnonzero(is_label(answers))
    if not len(rows):
        belief = softmax(log_odds)
        expected = {name: belief @ group.means for name, group in design.expected.items()}
        return Posterior(design, belief, rows, expected)

    sample = rows[thinning(len(rows), KERNEL_LABELS + 1)]
    dense = design.joined(sample)
    phrases = design.features.phrases[sample]
    duals, evidence = _fit_each(dense, phrases, design.phrase_variances, answers[sample])
    belief = softmax(log_odds + evidence * np.interp(len(rows), LABELS, EVIDENCE_COUNTS))
    mean = belief @ dense.means
    if len(sample) == len(rows):
        weighted = belief[:, None] * duals
        weights = (weighted @ dense.matrix * dense.variances).sum(axis=0)
        phrase_weights = phrases.T @ (design.phrase_variances @ weighted)
    else:
        matrix = design.joined(rows).matrix
        weights, phrase_weights = bayes.mode(
            matrix,
            design.features.phrases[rows],
            dense_variances=belief @ dense.variances,
            word_variance=belief @ design.phrase_variances,
            offset=matrix @ mean,
            labels=answers[rows],
        )
    by_group = design.by_group(mean + weights) | {PHRASES: phrase_weights.astype(np.float32)}
    return Posterior(design, belief, sample, by_group)


def _fit_each(
    dense: Group, phrases: sparse.csr_array, phrase_variances: Array, labels: Array
) -> tuple[Array, Array]:
    """Under each hypothesis, the dual weights and the log evidence."""
    shared_phrases = (phrases @ phrases.T).toarray()
    duals = []
    evidence = []
    for number, means in enumerate(dense.means):
        scaled = dense.matrix * np.sqrt(dense.variances[number])
        kernel = scaled @ scaled.T  # NumPy works out only half of such a product
        kernel += phrase_variances[number] * shared_phrases
        weights, log_evidence = bayes.laplace(kernel, dense.matrix @ means, labels)
        duals.append(weights)
        evidence.append(log_evidence)
    return np.array(duals), np.array(evidence)


@dataclass(frozen=True, eq=False)
class Posterior:
    design: Design
    belief: Array  # in each hypothesis
    labeled: Array  # the rows that it was weighed on
    weights: Weights

    def expected(self, trait: Callable[[Hypothesis], float]) -> float:
        return float(self.belief @ [trait(user) for user in self.design.users])

    @one_thread()
    def covariance(self, rows: Array) -> Array:
        """Of these rows' log-odds, in Laplace's approximation."""
        design = self.design
        both = np.concatenate([self.labeled, rows])
        dense = design.joined(both)
        phrases = design.features.phrases[both]
        kernel = (dense.matrix * (self.belief @ dense.variances)) @ dense.matrix.T
        kernel += (self.belief @ design.phrase_variances) * (phrases @ phrases.T).toarray()
        probability = expit(Rows(design, self.labeled).log_odds(self.weights))
        noise = np.diag(1 / (probability * (1 - probability) + EPSILON))
        known = slice(len(self.labeled))
        asked = slice(len(self.labeled), None)
        factor = linalg.cholesky(kernel[known, known] + noise, lower=True)
        explained = linalg.solve_triangular(factor, kernel[known, asked], lower=True)
        return np.asarray(kernel[asked, asked] - explained.T @ explained)
