"""Two-view CEM's weights, in words."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semisum.core.arrays import Array, thinning
from semisum.learning.methods.fit import Reason
from semisum.learning.methods.user_model import DESCRIPTION, FIRST_PRIORS, GENERIC, Posterior

PHRASES = 200  # kept of the many thousands that have a weight
SAMPLE = 5000  # sentences over which a feature's typical effect is measured


@dataclass(frozen=True, eq=False)
class TwoViewExplanation:
    posterior: Posterior
    word_weights: Array  # the M-step's
    neighbours: Callable[[int], float]  # what a row's score borrows from theirs

    def why(self, row: int) -> list[Reason]:
        """The effects add up to the score, less a constant that all sentences share."""
        phrases = self.posterior.model.features.phrases[[row]]
        return [
            *(Reason(name, float(effect[0])) for name, effect in self._effects([row]).items()),
            Reason("Scores of its neighbours", self.neighbours(row)),
            *self._phrases(phrases.indices, phrases.data),
        ]

    def learned(self) -> list[Reason]:
        """Each effect is how far a feature or a phrase moves a score, typically."""
        features = self.posterior.model.features
        total = features.bounds.total
        rows = list(range(total)[thinning(total, SAMPLE)])
        size = np.sqrt(np.maximum(0, features.spread) / total)
        influence = np.abs(self._phrase_weights) * size
        strongest = np.argsort(-influence)[:PHRASES]
        return [
            *(Reason(name, float(effect.std())) for name, effect in self._effects(rows).items()),
            *self._phrases(strongest, size[strongest]),
        ]

    def _effects(self, rows: list[int]) -> dict[str, Array]:
        model = self.posterior.model
        features = model.features
        weights = self.posterior.weights
        values, _ = model.columns(np.array(rows))
        effects: dict[str, Array] = defaultdict(lambda: np.zeros(len(rows)))
        effects["Matches your description"] += weights[DESCRIPTION] * values[:, DESCRIPTION]
        # Before any label, the dense columns have no weights.
        numbers = range(len(FIRST_PRIORS), len(weights))
        for number, column in zip(numbers, features.dense.columns, strict=False):
            if not column.is_of_phrases:  # or else its weight is handed on to them
                effects[column.meaning] += weights[number] * values[:, number]
        # The generic score is a sum of features itself, so its weight is handed on to them.
        for name, term in features.generic_terms.items():
            effects[features.meaning(name)] += weights[GENERIC] * term[rows]
        return effects

    def _phrases(self, columns: Array, amounts: Array) -> list[Reason]:
        names = self.posterior.model.features.phrase_names(columns)
        weights = self._phrase_weights[columns]
        by_labels = self.posterior.phrase_weights
        is_from_labels = np.zeros(len(columns), dtype=bool)
        if by_labels is not None:
            is_from_labels = by_labels[columns] * weights > 0
        return [
            Reason(name, float(effect), "labels" if from_labels else "unlabeled text")
            for name, effect, from_labels in zip(
                names, weights * amounts, is_from_labels, strict=True
            )
        ]

    @cached_property
    def _phrase_weights(self) -> Array:
        """From the M-step, from the labels, and through the columns that are made of phrases."""
        posterior = self.posterior
        if posterior.phrase_weights is None:
            return self.word_weights
        dense = posterior.model.features.dense
        dense_weights = posterior.weights[len(FIRST_PRIORS) :]
        is_of_phrases = [column.is_of_phrases for column in dense.columns]
        handed_on = dense.phrase_weights @ dense_weights[is_of_phrases]
        return np.asarray(self.word_weights + posterior.phrase_weights + handed_on)
