"""The kinds of user that labels choose among."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features.block import Prior


class Hypothesis(NamedTuple):
    """A kind of user."""

    deviation: Callable[[Prior], float]  # which of a prior's numbers is theirs
    odds: float  # before any label
    generic_weight: float  # what they are expected to make of the generic score
    neighbour_weight: float = 0.2  # how far what they want comes in runs
    ask_at: float = 0.9  # a score. Where a yes is rare, it tells more than a no.
    means_description: bool = False
    uses_text: bool = True  # so that the C- and M-steps can help


_summarizing = partial(Hypothesis, neighbour_weight=0.12, ask_at=-0.3)
_not_reading = partial(Hypothesis, neighbour_weight=0, uses_text=False)
HYPOTHESES = [
    _summarizing(lambda prior: prior.ordinary, odds=18, generic_weight=1),
    _summarizing(lambda prior: prior.leaning, odds=12, generic_weight=0.7),
    Hypothesis(lambda prior: prior.particular, odds=9, generic_weight=0.3),
    Hypothesis(lambda prior: prior.wording, odds=9, generic_weight=0.3),
    _not_reading(lambda prior: prior.position, odds=4, generic_weight=0),
]
# A description adds users who mean it. The others stay, so that labels can overrule it.
DESCRIBED = [
    Hypothesis(user.deviation, odds=45, generic_weight=0.4, means_description=True)
    for user in HYPOTHESES
    if user.uses_text
]


def variances(users: Sequence[Hypothesis], priors: Sequence[Prior]) -> Array:
    """For each user, the prior variance of each weight."""
    return np.array([[user.deviation(prior) ** 2 for prior in priors] for user in users], float)


def for_anyone(deviation: float) -> Prior:
    return Prior(*[deviation] * len(Prior._fields))
