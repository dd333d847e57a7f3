"""Bayesian logistic regression with a Gaussian prior, for few labels and many features."""

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit

from semisum.core.arrays import EPSILON, Array

NEWTON_STEPS = 50  # at most
CONVERGED = 1e-3  # a gain in the log posterior
# The likelihood's curvature, as the preconditioner guesses it from the labels' variance.
CURVATURE = 0.6
MIN_LABEL_VARIANCE = 0.01
_TINY = 1e-12  # keeps a divisor from being zero
LBFGS_OPTIONS = {"maxcor": 5, "ftol": 1e-5}


def laplace(kernel: Array, offset: Array, labels: Array) -> tuple[Array, float]:
    """Return the dual weights at the posterior's mode, and the log evidence.

    The log-odds are `offset + kernel @ weights`. This is Newton's method as in Rasmussen and
    Williams (2006), section 3.4. Its cost is cubic in the number of labels.
    """
    weights = np.zeros(len(labels))
    latent = np.zeros(len(labels))

    def log_posterior(weights: Array, latent: Array) -> float:
        return log_likelihood(offset + latent, labels) - float(weights @ latent) / 2

    best = log_posterior(weights, latent)
    for _ in range(NEWTON_STEPS):
        probability = expit(offset + latent)
        noise = 1 / (probability * (1 - probability) + _TINY)
        factor = _factor(kernel, noise)
        target = latent + noise * (labels - probability)
        step = linalg.cho_solve(factor, target, check_finite=False) - weights
        change = kernel @ step
        # A full step can overshoot when the offset is far from the labels.
        while (reached := log_posterior(weights + step, latent + change)) < best - EPSILON:
            step = step / 2
            change = change / 2
        weights = weights + step
        latent = latent + change
        gain = reached - best
        best = reached
        if gain < CONVERGED:
            break
    triangle, _ = factor
    half_log_determinant = float(np.log(np.diag(triangle) / np.sqrt(noise)).sum())
    return weights, best - half_log_determinant


def _factor(kernel: Array, noise: Array) -> tuple[Array, bool]:
    system = kernel.copy()
    np.fill_diagonal(system, kernel.diagonal() + noise)
    # It is symmetric, and LAPACK takes its transpose without another copy.
    return tuple(linalg.cho_factor(system.T, overwrite_a=True, check_finite=False))


def mode(
    dense: Array,
    words: sparse.csr_array,
    dense_variances: Array,
    word_variance: float,
    offset: Array,
    labels: Array,
) -> tuple[Array, Array]:
    """The dense and the word weights at the posterior's mode, in time linear in the labels."""
    from scipy.optimize import minimize  # slow to import, and only many labels need it

    width = dense.shape[1]
    deviations = np.sqrt(dense_variances)
    word_deviation = np.sqrt(word_variance)
    used = np.flatnonzero(np.bincount(words.indices))
    x = dense.astype(np.float32)
    x_words = words[:, used]

    # In coordinates where the Hessian is nearly the identity, it takes a tenth of the steps.
    curvature = CURVATURE * max(labels.mean() * (1 - labels.mean()), MIN_LABEL_VARIANCE)
    hessian = curvature * np.outer(deviations, deviations) * (dense.T @ dense) + np.eye(width)
    whiten = linalg.inv(linalg.cholesky(hessian))
    shrink = 1 / np.sqrt(curvature * word_variance * x_words.power(2).sum(axis=0) + 1)

    def loss(point: Array) -> tuple[float, Array]:
        # The weights, in units of their prior deviations.
        on_dense = whiten @ point[:width]
        on_words = shrink * point[width:]
        log_odds = offset + x @ np.float32(deviations * on_dense)
        log_odds += x_words @ np.float32(word_deviation * on_words)
        residual = np.float32(labels - expit(log_odds))
        dense_gradient = on_dense - deviations * (residual @ x)
        word_gradient = on_words - word_deviation * (x_words.T @ residual)
        gradient = np.concatenate([dense_gradient @ whiten, shrink * word_gradient])
        penalty = (on_dense @ on_dense + on_words @ on_words) / 2
        return penalty - log_likelihood(log_odds, labels), gradient

    start = np.zeros(width + len(used))
    point = minimize(loss, start, jac=True, method="L-BFGS-B", options=LBFGS_OPTIONS).x
    word_weights = np.zeros(words.shape[1])
    word_weights[used] = word_deviation * shrink * point[width:]
    return deviations * (whiten @ point[:width]), word_weights


def log_likelihood(log_odds: Array, labels: Array) -> float:
    return -float(np.logaddexp(0, np.where(labels, -log_odds, log_odds)).sum())
