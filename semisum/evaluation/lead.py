"""Where two-view CEM's lead over the first paper's logistic model comes from."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from semisum.evaluation.comparison import CONFIDENCE
from semisum.evaluation.experiment import Result
from semisum.evaluation.intervals import margin
from semisum.learning.methods import DEFAULT_METHOD


class System(NamedTuple):
    """What one line of a chart stands for."""

    method: str
    has_cem: bool = True
    has_encoder: bool = False
    strategy: str | None = None

    @classmethod
    def of(cls, result: Result) -> Self:
        settings = result.trial.settings
        has_encoder = settings.encoder is not None
        return cls(settings.method, result.has_cem, has_encoder, result.trial.strategy)


class Part(NamedTuple):
    """What one change adds to average precision, on the same splits and labels."""

    source: str
    gain: float
    margin: float | None


class Lead(NamedTuple):
    start: float  # the logistic model's average precision
    end: float  # two-view CEM's
    parts: list[Part]  # they add up to the difference


def steps(has_encoder: bool) -> dict[str, System]:
    """Each system differs from the one before it in one thing, which names it."""
    systems = {
        "start": System("logistic-cem", has_cem=False),
        "features": System(DEFAULT_METHOD, has_cem=False),
    }
    if has_encoder:
        systems["encoder"] = System(DEFAULT_METHOD, has_cem=False, has_encoder=True)
    systems["unlabeled text"] = System(DEFAULT_METHOD, has_encoder=has_encoder)
    return systems


def split_lead(results: Iterable[Result], has_encoder: bool) -> Lead | None:
    """From the results of one labeled ratio. None until one split has every system."""
    systems = steps(has_encoder)
    by_seed: dict[System, dict[int, float]] = {system: {} for system in systems.values()}
    for result in results:
        if System.of(result) in by_seed:
            by_seed[System.of(result)][result.trial.seed] = result.measures["average_precision"]
    seeds = sorted(set.intersection(*map(set, by_seed.values())))
    if not seeds:
        return None
    levels = [np.array([own[seed] for seed in seeds]) for own in by_seed.values()]
    gains = [after - before for before, after in pairwise(levels)]
    parts = [
        Part(source, float(gain.mean()), margin(gain, CONFIDENCE))
        for source, gain in zip(list(systems)[1:], gains, strict=True)
    ]
    return Lead(float(levels[0].mean()), float(levels[-1].mean()), parts)
