"""Figures with intervals, and the interval of a mean by Student's t."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import stdtrit

from semisum.core.arrays import Array

Interval = tuple[float, float]

CONFIDENCE = 0.9  # of a project's own figures
ANCHOR = 0.15  # the weight of an imagined value at each end of the scale


class Estimate(NamedTuple):
    mean: float
    interval: Interval

    def within(self, least: float, most: float) -> Self:
        low, high = self.interval
        return self._replace(interval=(max(least, low), min(most, high)))

    def rest(self) -> Self:
        """Of a share: what it leaves."""
        low, high = self.interval
        return self._replace(mean=1 - self.mean, interval=(1 - high, 1 - low))

    def as_share(self) -> str:
        return self._with_interval(".0%")

    def as_number(self) -> str:
        return self._with_interval(".2f")

    def _with_interval(self, format: str) -> str:
        """An interval that is a point, or that is the whole scale, says nothing as numbers."""
        mean, low, high = (f"{value:{format}}" for value in (self.mean, *self.interval))
        if low == high:
            return mean
        if (low, high) == (f"{0:{format}}", f"{1:{format}}"):
            return f"{mean} (too few to tell)"
        return f"{mean} ({low.removesuffix('%')} to {high})"


def around(mean: float, margin: float) -> Estimate:
    return Estimate(float(mean), (float(mean - margin), float(mean + margin)))


def margin(values: Sequence[float] | Array, confidence: float) -> float | None:
    """Half of the interval's width. One value has none."""
    if len(values) < 2:
        return None
    spread = np.std(values, ddof=1) / np.sqrt(len(values))
    return float(stdtrit(len(values) - 1, (1 + confidence) / 2) * spread)


def bounded(values: Array, confidence: float, low: float = 0, high: float = 1) -> Interval:
    """For a few values on a closed scale. Without the anchors, equal ones would claim certainty."""
    if len(values) < 2:
        return low, high
    anchored = np.append(values, [low, high])
    weights = np.append(np.ones(len(values)), [ANCHOR, ANCHOR])
    centre = np.average(anchored, weights=weights)
    variance = weights @ (anchored - centre) ** 2 / (weights.sum() - 1)
    half = stdtrit(len(values) - 1, (1 + confidence) / 2) * np.sqrt(variance / len(values))
    return max(low, float(centre - half)), min(high, float(centre + half))
