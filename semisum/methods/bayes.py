"""Bayesian logistic regression with a Gaussian prior, for few labels and many features."""

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit

from semisum.arrays import Array


def laplace(kernel: Array, offset: Array, labels: Array) -> tuple[Array, float]:
    """Return the dual weights at the posterior's mode, and the log evidence.

    The log-odds are `offset + kernel @ weights`. This is Newton's method as in Rasmussen and
    Williams (2006), algorithm 3.1. Its cost is cubic in the number of labels.
    """
    weights, latent = np.zeros(len(labels)), np.zeros(len(labels))

    def log_posterior(weights: Array, latent: Array) -> float:
        return log_likelihood(offset + latent, labels) - float(weights @ latent) / 2

    best = log_posterior(weights, latent)
    for _ in range(50):
        probability = expit(offset + latent)
        root = np.sqrt(probability * (1 - probability))
        system = np.eye(len(labels)) + root[:, None] * kernel * root
        factor = linalg.cho_factor(system, check_finite=False)
        target = root**2 * latent + labels - probability
        solved = linalg.cho_solve(factor, root * (kernel @ target), check_finite=False)
        step = target - root * solved - weights
        change = kernel @ step
        # A full step can overshoot when the offset is far from the labels.
        while (reached := log_posterior(weights + step, latent + change)) < best - 1e-9:
            step, change = step / 2, change / 2
        weights, latent, gain, best = weights + step, latent + change, reached - best, reached
        if gain < 1e-3:
            break
    return weights, best - float(np.log(np.diag(factor[0])).sum())


def mode(
    dense: Array, words: sparse.csr_array, variance: Array, offset: Array, labels: Array
) -> tuple[Array, Array]:
    """The dense and the word weights at the posterior's mode, in time linear in the labels.

    `variance` is the prior's, for each dense weight and last for every word's.
    """
    from scipy.optimize import minimize  # slow to import, and only many labels need it

    # In coordinates where the Hessian is nearly the identity, it takes a tenth of the steps.
    curvature, split = 0.6 * max(labels.mean() * (1 - labels.mean()), 0.01), dense.shape[1]
    deviation, used = np.sqrt(variance[:-1]), np.flatnonzero(np.bincount(words.indices))
    hessian = curvature * np.outer(deviation, deviation) * (dense.T @ dense) + np.eye(split)
    turn = linalg.inv(linalg.cholesky(hessian))
    x, own = dense.astype(np.float32), words[:, used]
    shrink = 1 / np.sqrt(curvature * variance[-1] * own.power(2).sum(axis=0) + 1)
    word_scale = np.sqrt(variance[-1])

    def loss(point: Array) -> tuple[float, Array]:
        a, b = turn @ point[:split], shrink * point[split:]
        odds = offset + x @ np.float32(deviation * a) + own @ np.float32(word_scale * b)
        residual = np.float32(labels - expit(odds))
        by_dense, by_words = a - deviation * (residual @ x), b - word_scale * (own.T @ residual)
        gradient = np.r_[by_dense @ turn, shrink * by_words]
        return (a @ a + b @ b) / 2 - log_likelihood(odds, labels), gradient

    start, options = np.zeros(split + len(used)), {"maxcor": 5, "ftol": 1e-5}
    point = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    word_weights = np.zeros(words.shape[1])
    word_weights[used] = word_scale * shrink * point[split:]
    return deviation * (turn @ point[:split]), word_weights


def log_likelihood(log_odds: Array, labels: Array) -> float:
    return -float(np.logaddexp(0, np.where(labels, -log_odds, log_odds)).sum())
