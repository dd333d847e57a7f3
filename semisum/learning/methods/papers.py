"""The papers' trained systems: a table of features, a classifier, and a source of labels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from semisum.core.arrays import Array, Bounds
from semisum.core.labels import HELD_OUT, IN, OUT, is_label
from semisum.learning.features import Features, paper_sets
from semisum.learning.features.paper_sets import FEATURE_SETS
from semisum.learning.methods import untrained
from semisum.learning.methods.fit import Fit, Parameters, Reason, Score, fixed

SHARE = 0.2  # of each document's sentences, which another method labels "in"
CONTEXT = 10  # sentences on either side that an explanation keeps, for the CRF
SAMPLE = 1000  # sentences over which a feature's typical effect is measured
# The methods whose best sentences can stand in for a person's labels.
TEACHERS: dict[str, untrained.Scorer] = {
    "similarity": untrained.similarity,
    "lm": untrained.lm,
    "tmm": untrained.tmm,
    "random": untrained.random,
}


class PaperMethod:
    def __init__(
        self,
        classifier: str,
        corpus: Features,
        description: str,
        features: str = "five",
        labels: str | None = None,
        share: float = SHARE,
        **options: Any,
    ) -> None:
        """The names are keys: of CLASSIFIERS, of FEATURE_SETS, and `labels` of TEACHERS."""
        self._classifier = classifier
        self._options = options
        self._bounds = corpus.bounds
        columns = FEATURE_SETS[features](corpus, description)
        self._names = list(columns)
        self._x = np.column_stack(list(columns.values())).astype(float)
        if features != "discrete":
            self._x = corpus.method_statistics.standardize(f"{features} {description}", self._x)
        self._baseline = untrained.similarity(corpus, description)
        self._taught = None
        if labels:
            scores = TEACHERS[labels](corpus, description)
            self._taught = self._bounds.best(scores, self._bounds.share(share)).astype(np.int8)

    def fit(self, answers: Array) -> Fit:
        is_seen = answers != HELD_OUT
        sizes = self._bounds.sum(is_seen)
        training = answers if self._taught is None else self._taught
        parameters = {
            "x": self._x[is_seen],
            "answers": training[is_seen],
            "sizes": sizes[sizes > 0],
        }
        model = self._train(parameters)
        if model is None:
            # The paper's baseline ranks, and suggestions go where the missing class is likeliest.
            score = fixed(self._baseline)
            sign = -1 if IN in answers else 1
            return Fit(
                self._bounds,
                score,
                score,
                uncertainty=lambda scores, _: sign * scores,
                explanation=Baseline(self._baseline),
                parameters=parameters,
            )
        return Fit(
            self._bounds,
            self._score(model.log_odds),
            self._score(model.supervised or model.log_odds),
            history=model.history,
            explanation=Occlusion(model.log_odds, self._names, self._x, self._bounds),
            parameters=parameters,
        )

    def apply(self, parameters: Parameters) -> Score:
        """The parameters are the training table: scikit-learn's models need pickle to be saved."""
        model = self._train(parameters)
        return self._score(model.log_odds) if model else fixed(self._baseline)

    def _score(self, log_odds: Callable[[Array, Bounds], Array]) -> Score:
        return lambda part: log_odds(self._x[part.rows], part.bounds)

    def _train(self, parameters: Parameters) -> Any:
        """None while a class has no label."""
        x = parameters["x"]
        answers = parameters["answers"]
        bounds = Bounds(parameters["sizes"])
        usable = answers
        if self._classifier == "crf":  # it learns only from whole documents
            usable = answers[bounds.mean(is_label(answers)) == 1]
        if IN not in usable or OUT not in usable:
            return None
        from semisum.learning.methods import classifiers  # slow to import

        return classifiers.CLASSIFIERS[self._classifier](x, answers, bounds, **self._options)


@dataclass(frozen=True, eq=False)
class Baseline:
    scores: Array

    def why(self, row: int) -> list[Reason]:
        return [Reason(paper_sets.SIMILARITY, float(self.scores[row]))]

    def learned(self) -> list[Reason]:
        return [Reason(paper_sets.SIMILARITY, float(self.scores.std()))]


@dataclass(frozen=True, eq=False)
class Occlusion:
    """A feature's effect is what the score loses when it is zero: at its mean, or absent."""

    score: Callable[[Array, Bounds], Array]
    names: list[str]
    x: Array
    bounds: Bounds

    def why(self, row: int) -> list[Reason]:
        first = max(0, row - CONTEXT)
        effects = self._effects(slice(first, row + CONTEXT + 1))
        return [Reason(name, float(each[row - first])) for name, each in effects.items()]

    def learned(self) -> list[Reason]:
        return [Reason(name, float(e.std())) for name, e in self._effects(slice(SAMPLE)).items()]

    def _effects(self, rows: slice) -> dict[str, Array]:
        x = self.x[rows]
        bounds = Bounds(np.unique_counts(self.bounds.document[rows]).counts)
        whole = self.score(x, bounds)
        effects = {}
        for column, name in enumerate(self.names):
            without = x.copy()
            without[:, column] = 0
            effects[name] = whole - self.score(without, bounds)
        return effects
