"""How much a sentence is worded like a main point, an opening, an ending and so on.

Each column is a rough word model of one structural feature, learned from the whole corpus. A few
labels can choose among these, where they could never choose among thousands of phrases.
"""

from typing import TYPE_CHECKING

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features.block import Block, Feature, Prior
from semisum.learning.features.statistics import MIN_VARIANCE

if TYPE_CHECKING:
    from semisum.learning.features import Features

PRIOR = Prior(ordinary=0.1, leaning=0.2, particular=0.3, wording=0.2, position=0)

MODELED = ("position", "lead", "tail", "centrality", "title", "forward", "introduces")
MAIN_POINTS = 0.7  # times the square root of a document's length
MAIN_POINT_SCALE = 2  # that column is the likeliest to matter
SHRINKAGE = 0.4  # of a phrase's weight, by its spread
_STATISTIC = "echoes"  # the weights' name in model files


def measure(features: "Features") -> list[Feature]:
    weights = features.statistics.keep(_STATISTIC, lambda: _phrase_weights(features))
    later = features.phrases.shape[1] - len(weights)  # phrases that came with later documents
    weights = np.pad(weights, ((0, later), (0, 0)))
    values = features.statistics.centre(_STATISTIC, features.phrases @ weights)
    return [Feature("worded like", "Wording", PRIOR, values, phrase_weights=weights)]


BLOCK = Block("worded like", measure)


def _phrase_weights(features: "Features") -> Array:
    bounds = features.bounds
    phrases = features.phrases
    main_points = np.round(MAIN_POINTS * np.sqrt(bounds.size))
    is_main_point = bounds.rank(features.generic_score) < main_points
    columns = [is_main_point, *(features.structure[name] for name in MODELED)]
    targets = np.column_stack([column - bounds.mean(column) for column in columns])
    weights = phrases.T @ targets.astype(np.float32)
    weights = weights / (1 + SHRINKAGE * features.spread)[:, None]
    scale = 1 / np.sqrt((phrases @ weights).var(axis=0) + MIN_VARIANCE)
    scale[0] *= MAIN_POINT_SCALE
    return np.asarray(weights * scale)
