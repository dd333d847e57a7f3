"""What a block of features declares. The modules in `blocks/` each have one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from semisum.core.arrays import Array

if TYPE_CHECKING:
    from semisum.learning.features import Features


class Prior(NamedTuple):
    """How large a weight each kind of user is expected to have, as a standard deviation."""

    ordinary: float  # wants an ordinary summary
    leaning: float  # ... with leanings of their own
    particular: float  # is after something particular
    wording: float  # ... that only its wording shows
    position: float  # goes by position alone


class Feature(NamedTuple):
    """One or more columns that labels can put weight on."""

    name: str
    meaning: str  # as "why" shows it. Features that a person would call one thing share theirs.
    prior: Prior
    values: Array  # a row for each sentence, centred over the corpus
    # If the columns are weighted sums of phrases: the weights, so that "why" can name the phrases.
    phrase_weights: Array | None = None


@dataclass(frozen=True)
class Block:
    name: str  # in model files
    measure: Callable[["Features"], list[Feature]]
