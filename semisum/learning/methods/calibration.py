"""From scores to probabilities. docs/methods.md gives the reasons and the measurements."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from semisum.core.arrays import EPSILON, Array

# The labels' own log-odds are too bold at first, and too timid later. These mend that.
LABELS = [0, 10, 25, 50, 100]
SLOPES = [0.7, 0.9, 1.0, 1.15, 1.2]
OFFSETS = [-0.55, -0.3, -0.05, 0.1, 0.25]
CUT = 0.28  # the least chance of a match
REACH_STEP = 0.5  # in log-odds


def least_chance(reach: int) -> float:
    return float(expit(logit(CUT) - REACH_STEP * reach))


class Calibration(NamedTuple):
    slope: float
    offset: float

    @classmethod
    def of(cls, scores: Array, by_labels: Array, labels: int) -> Self:
        """CEM gives the order. Its guesses are no evidence, so the labels give level and spread."""
        boldness = float(np.interp(labels, LABELS, SLOPES))
        level = boldness * by_labels.mean() + np.interp(labels, LABELS, OFFSETS)
        slope = boldness * by_labels.std() / (scores.std() + EPSILON)
        return cls(float(slope), float(level - slope * scores.mean()))

    def chances(self, scores: Array) -> Array:
        return np.asarray(expit(self.offset + self.slope * scores))
