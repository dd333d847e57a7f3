"""What answers that the model has not seen say about its log-odds: a Bayesian logistic fit."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from semisum.core.arrays import Array

MAX_STEPS = 50
SMALL_STEP = 1e-4


class Column(NamedTuple):
    """Something that may shift a sentence's log-odds, and what is expected of its weight."""

    values: Array
    deviation: float
    mean: float = 0


def draw_weights(
    columns: list[Column],
    log_odds: Array,
    truth: Array,
    credit: Array,
    count: int,
    rng: np.random.Generator,
) -> Array:
    """Weights that fit the rows with any credit, a set in each row. It is Laplace's method."""
    rows = np.flatnonzero(credit)
    x = np.column_stack([column.values[rows] for column in columns])
    means = np.array([column.mean for column in columns], dtype=float)
    precision = np.diag([column.deviation**-2.0 for column in columns])
    weights = means.copy()
    for _ in range(MAX_STEPS):
        chances = expit(log_odds[rows] + x @ weights)
        gradient = x.T @ (credit[rows] * (truth[rows] - chances)) - precision @ (weights - means)
        curvature = (x.T * credit[rows] * chances * (1 - chances)) @ x + precision
        step = np.linalg.solve(curvature, gradient)
        size = np.abs(step).max()
        weights += step / max(1, size)  # a whole step of Newton's can overshoot
        if size < SMALL_STEP:
            break
    # In opposite pairs, so that a few of them still have the right mean.
    spread = np.linalg.cholesky(np.linalg.inv(curvature))
    errors = rng.standard_normal((count // 2, len(weights))) @ spread.T
    return np.concatenate([weights + errors, weights - errors])


def corrected(columns: list[Column], log_odds: Array, weights: Array, rows: Array) -> Array:
    """These rows' chances, under each set of weights."""
    x = np.array([column.values[rows] for column in columns])
    return np.asarray(expit(log_odds[rows] + weights @ x))
