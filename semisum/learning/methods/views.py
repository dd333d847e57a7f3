"""The M-step: what a sentence's wording and its meaning each say about a partition."""

from typing import Protocol

import numpy as np
from scipy import sparse

from semisum.core.arrays import EPSILON, Array
from semisum.learning.features import wording

CURVATURE = 3.75  # of the wording's loss, times the partition's variance; more is a shorter step
MEANING_RIDGE = 0.3  # times the mean variance of an axis


class View(Protocol):
    means: Array  # of its columns

    def fit(self, partition: Array, is_seen: Array) -> tuple[Array, Array]:
        """Weights for its columns, and the centred scores that they give."""


class WordingView:
    def __init__(self, phrases: sparse.csr_array, weight: float) -> None:
        self._phrases = phrases
        self._weight = weight
        self._spread = wording.spread(phrases)
        self.means = phrases.mean(axis=0)

    def fit(self, partition: Array, is_seen: Array) -> tuple[Array, Array]:
        """One conjugate-gradient step on a ridge regression.

        Further steps would learn the partition by heart, and so nothing new.
        """
        share, residuals = _residuals(partition, is_seen)
        curvature = CURVATURE * share * (1 - share) * float(is_seen.mean())
        gradient = self._phrases.T @ residuals
        direction = gradient / (curvature * self._spread + 1)
        change = self._phrases @ direction
        change -= change.mean()
        bend = curvature * change @ change + direction @ direction + EPSILON
        step = self._weight * (gradient @ direction) / bend
        return step * direction, step * change


class MeaningView:
    def __init__(self, columns: Array, deviation: float) -> None:
        self._columns = columns
        self._deviation = deviation
        variances = columns.var(axis=0)
        self._shrunk = variances + MEANING_RIDGE * variances.mean() + EPSILON
        self.means = columns.mean(axis=0)

    def fit(self, partition: Array, is_seen: Array) -> tuple[Array, Array]:
        """Fisher's discriminant, which is a division because the axes are uncorrelated."""
        _, residuals = _residuals(partition, is_seen)
        direction = residuals @ self._columns / self._shrunk
        change = self._columns @ direction
        change -= change.mean()
        step = self._deviation / (change.std() + EPSILON)
        return step * direction, step * change


def _residuals(partition: Array, is_seen: Array) -> tuple[float, Array]:
    """The share that is in, and how far each seen sentence is from it."""
    share = float(partition[is_seen].sum() / max(1, np.count_nonzero(is_seen)))
    return share, np.where(is_seen, partition - share, 0).astype(np.float32)
