"""From scores to probabilities, and how many to take. docs/methods.md gives the reasons."""

from functools import partial
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from semisum.core.arrays import EPSILON, Array

# The labels' own log-odds are too bold at first, and too timid later. These mend that.
LABELS = [0, 10, 25, 50, 100, 400, 2000]
SLOPES = [0.8, 1.05, 1.1, 1.15, 1.2, 1.15, 0.9]
OFFSETS = [-0.95, 0.05, 0.05, 0.15, 0.05, -0.15, -0.15]
# No question tests the many low scores, so labels say little about how rare a "yes" is.
# It is rarer where a few scores stand far out from the rest, and in long documents.
SKEW_WEIGHTS = [1.1, 0.9, 0.9, 0.9, 0.7, 0.5, 0.3]
SIZE_WEIGHTS = [0.75, 0.7, 0.35, 0.2, 0.2, 0, 0]  # of its logarithm
USUAL_SKEW = 1
USUAL_SIZE = 60  # sentences
# The ranges in which those weights were seen to hold.
SKEWS = 0, 2
SIZES = 20, 350

# F1 peaks at a cut of half its own peak. A little above, less is read for nearly the same F1.
CUT_PER_F1 = 0.6
MIN_CUT = 0.07  # where nothing is likely, nothing matches
MAX_CUT = 0.3  # the expected F1 is too hopeful where it asks for more
REACH_STEP = 0.5  # in log-odds


class Calibration(NamedTuple):
    slope: float
    offset: float
    cut: float = MAX_CUT  # the least chance of a match, at a reach of 0

    @classmethod
    def of(cls, scores: Array, by_labels: Array, labels: int, documents: int) -> Self:
        """CEM gives the order. Its guesses are no evidence, so the labels give level and spread."""
        for_labels = partial(np.interp, labels, LABELS)
        skew = np.clip(skew_of(scores), *SKEWS) - USUAL_SKEW
        size = np.log(np.clip(len(scores) / documents, *SIZES) / USUAL_SIZE)
        rarity = for_labels(SKEW_WEIGHTS) * skew + for_labels(SIZE_WEIGHTS) * size
        level = for_labels(SLOPES) * by_labels.mean() + for_labels(OFFSETS) - rarity
        slope = for_labels(SLOPES) * by_labels.std() / (scores.std() + EPSILON)
        line = cls(float(slope), float(level - slope * scores.mean()))
        return line._replace(cut=_best_cut(line.chances(scores)))

    def log_odds(self, scores: Array) -> Array:
        return np.asarray(self.offset + self.slope * scores)

    def chances(self, scores: Array) -> Array:
        return np.asarray(expit(self.log_odds(scores)))

    def least_chance(self, reach: int) -> float:
        return float(expit(logit(self.cut) - REACH_STEP * reach))


NO_CHANCE = Calibration(slope=0, offset=-np.inf)


def skew_of(scores: Array) -> float:
    standard = (scores - scores.mean()) / (scores.std() + EPSILON)
    return float(np.mean(standard**2 * standard))


def _best_cut(chances: Array) -> float:
    """It goes by the F1 that these chances promise, so a vague fit still offers its best."""
    found = np.sort(chances)[::-1].cumsum()
    taken = np.arange(1, len(chances) + 1)
    expected_f1 = 2 * found / (taken + chances.sum())
    return float(np.clip(CUT_PER_F1 * expected_f1.max(), MIN_CUT, MAX_CUT))
