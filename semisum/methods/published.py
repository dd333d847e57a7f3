"""The papers' trained systems: a table of features, a classifier, and a source of labels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from semisum.arrays import HELD_OUT, IN, OUT, Array, Bounds
from semisum.documents import Reason
from semisum.features import Features
from semisum.methods import tables, untrained
from semisum.methods.fit import Fit, Parameters, Score, fixed

SHARE = 0.2  # of each document's sentences, which another method labels "in"
CONTEXT = 10  # sentences on either side that an explanation keeps, for the CRF
SAMPLE = 1000  # sentences over which a feature's typical effect is measured


class Published:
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
        """Functions are named: one in `classifiers`, one in `tables`, `labels` in `untrained`."""
        self._classifier, self._options, self._bounds = classifier, options, corpus.bounds
        table = getattr(tables, features)(corpus, description)
        self._names, self._x = list(table), np.column_stack(list(table.values())).astype(float)
        if features != "discrete":
            self._x = corpus.statistics.standardize(f"{features} {description}", self._x)
        self._baseline = untrained.similarity(corpus, description)
        self._taught = None
        if labels:
            scores = getattr(untrained, labels)(corpus, description)
            self._taught = self._bounds.best(scores, self._bounds.share(share)).astype(np.int8)

    def fit(self, answers: Array) -> Fit:
        seen = answers != HELD_OUT
        sizes = self._bounds.sum(seen)
        parameters = {
            "x": self._x[seen],
            "answers": (answers if self._taught is None else self._taught)[seen],
            "sizes": sizes[sizes > 0],
        }
        if not (model := self._train(parameters)):
            # The paper's baseline ranks, and questions go where the missing class is likeliest.
            score, sign = fixed(self._baseline), -1 if IN in answers else 1
            return Fit(
                self._bounds,
                score,
                score,
                doubt=lambda scores, _: sign * scores,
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
        x, answers, bounds = parameters["x"], parameters["answers"], Bounds(parameters["sizes"])
        usable = answers[bounds.mean(answers >= 0) == 1] if self._classifier == "crf" else answers
        if IN not in usable or OUT not in usable:
            return None
        from semisum.methods import classifiers  # slow to import

        return getattr(classifiers, self._classifier)(x, answers, bounds, **self._options)


@dataclass(frozen=True, eq=False)
class Baseline:
    scores: Array

    def why(self, row: int) -> list[Reason]:
        return [Reason(tables.SIMILARITY, float(self.scores[row]))]

    def learned(self) -> list[Reason]:
        return [Reason(tables.SIMILARITY, float(self.scores.std()))]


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
        x, bounds = self.x[rows], Bounds(np.unique_counts(self.bounds.document[rows]).counts)
        whole, masks = self.score(x, bounds), 1 - np.eye(len(self.names))
        return {
            n: whole - self.score(x * m, bounds) for n, m in zip(self.names, masks, strict=True)
        }
