"""What every method gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from semisum.core.arrays import Array, Bounds, Part
from semisum.core.threads import one_thread
from semisum.learning.features.meaning import Meaning
from semisum.learning.methods.calibration import Calibration

LARGE = 30_000  # sentences

Parameters = dict[str, Array]
Score = Callable[[Part], Array]  # a score for each sentence; higher is better


@dataclass(frozen=True)
class Iteration:
    criterion: float  # the classification log-likelihood after the M-step
    changed: int  # unlabeled sentences that the C-step moved to another class
    inside: int  # unlabeled sentences that it put in the summary


class Reason(NamedTuple):
    """A feature or a phrase, and what it adds to a score."""

    name: str
    effect: float
    # A phrase is from "labels" if labeled sentences hold it and push it the same way.
    source: Literal["feature", "labels", "unlabeled text"] = "feature"


class Explanation(Protocol):
    def why(self, row: int) -> list[Reason]: ...

    def learned(self) -> list[Reason]: ...


class Belief(NamedTuple):
    """What a Bayesian method can tell about which answers would teach it most."""

    guide: "Fit"  # whose scores choose the questions
    ask_at: float  # the score at which an answer is worth most
    covariance: Callable[[Array], Array]  # of the scores of some rows
    is_described: bool  # so that its best guess is worth asking before any "yes"
    length: Array  # of each sentence, in standard deviations within its document


@dataclass(frozen=True, eq=False)
class Fit:
    """Scores are worked out when they are asked for, so a page pays only for its documents."""

    bounds: Bounds
    score: Score
    without_cem: Score  # the same model without its C- and M-steps
    # From some documents' scores: highest where the model is least sure.
    uncertainty: Callable[[Array, Bounds], Array] = lambda scores, _: -abs(scores)
    history: tuple[Iteration, ...] = ()
    belief: Belief | None = None
    calibration: Calibration | None = None  # from scores to chances
    explanation: Explanation | None = None
    parameters: Parameters = field(default_factory=dict)  # what a model file keeps of the fit
    meaning: Meaning | None = None  # of the sentences, if it was used

    @cached_property
    def scores(self) -> Array:
        with one_thread():
            return self.score(self.bounds.part())

    @cached_property
    def supervised(self) -> Array:
        with one_thread():
            return self.without_cem(self.bounds.part())

    def scores_of(self, part: Part) -> Array:
        # One pass costs less than a few small ones on a small corpus, or than gathering many rows.
        if "scores" in vars(self) or self.bounds.total < LARGE or part.bounds.total > LARGE:
            return self.scores[part.rows]
        return self.score(part)


def fixed(scores: Array) -> Score:
    return lambda part: scores[part.rows]


class Learner(Protocol):
    """A method, prepared for one corpus. A fit depends on the answers and nothing else."""

    def fit(self, answers: Array) -> Fit: ...

    def apply(self, parameters: Parameters) -> Score:
        """This corpus's scores, by a fit to the corpus that its features' statistics are from."""
