"""Two-view CEM's weights, in words."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semisum.core.arrays import Array, thinning
from semisum.learning.methods.design import (
    CLUES,
    DENSE,
    FIRST,
    GENERIC,
    MATCH,
    MEANING,
    PHRASES,
    Rows,
    Weights,
)
from semisum.learning.methods.fit import Reason
from semisum.learning.methods.user_model import Posterior

LISTED = 200  # phrases, of the many thousands that have a weight
SMALL_WORDS = "Small words and numerals"  # all the phrases that would tell a person nothing
SAMPLE = 5000  # sentences over which a feature's typical effect is measured


@dataclass(frozen=True, eq=False)
class TwoViewExplanation:
    posterior: Posterior
    by_cem: Weights  # what the M-step added
    neighbours: Callable[[int], float]  # what a row's score borrows from theirs

    def why(self, row: int) -> list[Reason]:
        """The effects add up to the score, less a constant that all sentences share."""
        features = self.posterior.design.features
        phrases = features.phrases[[row]]
        is_telling = features.is_telling[phrases.indices]
        effects = self._phrase_weights[phrases.indices] * phrases.data
        return [
            *(Reason(name, float(effect[0])) for name, effect in self._effects([row]).items()),
            Reason("Scores of its neighbours", self.neighbours(row)),
            Reason(SMALL_WORDS, float(effects[~is_telling].sum())),
            *self._phrases(phrases.indices[is_telling], phrases.data[is_telling]),
        ]

    def learned(self) -> list[Reason]:
        """Each effect is how far a feature or a phrase moves a score, typically."""
        features = self.posterior.design.features
        total = features.bounds.total
        rows = list(range(total)[thinning(total, SAMPLE)])
        size = np.sqrt(np.maximum(0, features.spread) / total)
        influence = np.abs(self._phrase_weights) * size
        strongest = np.argsort(-influence)
        strongest = strongest[features.is_telling[strongest]][:LISTED]
        return [
            *(Reason(name, float(effect.std())) for name, effect in self._effects(rows).items()),
            *self._phrases(strongest, size[strongest]),
        ]

    def _effects(self, rows: list[int]) -> dict[str, Array]:
        design = self.posterior.design
        features = design.features
        weights = self.posterior.weights
        values = Rows(design, np.array(rows))
        effects: dict[str, Array] = defaultdict(lambda: np.zeros(len(rows)))
        effects["Matches your description"] += weights[FIRST][MATCH] * values[FIRST][:, MATCH]
        for number, meaning in enumerate(design.clue_meanings):
            effects[meaning] += weights[CLUES][number] * values[CLUES][:, number]
        if design.meaning:
            meaning_weights = self.by_cem[MEANING] + weights.get(MEANING, 0)
            effects["Meaning"] += values[MEANING] @ meaning_weights
        for number, weight in enumerate(weights.get(DENSE, [])):
            column = features.dense.columns[number]
            if not column.is_of_phrases:  # or else its weight is handed on to them
                effects[column.meaning] += weight * values[DENSE][:, number]
        # The generic score is a sum of features itself, so its weight is handed on to them.
        for name, term in features.generic_terms.items():
            effects[features.meaning(name)] += weights[FIRST][GENERIC] * term[rows]
        return effects

    def _phrases(self, columns: Array, amounts: Array) -> list[Reason]:
        names = self.posterior.design.features.phrase_names(columns)
        weights = self._phrase_weights[columns]
        by_labels = self.posterior.weights.get(PHRASES)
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
        by_labels = self.posterior.weights
        if PHRASES not in by_labels:
            return self.by_cem[PHRASES]
        dense = self.posterior.design.features.dense
        is_of_phrases = [column.is_of_phrases for column in dense.columns]
        handed_on = dense.phrase_weights @ by_labels[DENSE][is_of_phrases]
        return np.asarray(self.by_cem[PHRASES] + by_labels[PHRASES] + handed_on)
