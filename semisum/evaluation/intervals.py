"""Intervals around a mean, by Student's t."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from semisum.core.arrays import Array

Interval = tuple[float, float]

ANCHOR = 0.15  # the weight of an imagined value at each end of the scale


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
