"""What every method gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from semisum.arrays import Array
from semisum.documents import Reason

Parameters = dict[str, Array]


@dataclass(frozen=True)
class Iteration:
    criterion: float  # the classification log-likelihood after the M-step
    changed: int  # unlabeled sentences that the C-step moved to another class
    inside: int  # unlabeled sentences that it put in the summary


class Explanation(Protocol):
    def why(self, row: int) -> list[Reason]: ...

    def learned(self) -> list[Reason]: ...


@dataclass(frozen=True, eq=False)
class Fit:
    scores: Array  # a score for each sentence; higher is better
    supervised: Array  # the same model's scores without its C- and M-steps
    doubt: Array  # zero where the model is least sure, and below zero elsewhere
    history: tuple[Iteration, ...] = ()
    covariance: Callable[[Array], Array] | None = None  # of the scores of some rows
    explanation: Explanation | None = None
    parameters: Parameters = field(default_factory=dict)  # what a model file keeps of the fit


class Learner(Protocol):
    """A method, prepared for one corpus. A fit depends on the answers and nothing else."""

    def fit(self, answers: Array) -> Fit: ...

    def apply(self, parameters: Parameters) -> Array:
        """This corpus's scores, by a fit to the corpus that its features' statistics are from."""
