"""The generic score: what most people want in a summary, before their first label."""

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features.statistics import Statistics

_MIN_DEVIATION = 1e-6

# `python -m benchmarks.prior` refits these weights.
PROSE_WEIGHTS = {
    "title": 0.25,
    "lead": 0.2,
    "cue": 0.2,
    "centrality": 0.15,
    "mass": 0.15,
    "introduces": 0.15,
    "distinctive": 0.12,
    "substance": 0.12,
    "forward": 0.1,
    "tail": 0.15,
    "paragraph start": 0.1,
    "length": 0.05,
    "stray": -0.05,
    "quotation": -0.05,
    "short": -0.2,
}

# In talk, what is said at length by someone who has the floor matters more than its place.
TALK_WEIGHTS = {
    "letters": 0.35,
    "substance": 0.25,
    "introduces": 0.15,
    "distinctive": 0.1,
    "floor": 0.1,
    "duration": 0.1,
    "turn end": -0.05,
    "pause": -0.05,
    "title": 0.1,
    "cue": 0.05,
    "short": -0.1,
}


def terms(structure: dict[str, Array], spoken: Array, statistics: Statistics) -> dict[str, Array]:
    """Each feature's part in the score, scaled so that their sum has deviation 1."""
    parts = {name: weight * structure[name] for name, weight in PROSE_WEIGHTS.items()}
    if TALK_WEIGHTS.keys() <= structure.keys():
        for name in PROSE_WEIGHTS | TALK_WEIGHTS:
            in_talk = TALK_WEIGHTS.get(name, 0) * structure[name]
            parts[name] = np.where(spoken, in_talk, parts.get(name, 0))
    deviation = statistics.keep("prior deviation", lambda: total(parts).std())
    return {name: part / (float(deviation) + _MIN_DEVIATION) for name, part in parts.items()}


def total(parts: dict[str, Array]) -> Array:
    return np.asarray(np.sum(list(parts.values()), axis=0))
